"""Two phones that have never met, and have no signal, play the same cards."""

import time

import pytest

from tests.browser.playing import step
from tests.pwa.player import Player, run
from wellplayed_engine.cards import ROUNDS
from wellplayed_engine.packs import Card, Option, Pack, builtin
from wellplayed_pwa.screens.packs.shelf import PackShelf

pytestmark = pytest.mark.slow


def six_cards(phone):
    """Play by the keyboard, and note each card."""
    page, cards = phone.page, []
    for _ in range(6):
        cards.append(page.locator(".card").inner_text())
        for key, then in (
            ("1", ".filling"),
            ("Enter", ".revealed"),
            ("Enter", ".option:enabled, .winner"),
        ):
            phone.pause_between_taps()
            page.keyboard.press(key)
            page.wait_for_selector(then)
    return cards


def test_two_offline_phones_get_the_same_cards_from_a_date_and_from_a_code(server, new_phone):
    ana, ben = new_phone(), new_phone(permissions=["clipboard-read", "clipboard-write"])
    server.stop()
    todays = [six_cards(phone.open().tap("Today’s six").tap("Start")) for phone in (ana, ben)]
    assert todays[0] == todays[1]
    ben.tap("Share your result")
    assert ben.page.evaluate("navigator.clipboard.readText()").startswith("Today’s six, ")
    for phone in (ana, ben):
        phone.tap("Home").tap("Six Cards").tap("Side by side")
    ben.page.get_by_label("three words").fill(
        ana.page.locator("#words").inner_text().replace("\n", " ")
    )
    assert six_cards(ana.tap("Start")) == six_cards(ben.tap("Start")) != todays[0]


def test_four_options_fit_under_the_longest_scenario_in_a_first_game(new_phone):
    scenario = max((card.scenario for card in builtin("everyday").cards), key=len)
    options = tuple(Option(f"Aubergine (eggplant) and meat {n}", 100 * n) for n in range(1, 5))
    cards = tuple(Card(stack, "1", scenario, "14 oz · 395 g", options) for stack in ROUNDS)
    player = Player(time=time.time())
    run(player.app.parts[PackShelf].keep(Pack("long", cards), "Kept."))
    player.start("calories", names=["Ana", "Ben", "Cy", "Di"], mode="cards", packs="long")
    phone = new_phone().open().take_over(player)
    while not phone.page.locator("button.option").count():
        step(phone)
    hidden = "(card) => card.scrollHeight - card.clientHeight"
    assert phone.settle().page.locator(".card").evaluate(hidden) == 0
