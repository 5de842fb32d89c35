"""Three phones and a big screen in one room, from its code to each game's winner."""

import pytest
from playwright.sync_api import expect

from tests.browser.phone import TELEVISION
from tests.browser.playing import choose, is_over, press, scene
from tests.browser.rooms import party
from tests.browser.rooms.party import button, play, reaches, shows

pytestmark = pytest.mark.slow


def winner(phone):
    return phone.page.locator(".winner h2").inner_text()


def test_each_game_is_finished_though_a_phone_drops_out_and_the_server_restarts(server, new_phone):
    ana, ben, cy, screen = everyone = [*(new_phone() for _ in "abc"), new_phone(**TELEVISION)]
    players = [ana, ben, cy]
    for phone in everyone:
        phone.allow(party.BROKEN_REQUEST).allow(party.LOST_A_RACE)
    code = party.host(ana.open(), "Caloric Consequences", "Ana")
    party.follow_link(ben, code, "Ben")
    party.type_code(cy.open(), code, "Cy")
    press(screen.open(), button(screen, "Together")).page.get_by_label("Room code").fill(code)
    press(screen, button(screen, "Be the big screen"))
    expect(screen.page.locator(".big-seats b")).to_have_text(["Ana", "Ben", "Cy"])

    choose(ana, "Game", "Cards only").tap("Start")
    play(players, until=lambda: " card " in scene(ana))
    cy.kill()
    server.stop()
    reaches(screen, "No connection")
    server.start()
    reaches(cy.open(), "Live")
    play(players)
    shows(screen, " win")
    assert len({winner(phone) for phone in everyone}) == 1

    ana.tap("Change the players or the game").tap("Healthy Years").tap("More options")
    choose(ana, "Length", "Sprint: five cards").tap("Start")
    play(players, until=lambda: all(" rolling " in scene(phone) for phone in players))
    ben.context.set_offline(True)
    reaches(ben, "No connection")
    play([ana, cy], until=lambda: " pause " in scene(ana))
    server.stop()
    server.start()
    ben.context.set_offline(False)
    expect(screen.page.locator(".big-hands .card-rows")).to_have_count(3)
    play(players, until=lambda: all(map(is_over, everyone)))
    assert len({winner(phone) for phone in everyone}) == 1
