"""An own pack's pictures, nutrients and reasons."""

import json

import pytest

from tests.helpers.spreadsheets import HEADER, as_text, changed
from wellplayed_engine.packs import PackError, pack_from_data, pictures, read_pack, to_csv
from wellplayed_engine.packs.model import MakeUp
from wellplayed_engine.packs.why import explain
from wellplayed_engine.serialization import to_json

ROWS = [
    [*HEADER, "Picture", "Why", "Fat (g)", "Carbohydrate", "protein_g"],
    ["Lunch", "1", "The bell rings.", "300 g", "Soup", "100", "Alarm clock", "", "2", "15 g", "5"],
    ["Lunch", "1", "The bell rings.", "300 g", "Pie", "600", "", "", "50,5", "30", "8.125"],
]


def card_of(rows):
    pack, warnings = read_pack(as_text(rows), "Mine")
    assert read_pack(to_csv(pack), "Mine") == (pack, ())
    assert pack_from_data(json.loads(to_json(pack))) == pack
    return pack.cards[0], [str(each) for each in warnings]


def line_of(card, *, figures=True):
    return explain(card, [0, 1], 2, figures=figures)


def test_a_card_names_its_picture_and_its_nutrients_give_its_reason():
    card, warnings = card_of(ROWS)
    assert (pictures.of_card(card), warnings) == ("alarm-clock", [])
    assert card.options[1].make_up == MakeUp(fat=50.5, carbs=30, protein=8.125)
    assert line_of(card) == "Fat makes most of the difference: 50 grams in “Pie”, 2 in “Soup”."


def test_the_authors_line_comes_first_unless_it_would_show_a_hidden_number():
    card, _ = card_of(changed(ROWS, H3="The crust alone is 400."))
    assert line_of(card) == "The crust alone is 400."
    assert (
        line_of(card, figures=False) == "Fat makes most of the difference between “Pie” and “Soup”."
    )


@pytest.mark.parametrize(
    ("cells", "warning"),
    [
        ({"G2": "soup.jpg"}, "There is no picture “soup.jpg”"),
        ({"I3": "trace"}, "“trace” is not a weight in grams"),
        ({"I3": "n/a"}, "“n/a” is not a weight in grams"),
        ({"I3": "#REF!"}, "“#REF!” is not a weight in grams"),
        ({"I3": "-50"}, "“-50” is not a weight in grams"),
        ({"I3": "17"}, "come to 306 calories, not 600"),
    ],
)
def test_a_fault_costs_only_its_cell(cells, warning):
    card, [said] = card_of(changed(ROWS, **cells))
    assert warning in said
    assert pictures.of_card(card) == ("burrito" if "G2" in cells else "alarm-clock")
    assert (card.why, bool(line_of(card))) == ("", "I3" not in cells)


def test_a_pack_that_arrives_as_json_is_held_to_the_same_figures():
    data = json.loads(to_json(read_pack(as_text(ROWS), "Mine").pack))
    data["cards"][0]["options"][0]["make_up"]["fat"] = -1
    with pytest.raises(PackError, match="nutrients should each be from 0"):
        pack_from_data(data)
