"""One phone in a room, behind a proxy that buffers, goes quiet or loses replies."""

import pytest

from tests.browser.playing import choose, press, scene
from tests.browser.rooms import party
from tests.browser.rooms.party import Remote, button, reaches, shows
from tests.browser.rooms.relay import Relay

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def shared_relay(shared_server):
    relay = Relay(shared_server.port)
    yield relay
    relay.close()


@pytest.fixture
def relay(server, shared_relay):
    return shared_relay.reset()


@pytest.fixture
def ana(server):
    return Remote(server, "Ana", game="years")


@pytest.fixture
def ben(relay, server, profiles, new_phone):
    return new_phone(relay.url, profile=profiles.installed(server)).allow(party.BROKEN_REQUEST)


def sit_down(ana, ben):
    party.follow_link(ben, ana.code, "Ben")
    ana.do("start")
    shows(ben, "Ana, tell everyone")


def wait_until(phone, done):
    for _ in range(3600):
        if done():
            return
        phone.page.wait_for_timeout(50)
    raise AssertionError("it never happened")


def test_behind_a_buffering_proxy_a_phone_polls_and_streams_again_when_it_can(relay, ana, ben):
    relay.buffering = True
    sit_down(ana, ben)
    shows(reaches(ben, "Connected").tap("Next: Ben"), "Ben, tell everyone")
    relay.buffering = False
    reaches(ben, "Live")


def test_a_stream_that_dies_in_silence_is_replaced(relay, ana, ben):
    sit_down(ana, ben)
    reaches(ben, "Live")
    relay.deaden_streams()
    shows(ben.tap("Next: Ben"), "Ben, tell everyone")

    reaches(ben, "Live")
    relay.deaden_streams()
    ana.do("pause")
    shows(ben, "Nothing moves")


def test_commands_whose_replies_are_lost_are_retried_in_order_and_count_once(relay, ana, ben):
    sit_down(ana, ben)
    relay.replies_to_lose = 3
    ben.page.evaluate(
        "() => ['[data-main]', '#pause'].map((it) => document.querySelector(it).click())"
    )
    shows(ben, "Nothing moves")
    assert [body["command"]["type"] for body in relay.commands] == ["next"] * 4 + ["pause"]
    assert len({body["id"] for body in relay.commands}) == 2
    assert [event["type"] for event in ana.events()[-3:]] == ["dealt", "speaker_changed", "paused"]


def test_a_hidden_tab_holds_no_stream_and_catches_up_on_its_return(relay, ana, ben):
    sit_down(ana, ben)
    reaches(ben, "Live")
    assert len(relay.streams) == 1
    ben.hide()
    wait_until(ben, lambda: not relay.streams)
    ana.do("next")
    ben.hide(False)
    reaches(shows(ben, "Ben, tell everyone"), "Live")


def test_news_leaves_alone_what_is_being_typed(server, ana, ben):
    party.follow_link(ben, ana.code, "Ben")
    box = ben.page.get_by_label("Another player on this phone")
    box.press_sequentially("B")
    Remote(server, "Cy", ana.code)
    shows(ben, "3 of 12").page.keyboard.type("o\n")
    shows(ben, "4 of 12")
    assert (ana.events()[-1]["name"], box.input_value()) == ("Bo", "")


def test_with_the_server_gone_for_good_the_host_carries_on_alone(server, new_phone):
    ana = new_phone().allow(party.BROKEN_REQUEST).open()
    Remote(server, "Ben", party.host(ana, "Caloric Consequences", "Ana"))
    choose(ana, "Game", "Cards only").tap("Start").tap("Roll, Ana")
    shows(ana, "Waiting for Ben")
    before = scene(ana).split()[1:-1]
    server.stop()
    press(ana.reload(), button(ana, "Carry on with this phone")).tap("Carry on here")
    assert scene(shows(ana, "Paused").tap("Carry on")).split()[1:-1] == before
    assert scene(ana.tap("Roll, Ben")).split()[1:-1] != before
