"""The reveal's line: the author's own, or else one made from the published data."""

import re
from collections import Counter
from dataclasses import replace
from itertools import permutations

import pytest

from tests.engine.published import ACTIVITIES, amount, parts
from wellplayed_engine.packs import builtin
from wellplayed_engine.packs.model import Card, MakeUp, Option
from wellplayed_engine.packs.why import explain, reason

DECK = builtin("everyday")
COLUMNS = {"Fat": "fat", "Sugar": "sugar", "Carbohydrate": "carb"}
COLUMNS |= {"Protein": "protein", "Alcohol": "alcohol"}
# A diet can leave any two options as the best and the worst.
REASONS = {
    found
    for card in DECK.cards
    for pair in permutations(card.options, 2)
    if (found := reason(card, pair))
}


def water(option):
    return 100 * amount(option, "water") / amount(option, "weight")


def effort(option):
    [(code, minutes)] = parts(option, "met")
    return float(ACTIVITIES[code]["met"]), 60 * minutes


def test_every_line_is_true():
    for found in REASONS:
        line, more, less = found.line(), found.more, found.less
        said = [float(each) for each in re.findall(r"\d+(?:\.\d+)?", re.sub("“.*?”", "", line))]
        named, first_word = re.findall("“(.*?)”", line), line.split()[0]
        assert abs(more.calories) > abs(less.calories), line
        if nutrient := COLUMNS.get(first_word):
            much, little = amount(more, nutrient), amount(less, nutrient)
            calories = {"fat": 9, "alcohol": 7}.get(nutrient, 4) * (much - little)
            assert (said, named) == (
                pytest.approx([much, little], abs=0.51),
                [more.text, less.text],
            )
            assert calories > (more.calories - less.calories) / 2, line
        elif first_word == "Water":
            assert said == pytest.approx([water(less), water(more)], abs=5), line
            assert (named, water(less) > water(more)) == ([less.text, more.text], True), line
        else:
            much, little = (effort(each)["is time" in line] for each in (more, less))
            assert said == [much, little][: len(said)], line
            assert (named, much > little) == ([more.text, less.text][: len(said)], True), line


def test_most_cards_have_a_line_and_every_cause_occurs():
    assert sum(bool(reason(card, card.options)) for card in DECK.cards) > 0.9 * len(DECK.cards)
    assert set(Counter(found.cause for found in REASONS)) == {
        *("fat", "carbs", "sugar", "protein", "alcohol", "water", "effort", "rest", "time")
    }


def test_with_numbers_hidden_a_line_has_none():
    for found in REASONS:
        assert not re.search(r"\d", re.sub("“.*?”", "", found.line(figures=False)))


SOUP = Option("Soup", 100, make_up=MakeUp(fat=2, carbs=15, protein=5))
RICE = Option("Rice", 300, make_up=MakeUp(fat=2, carbs=64, protein=6))
PIE = Option("Pie", 600, make_up=MakeUp(fat=50, carbs=30, protein=8))
CARD = Card("Lunch", "1", "Lunch is served.", "", (SOUP, RICE, PIE))


def test_the_line_is_about_the_choice_or_else_about_the_widest_gap():
    assert reason(CARD, CARD.options, RICE).line() == (
        "Carbohydrate makes most of the difference: 64 grams in “Rice”, 15 in “Soup”."
    )
    assert reason(CARD, CARD.options, SOUP).more == PIE


@pytest.mark.parametrize(
    "other",
    [
        replace(RICE, calories=110),
        replace(RICE, make_up=None),
        replace(RICE, make_up=MakeUp(fat=10, carbs=32, protein=20)),
    ],
)
def test_there_is_no_line_when_nothing_stands_out(other):
    assert reason(CARD, (SOUP, other)) is None


@pytest.mark.parametrize(
    ("rows", "line"),
    [
        ((0, 1, 2), "Soup is mostly water. Pies are rich."),
        ((0, 1), "Soup is mostly water."),
        ((1, 2), "Pies are rich."),
    ],
)
def test_a_takeaway_is_silent_about_an_option_that_was_left_out(rows, line):
    card = replace(CARD, why="Soup is mostly water. Pies are rich.")
    assert explain(card, rows, 1, figures=True) == line
