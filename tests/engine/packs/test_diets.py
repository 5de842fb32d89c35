"""A diet deals only what is known to suit it."""

import pytest

from tests.helpers.spreadsheets import as_text
from wellplayed_engine import cards
from wellplayed_engine.packs import Card, Option, Pack, builtin, read_pack, to_csv
from wellplayed_engine.packs.diets import classified, foods_of, with_diets, with_verdict
from wellplayed_engine.packs.model import DIETS


def marks(food):
    """Vegetarian, no pork and no alcohol: Yes, No or not known."""
    return "".join({True: "Y", False: "N", None: "?"}[food.verdict(diet)] for diet in DIETS)


def read(name, **cells):
    others = ([other, calories, *cells.values()] for other, calories in (("Xa", 200), ("Xo", 300)))
    rows = [["Item", "kcal", *cells], [name, 100, *cells.values()], *others]
    pack = read_pack(as_text(rows), "Mine").pack
    assert read_pack(to_csv(pack), "Mine").pack == pack
    return next(food for food in foods_of(pack) if food.text == name)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Bacon roll", "NNY"),
        ("Sausage sandwich", "N?Y"),
        ("Grilled chicken breast", "NYY"),
        ("Prawn cocktail", "N??"),
        ("Steak and ale pie", "N?N"),
        ("Leek soup", "??Y"),
        ("Baked beans on toast", "??Y"),
        ("Chef's special", "???"),
        ("Long Island iced tea", "???"),
        ("Żurek", "???"),
        ("Schweinebraten mit Kloß", "NN?"),
        ("Porridge with honey", "YYY"),
        ("Ginger beer", "YYY"),
        ("Alcohol-free lager", "??Y"),
        ("Vegan sausage roll", "YY?"),
        ("Vegan sausage with bacon", "NN?"),
        ("Chicken curry (vegan option)", "N??"),
        ("Rum and soft drink", "??N"),
        ("Non-vegetarian thali", "???"),
        ("Glamorgan sausage (V)", "YY?"),
    ],
)
def test_a_name_proves_what_it_can_and_the_rest_is_not_known(name, expected):
    assert marks(classified(Option(name, 100))) == expected


@pytest.mark.parametrize(
    ("name", "cells", "expected"),
    [
        ("Special", {"Vegetarian": "Yes"}, "YY?"),
        ("Cheese", {"Vegetarian?": "N"}, "N?Y"),
        ("Special", {"Suitable for vegetarians": "✓"}, "YY?"),
        ("Cheese", {"Suitable for vegetarians": "no"}, "N?Y"),
        ("Special", {"Vegan": "x"}, "YY?"),
        ("Special", {"Halal": "TRUE"}, "?YY"),
        ("Special", {"Contains pork": "no"}, "?Y?"),
        ("Rice", {"Contains meat": "yes"}, "N?Y"),
        ("Special", {"Alcohol (g)": "12"}, "??N"),
        ("Special", {"Diet": "Vegan"}, "YY?"),
        ("Rice", {"Diet": "Non-veg"}, "N?Y"),
        ("Special", {"Category": "Pork"}, "NN?"),
        ("Special", {"Category": "Vegetarian mains"}, "YY?"),
        ("Special", {"Category": "Non-vegetarian"}, "???"),
        ("Special", {"Category": "Vegetarian & fish"}, "N??"),
        ("Shandy", {"Category": "Soft drinks"}, "??N"),
        ("Boiled egg", {"Category": "Meat, fish and eggs"}, "??Y"),
        ("Fried rice", {"Category": "Meat"}, "N?Y"),
        ("Orange juice", {"Category": "Cocktails"}, "YYN"),
        ("Baked potato", {"Description": "With crispy bacon"}, "NNY"),
        *(("Special", {"Tags": tag}, "N??") for tag in ("steak", "duck", "salmon", "crustaceans")),
        ("Special", {"Tags": "vegetarian", "Allergens": "Contains fish"}, "NY?"),
    ],
)
def test_what_the_table_says_is_used(name, cells, expected):
    assert marks(read(name, **cells)) == expected


def test_allergens_and_tags_are_both_read():
    food = read(
        "Special",
        Allergens="Contains: Gluten, tree nuts",
        Tags="Halal / none known",
        **{"Dietary fibre": "3"},
    )
    assert food.tags == ("gluten", "tree nuts", "halal")


def test_a_food_that_is_not_known_to_suit_is_not_dealt():
    foods = (classified(Option(name, 100)) for name in ("Pear", "Special", "Ham", "Toast"))
    pack = Pack("Mine", (Card("Lunch", "1", "Noon.", "", tuple(foods)),))
    for diet in ("vegetarian", "no pork"):
        assert [food.text for food in foods_of(cards.as_played(pack, [diet]))] == ["Pear", "Toast"]


def test_a_pack_from_before_keeps_every_card_and_ours_need_no_marking():
    old = Pack("Old", (Card("Lunch", "1", "Noon.", "", (Option("Ham", 1), Option("Special", 2))),))
    assert list(map(marks, foods_of(with_diets(old)))) == ["NNY", "???"]
    assert with_diets(ours := builtin("everyday")) is ours


def test_a_food_typed_over_one_of_ours_is_judged_afresh():
    ours = next(food for food in foods_of(builtin("everyday")) if not food.tags)
    cells = to_csv(builtin("everyday")).replace(f",{ours.text},", ",Chef's special,", 1)
    changed = [food for food in foods_of(read_pack(cells, "Mine").pack) if food.diets]
    assert [(food.text, marks(food)) for food in changed] == [("Chef's special", "???")]


def test_its_owner_s_word_outranks_a_name_and_survives_an_export():
    pack = read_pack("Item,kcal\nMushroom steak,100\nToast,200\nPear,50", "Mine").pack
    pack = with_verdict(pack, "Mushroom steak", "vegetarian", suits=True)
    pack = with_verdict(pack, "Toast", "no pork", suits=False)
    assert list(map(marks, foods_of(pack))) == ["YYY", "YYY", "NNY"]
    assert read_pack(to_csv(pack), "Mine").pack == pack
