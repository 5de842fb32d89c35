"""Tables that are not in a pack's shape. The layouts are real ones; the figures are invented."""

import random
from itertools import pairwise

import pytest

from tests.helpers.spreadsheets import MENU, UNCLEAR_MENU, as_text, as_workbook, changed
from wellplayed_engine.packs import Hints, PackError, UnclearColumns, read_pack

FIGURES = {"Alpha": 100, "Beta": 200, "Gamma": 300}


def table(header, cells, *titles):
    """The three foods under a header. `cells` gives the row of a name and its figure."""
    return [
        *([title] for title in titles),
        header.split("|"),
        *map(cells, FIGURES, FIGURES.values()),
    ]


def only_card(file, **hints):
    (card,) = read_pack(file, "Mine", Hints(**hints)).pack.cards
    return card.serving, [option.calories for option in card.options]


def told(file):
    return "\n".join(map(str, read_pack(file, "Mine").warnings))


def test_a_menu_becomes_a_card_for_each_category_in_its_likeliest_stack():
    breakfast, lunch = read_pack(as_text(MENU), "Mine").pack.cards
    assert (breakfast.stack, breakfast.serving, lunch.stack) == ("Breakfast", "1 plate", "Lunch")
    assert [(option.text, option.calories, option.tags) for option in breakfast.options] == [
        ("Granola", 420, ("nuts", "gluten")),
        ("Melon", 70, ()),
        ("Rye toast", 170, ("gluten",)),
    ]


SAME, DOUBLE, BURNED = [100, 200, 300], [200, 400, 600], [-100, -200, -300]
ONE = "1 serving"
LAYOUTS = {
    "two columns": ("Food|Calories", lambda n, k: [n, k], ONE, SAME),
    "calories from fat": ("Item|Calories from Fat|Calories", lambda n, k: [n, 9, k], ONE, SAME),
    "per 100 g": ("code|description|kcal_per_100g", lambda n, k: [k, n, k], "100 g", SAME),
    "scaled": ("Food|Portion (g)|kcal/100 g", lambda n, k: [n, 200, k], "200 g", DOUBLE),
    "per ounce": ("Food|Serving|Cal per oz", lambda n, k: [n, "4 oz", k / 4], "4 oz", SAME),
    "not scalable": ("Food|Serving|kcal/100g", lambda n, k: [n, "1 bowl", k], "100 g", SAME),
    "kilojoules": ("Name|Energy (kJ)", lambda n, k: [n, round(k * 4.184)], ONE, SAME),
    "kilojoules unsaid": ("name|energy_100g", lambda n, k: [n, round(k * 8.368)], "100 g", DOUBLE),
    "both units": ("Name|Energie (kJ)|Energie (kcal)", lambda n, k: [n, 7, k], ONE, SAME),
    "two methods": ("Nom|kcal (UE)|kcal (Jones)", lambda n, k: [n, k, k + 3], ONE, SAME),
    "cell units": ("Food|Per serve size|Cals", lambda n, k: [n, "90 g", f"{k} cal"], "90 g", SAME),
    "unit apart": ("Food|Amount|Unit|kcal", lambda n, k: [n, "2.00", "cups", k], "2 cups", SAME),
    "grams": ("Food|Measure|Grams|Cal", lambda n, k: [n, "1 cup", 240, k], "1 cup (240 g)", SAME),
    "a laboratory's": ("Shrt_Desc|Water_(g)|Energ_Kcal", lambda n, k: [n, 5, k], "100 g", SAME),
    "its energy": ("Food|Water|Energy", lambda n, k: [n, 5, round(k * 8.368)], "100 g", DOUBLE),
    "per hour": ("Activity|Minutes|kcal/h", lambda n, k: [n, 30, k * 2], "30 min", BURNED),
    "by body": ("Sport (1 hour)|130 lb|155 lb", lambda n, k: [n, k - 20, k], "1 hour", BURNED),
    "METs": ("description|MET", lambda n, k: [n, k / 100 + 1], "1 hour", [-70, -140, -210]),
}


@pytest.mark.parametrize("save", [as_text, as_workbook])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_figures_are_for_the_serving_that_the_card_shows(layout, save):
    header, cells, *card = LAYOUTS[layout]
    assert list(only_card(save(table(header, cells)))) == card


def test_a_title_may_give_the_amount():
    rows = table("Activity|Calories", lambda n, k: [n, k], "Burned in 30 minutes")
    assert only_card(as_text(rows)) == ("30 min", BURNED)


def test_figures_that_stop_at_those_of_oil_are_taken_to_be_for_100_g_and_it_is_said():
    file = as_text(
        [["Food", "kcal"], *([f"Food {n}", k] for n, k in enumerate([50, 300, 884] * 3))]
    )
    assert {card.serving for card in read_pack(file, "Mine").pack.cards} == {"100 g"}
    assert "look like those for 100 g" in told(file)
    assert read_pack(file, "Mine", Hints(per="serving")).pack.cards[0].serving == ONE


def test_rows_that_cannot_be_used_are_counted_by_reason_and_stop_nothing():
    odd = [["Soups", f"Dish {n}", "300 g", ["Tr", "8-44"][n % 2]] for n in range(200)]
    file = as_text([*MENU, *odd, ["HOT FOOD"], MENU[1], ["Soups", "Bisque", "300 g", ""]])
    assert read_pack(file, "Mine").pack == read_pack(as_text(MENU), "Mine").pack
    assert [line.split(". Row")[0] for line in told(file).splitlines() if "left out" in line] == [
        "200 rows left out: a trace, a range or a word stands for the figure",
        "1 row left out: a heading, a note or a name with no figures",
        "1 row left out: a repeat of an earlier row",
        "1 row left out: there is no figure",
    ]


def test_a_formulas_error_is_no_name():
    assert "there is no name. Row 2." in told(as_text(changed(MENU, B2="#REF!")))


def test_sub_headings_stand_in_for_a_column_of_categories():
    rows = [["Dish", "kcal"], ["BREAKFAST"], *([row[1], row[3]] for row in MENU[1:4]), ["Soups:"]]
    pack = read_pack(as_text(rows + [[row[1], row[3]] for row in MENU[4:]]), "Mine").pack
    assert list(pack.stacks) == ["Breakfast", "Lunch"]


@pytest.mark.parametrize("calories", ["D", "d", "Érték", "ERTEK"])
def test_unclear_columns_are_asked_for_and_named_by_heading_or_letter(calories):
    with pytest.raises(UnclearColumns, match=r"holds the calories\.\nThe columns are A “Osztály”"):
        read_pack(as_text(UNCLEAR_MENU), "Mine")
    hints = Hints("Étel", calories, "A", "C")
    cards = read_pack(as_text(UNCLEAR_MENU), "Mine", hints).pack.cards
    assert [option.calories for option in cards[1].options] == [35, 140, 450]


def test_a_table_with_no_header_loses_no_row():
    assert only_card(as_text(FIGURES.items()), option="A", calories="B")[1] == SAME


def test_a_large_table_gives_one_deck_of_real_questions_in_any_order():
    chance = random.Random(0)
    facts = {
        f"Food {n}": (f"Group {n % 150}", chance.choice([100, 120, 400])) for n in range(3_000)
    }
    rows = [[group, name, f"{g} g", chance.randrange(800)] for name, (group, g) in facts.items()]
    cards = read_pack(as_text([MENU[0], *rows]), "Mine").pack.cards
    assert sum(len(card.options) for card in cards) > 2_500
    for card in cards:
        names = (option.text.split(" ·")[0] for option in card.options)
        groups, grams = zip(*map(facts.get, names), strict=True)
        figures = sorted(option.calories for option in card.options)
        assert (len(figures) in (3, 4), len(set(groups))) == (True, 1)
        assert max(grams) <= 1.5 * min(grams)
        assert all(low <= 0.9 * high for low, high in pairwise(figures))
    chance.shuffle(rows)
    assert read_pack(as_text([MENU[0], *rows]), "Mine").pack.cards == cards


OURS = "Stack,Scenario,Serving,Food,Calories\nLunch,Noon.,200 g,Stew,112\n,,,Tart,248"


@pytest.mark.parametrize(
    ("file", "card"),
    [
        (OURS.replace("Calories", "Calories (per 100 g)"), ("200 g", [224, 496])),
        (OURS.replace("Serving", "Measure"), ("200 g", [112, 248])),
        ("id," + OURS.replace("\nL", "\n7,L").replace("\n,", "\n8,,"), ("200 g", [112, 248])),
        (OURS.replace("Food", "Activity").replace("Lunch", "Exercise"), ("200 g", [-112, -248])),
    ],
)
def test_a_pack_may_borrow_the_headings_of_a_table(file, card):
    assert only_card(file) == card


def test_a_sheet_with_scenarios_is_held_to_every_rule():
    with pytest.raises(PackError, match="“Tr” is not a number"):
        read_pack(as_text(changed(MENU, F1="Scenario", D2="Tr")), "Mine")
