"""Packs on their way out, as CSV or JSON, and back."""

import csv
import io
import json
from dataclasses import replace
from importlib.resources import files

import pytest

from tests.helpers.spreadsheets import CARD_PACK
from wellplayed_engine.packs import (
    BUILTIN,
    Card,
    Option,
    Pack,
    PackError,
    builtin,
    limits,
    pack_from_data,
    read_pack,
    to_csv,
)
from wellplayed_engine.packs.shipped import TEMPLATES, starting_point
from wellplayed_engine.serialization import to_data, to_json


@pytest.mark.parametrize("name", [*BUILTIN, *TEMPLATES])
def test_what_we_ship_comes_back_unchanged_and_without_a_warning(name):
    pack = starting_point(name)
    assert read_pack(to_csv(pack), name) == (pack, ())
    assert pack_from_data(json.loads(to_json(pack))).digest == pack.digest


@pytest.mark.parametrize("name", BUILTIN)
def test_the_importer_makes_the_same_of_a_built_in_file_and_finds_no_fault(name):
    file = files("wellplayed_engine.packs") / "builtin" / f"{name}-3.csv"
    assert read_pack(file.read_bytes(), name) == (builtin(name, 3), ())


def test_an_unknown_built_in_name_lists_the_known_ones():
    with pytest.raises(LookupError, match="everyday or habits"):
        builtin("sources")


def test_cards_and_habits_travel_in_one_file():
    both = replace(CARD_PACK, habits=builtin("habits").habits)
    assert read_pack(to_csv(both), "Mine") == (both, ())


@pytest.mark.parametrize("text", ["=1+1", "+1 egg", "-", "@home", "'=kept", "''-2", "'Tis tea"])
def test_a_cell_that_would_be_a_formula_stays_text_and_comes_back_unchanged(text):
    options = (Option(text, -9, 60, None, text, text, (text,), (), text), Option("Wait", 0))
    pack = Pack("Mine", (Card("Free Time", text, text, text, options),))
    exported = to_csv(pack)
    starts = {cell[:1] for row in csv.reader(io.StringIO(exported)) for cell in row}
    assert starts.isdisjoint("=+-@")
    assert read_pack(exported, "Mine").pack == pack


def test_a_pack_may_replace_only_some_stacks():
    everyday = builtin("everyday")
    stacks = CARD_PACK.over(everyday).stacks
    assert stacks["Dinner"] == CARD_PACK.stacks["Dinner"]
    assert stacks["Lunch"] == everyday.stacks["Lunch"]


def first_card(data):
    return data["cards"][0]


def first_option(data):
    return first_card(data)["options"][0]


@pytest.mark.parametrize(
    ("part", "change", "message"),
    [
        (lambda data: data, {"name": " "}, "needs a name"),
        (lambda data: data, {"cards": []}, "no cards and no habits"),
        (lambda data: data, {"cards": [None] * (limits.CARDS + 1)}, "50,000 cards"),
        (lambda data: data, {"cards": to_data(CARD_PACK.cards * 2)}, "Card 4: .* same id"),
        (lambda data: data, {"habits": to_data(builtin("habits").habits[1:])}, "lacks black 1"),
        (lambda data: data, {"habits": to_data(builtin("habits").habits * 2)}, "exactly 26"),
        (first_card, {"stack": "Brunch"}, "Card 1: the stack should be"),
        (first_card, {"stack": "Free Time"}, "should be 0 or less"),
        (first_card, {"options": []}, "2 to 6 options"),
        (first_card, {"scenario": "a\0b"}, "unprintable"),
        (first_card, {"id": "\ud800"}, "unprintable"),
        (first_option, {"calories": "12"}, r"options\[0\].calories should be a whole number"),
        (first_option, {"text": 'eggs,  "sunny" side up'}, "already has the option"),
        (first_option, {"tags": ["nuts", "nuts"]}, "20 different tags"),
        (first_option, {"say": ["word"] * 100}, "the limit is 300"),
    ],
)
def test_a_pack_sent_as_json_keeps_the_same_rules(part, change, message):
    data = to_data(CARD_PACK)
    part(data).update(change)
    with pytest.raises(PackError, match=message) as refused:
        pack_from_data(data)
    assert str(refused.value).encode()


@pytest.mark.parametrize("name", BUILTIN)
def test_an_export_of_an_earlier_edition_comes_back_unchanged(name):
    assert read_pack(to_csv(builtin(name, 2)), name).pack == builtin(name, 2)
