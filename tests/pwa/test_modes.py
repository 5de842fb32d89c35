"""The corners of the rulebook, through the screens."""

import re

import pytest

from tests.pwa.player import Player
from wellplayed_pwa.games import GAMES

PAIR = ["Ana", "Sam"]


def test_c15_the_card_game_has_a_round_for_each_stack():
    player = Player().start("calories", names=PAIR, mode="cards").finish().tap("Ana")
    stacks = player.page.texts(".notepad small")
    assert stacks == ["Breakfast", "Snack", "Lunch", "Free Time", "Drink", "Dinner"]


def test_c12_two_laps_with_a_real_die_end_in_a_tie_break():
    player = Player().start("calories", names=PAIR, die="real", laps=2, scoring="choice")
    # These rolls never land on Free Time, and the lightest option always scores nothing.
    rolls = iter([6, 1, *[6, 6, 6, 6, 5, 5, 6, 6, 6, 6] * 2])

    def pick(buttons):
        if player.state.phase != "card":
            return buttons[next(rolls) - 1 if len(buttons) == 6 else 0]
        card = player.state.card
        options = player.table.pack.stacks[card.stack][card.id].options
        calories = [options[offer.row].calories for offer in card.options]
        return buttons[calories.index(min(calories))]

    player.play_until(lambda: "are tied" in player.text, pick=pick)
    assert len(player.page.texts(".tiles button")) == 8
    player.tap("Rock, paper").tap("^Rock$")
    assert "rock" not in re.search(r'class="throws.*?</[ou]l>', player.html, re.S)[0]
    player.tap("^Rock$").tap("Thumb war").tap("Sam won")
    assert re.search("Sam wins.*Decided by thumb war", player.text)
    assert "day 2" in player.tap("Sam").text


@pytest.mark.slow
def test_twelve_seats_on_auto_dice():
    names = [f"Team {number}" for number in range(1, 13)]
    player = Player().start("years", names=names, beat=500, sprint=True)
    player.play_until(lambda: player.state.phase == "rolling")
    assert len(player.page.texts(".pad")) == 12
    assert "Finished" in player.finish().text
    assert len(player.page.texts(".standings li")) == 12


def test_h10_real_dice_with_a_claim_in_the_pause():
    player = Player().start("years", names=PAIR, dice="real", sprint=True)
    player.play_until(lambda: player.state.scores).tap("Sam hit too")
    assert len(player.page.texts(".score header small")) == 2
    assert "Finished" in player.finish().text


def test_a_first_game_teaches_itself():
    player, lessons = Player().start("calories"), []
    player.play_until(lambda: lessons.extend(player.page.texts(".lesson")) or player.state.over)
    steps = [GAMES["calories"].lessons[step] for step in ("opening", "roll", "card", "shown")]
    assert [lesson for lesson in dict.fromkeys(lessons) if lesson in steps] == steps
    assert player.tap("Play again").page.texts(".lesson") == []
