"""The food search, and its list against the reference rows."""

import csv
from pathlib import Path

import pytest

from wellplayed_foods import by_code, search

REFERENCE = Path(__file__).parent / "data/foods.csv"


def test_the_list_is_whole_and_agrees_with_the_reference_rows():
    foods = by_code()
    assert len(foods) == 5_431
    for row in csv.DictReader(REFERENCE.read_text("utf-8").splitlines()):
        assert foods[row["food_code"]][1:3] == (row["description"], row["kcal_per_100g"])
    assert all(grams > 0 for food in foods.values() for grams in food.portions.values())


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("apples", "Apple, raw"),
        ("WHOLE milk", "Milk, whole"),
        ("lentil sou", "Soup, lentil"),
        ("strawberry", "Strawberries, raw"),
        ("crêpe", "Crepe, NFS"),
    ],
)
def test_the_plainest_match_comes_first(typed, first):
    assert search(typed)[0].description == first


@pytest.mark.parametrize(
    ("typed", "american"),
    [
        ("yoghurt", "yogurt"),
        ("porridge", "oatmeal"),
        ("courgettes", "squash"),
        ("auberg", "eggplant"),
    ],
)
def test_a_british_name_finds_the_food(typed, american):
    assert american in search(typed)[0].description.lower()


@pytest.mark.parametrize("typed", ["", " ", "(*", "zzz", "李"])
def test_what_names_no_food_finds_none(typed):
    assert search(typed) == []
