"""The rest of the rulebook, with the server stopped."""

import re

from tests.browser import playing
from wellplayed_engine import packs

CALORIES, YEARS = "Caloric Consequences", "Healthy Years"


def lightest_option(phone):
    scenario = phone.page.locator(".scenario").inner_text()
    [card] = [card for card in packs.builtin("everyday").cards if card.scenario == scenario]
    text = min(card.options, key=lambda option: option.calories).text
    return phone.page.get_by_role("button", name=re.compile(rf"^\d {re.escape(text)}$"))


def test_the_card_game(offline):
    playing.start(offline, CALORIES, names=["Ana", "Sam"], options=[("Game", "Cards only")])
    playing.finish(offline).tap("Ana")
    stacks = offline.page.locator(".notepad small").all_inner_texts()
    assert stacks == ["Breakfast", "Snack", "Lunch", "Free Time", "Drink", "Dinner"]


def test_two_laps_with_a_real_die_end_in_a_tie_break(offline):
    options = [("Die", "A real die"), ("Days", "2"), ("Score", "Choice score")]
    page = playing.start(offline, CALORIES, names=["Ana", "Sam"], options=options).page
    for face in ("6", "1"):
        offline.tap(face, exact=True)
    # These rolls never land on Free Time, and the lightest option always scores nothing.
    rolls = iter([6, 6, 6, 6, 5, 5, 6, 6, 6, 6] * 2)
    while "are tied" not in offline.text():
        if page.locator(".faces").count():
            playing.press(offline, page.locator(".faces button").nth(next(rolls) - 1))
        elif page.locator("button.option:enabled").count():
            playing.press(offline, lightest_option(offline))
        else:
            playing.press_if_shown(offline, ".go")
    assert page.locator(".tiles button").count() == 8
    offline.tap("Rock, paper").tap("Rock", exact=True)
    assert "rock" not in page.locator(".throws").inner_html()
    offline.tap("Rock", exact=True).tap("Thumb war").tap("Sam won")
    assert "Sam wins\n\nSettled by thumb war" in offline.text()
    assert "day 2" in offline.tap("Sam").text()


def test_twelve_seats_on_auto_dice(offline):
    names = [f"Team {number}" for number in range(1, 13)]
    options = [("Beat", "0.5 s"), ("Length", "Sprint: five cards")]
    playing.start(offline, YEARS, names=names, options=options)
    playing.play_to(offline, ".pad")
    assert offline.page.locator(".pad").count() == 12
    assert "Finished" in playing.finish(offline).text()
    assert offline.page.locator(".standings li").count() == 12


def test_real_dice_with_a_claim_in_the_pause(offline):
    playing.start(offline, YEARS, names=["Ana", "Sam"], options=[("Dice", "Real")])
    playing.play_to(offline, ".pad").touch(offline.page.locator("#pad-0")).tap("Sam hit too")
    assert offline.page.locator(".score").count() == 2
    assert "Finished" in playing.finish(offline).text()
