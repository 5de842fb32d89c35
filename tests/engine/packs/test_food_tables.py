"""Tables that are not in a pack's shape. The layouts are real ones; the figures are invented."""

import io
import random
import re
from itertools import pairwise

import openpyxl
import pytest

from tests.helpers.food_tables import TABLES
from tests.helpers.spreadsheets import MENU, UNCLEAR_MENU, as_text, as_workbook, changed
from wellplayed_engine.packs import Hints, PackError, Question, read_pack
from wellplayed_engine.packs.model import VARIOUS_SERVINGS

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
LABORATORY = "Water_(g)|Protein_(g)|Lipid_Tot_(g)|Carbohydrt_(g)"


def analysed(name, calories, times=1):
    return [name, round(calories * times), 100 - calories / 4, 0, 0, calories / 4]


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
    "a laboratory's": (f"Shrt_Desc|Energ_Kcal|{LABORATORY}", analysed, "100 g", SAME),
    "its energy": (f"Food|Energy|{LABORATORY}", lambda n, k: analysed(n, k, 4.184), "100 g", SAME),
    "a recipe's time": ("Dish|Prep time (min)|kcal", lambda n, k: [n, 20, k], ONE, SAME),
    "twins": ("Food|Energy|Energy", lambda n, k: [n, round(k * 4.184), k], ONE, SAME),
    "as on a label": ("Food|kJ/kcal", lambda n, k: [n, f"{k * 4.184:.0f}/{k}"], ONE, SAME),
    "g or ml": ("Drink|Size|kcal per 100 g/ml", lambda n, k: [n, "20 cl", k], "20 cl", DOUBLE),
    "100 ml": ("Drink|Amount|kcal per 100 g", lambda n, k: [n, "100 ml", k], "100 ml", SAME),
    "cups are no ml": ("Food|Size|kcal/100 ml", lambda n, k: [n, "1 cup", k], "100 ml", SAME),
    "per hour": ("Activity|Minutes|kcal/h", lambda n, k: [n, 30, k * 2], "30 min", BURNED),
    "by body": (
        "Sport (1 hour)|kcal, 130 lb|kcal, 155 lb",
        lambda n, k: [n, k - 20, k],
        "1 hour",
        BURNED,
    ),
    "a body, not a kilogram": (
        "Sport (1 hour)|130 lb|155 lb|Calories per kg",
        lambda n, k: [n, k - 20, k, 2],
        "1 hour",
        BURNED,
    ),
    "over 1,000 g": (
        "Pot|Grams|kcal/100 g",
        lambda n, k: [n, "1,250", k],
        "1,250 g",
        [1250, 2500, 3750],
    ),
    "an exponent": ("Food|Grams|kcal/100 g", lambda n, k: [n, "2.00E+02", k], "200 g", DOUBLE),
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


def asked(file, **hints):
    """The hint that is asked for, and the calories shown under each answer."""
    with pytest.raises(Question) as raised:
        read_pack(file, "Mine", Hints(**hints))
    question = raised.value
    shown = {each.value: [row.calories for row in each.examples] for each in question.answers}
    return question.hint, shown


IN_DOUBT = {
    "no unit": ("Dish|Energy", lambda n, k: [n, k], "kilojoules", True, [24, 48, 72]),
    "both units": ("Dish|Energy (kJ/kcal)", lambda n, k: [n, k], "kilojoules", False, SAME),
    "calories that the nutrients deny": (
        "Dish|Calories|Fat|Carbs|Protein",
        lambda n, k: [n, round(k * 4.184), 0, k / 4, 0],
        *("kilojoules", True, SAME),
    ),
    "a bare serving": (
        "Dish|Portion|kcal/100 g",
        lambda n, k: [n, 200, k],
        "serving_unit",
        "g",
        DOUBLE,
    ),
    "a bare duration": (
        "Sport|Duration|kcal/h",
        lambda n, k: [n, 30, k * 2],
        "serving_unit",
        "min",
        SAME,
    ),
    "drinks by weight": (
        "Drink|Size|kcal/100 g",
        lambda n, k: [n, "200 ml", k],
        "per",
        "100 g/ml",
        DOUBLE,
    ),
    "too rich for the serving": (
        "Dish|Serving|kcal",
        lambda n, k: [n, "10 g", k],
        "per",
        "100 g",
        [10, 20, 30],
    ),
    "nutrients per 100 g": (
        "Dish|Serving|kcal|Salt per 100 g",
        lambda n, k: [n, "200 g", k, 1],
        "per",
        "100 g",
        DOUBLE,
    ),
    "two sizes": (
        "Drink|kcal (small)|kcal (large)",
        lambda n, k: [n, k, 2 * k],
        "calories",
        "C",
        DOUBLE,
    ),
}


@pytest.mark.parametrize("case", IN_DOUBT)
def test_what_the_table_leaves_open_is_asked_and_read_as_its_examples_show(case):
    header, cells, hint, answer, figures = IN_DOUBT[case]
    file = as_text(table(header, cells))
    question, shown = asked(file)
    assert (question, shown[answer]) == (hint, figures)
    assert list(map(abs, only_card(file, **{hint: answer})[1])) == figures


def test_figures_that_stop_at_those_of_oil_may_be_for_100_g():
    rows = [["Food", "kcal"], *([f"Food {n}", k] for n, k in enumerate([50, 300, 884] * 3))]
    assert list(asked(as_text(rows))[1]) == ["serving", "100 g"]


def test_a_footnote_settles_the_amount_unless_it_may_be_about_some_rows_only():
    rows = table("Dish|Portion (g)|Energy", lambda n, k: [n, 200, k])
    assert only_card(as_text([*rows, ["All values are kcal per 100 g edible portion."]])) == (
        "200 g",
        DOUBLE,
    )
    assert asked(as_text([*rows, ["* kcal per 100 g"]]))[0] == "per"
    assert asked(as_text([*rows, ["Adults need about 2000 kcal a day."]]))[0] == "kilojoules"


def test_a_duration_is_in_its_heading_s_unit_or_else_is_asked_about():
    rows = [
        ["stack", "scenario", "option", "kcal", "Duration"],
        ["Free Time", "Wait.", "Sit", 4, 1],
    ]
    rows += [["", "", "Step", 5, 2]]
    assert asked(as_text(rows))[0] == "time_unit"
    for cells in ({"E1": "Minutes"}, {"E1": "Duration (min:sec)", "E2": "1:00", "E3": "2:00"}):
        (card,) = read_pack(as_text(changed(rows, **cells)), "Mine").pack.cards
        assert [option.seconds for option in card.options] == [60, 120]


MERGED = [
    ["Dish", "Portion (g)", "Per 100 g", "", "Per portion", ""],
    ["", "", "kJ", "kcal", "kJ", "kcal"],
    *([name, 200, k * 4.184, k, k * 8.368, k * 2] for name, k in FIGURES.items()),
]


@pytest.mark.parametrize("calories", [None, "C", "D", "E", "F"])
def test_a_merged_heading_counts_for_each_column_under_it(calories):
    book = as_workbook(MERGED, merge=["A1:A2", "B1:B2", "C1:D1", "E1:F1"])
    pasted = as_text([[round(c) if isinstance(c, float) else c for c in row] for row in MERGED])
    assert only_card(book, calories=calories) == ("200 g", DOUBLE)
    assert only_card(pasted, calories=calories) == ("200 g", DOUBLE)


@pytest.mark.parametrize("shown", ['0 "kJ"', "#,##0\\ \\k\\J", '0.0" kJ";-0'])
def test_a_unit_in_a_cell_s_format_is_read(shown):
    book = openpyxl.load_workbook(
        io.BytesIO(as_workbook(table("Dish|Energy", lambda n, k: [n, k * 4.184])))
    )
    for cell in book.active["B"][1:]:
        cell.number_format = shown
    book.save(file := io.BytesIO())
    assert only_card(file.getvalue()) == (ONE, SAME)


FITTING = "Food,Measure,Weight (g),kcal,Fat (g)\n" + "".join(
    f"{name},1 cup,200,{k},1\n" for name, k in FIGURES.items()
)


@pytest.mark.parametrize(
    "line",
    [
        "Nuts, chopped,1 cup,215,720,70",
        "Nuts, chopped,1 cup,215,720,",
        "Nuts,1 cup,720,70",
        '"Nuts,1,215,7,7',
    ],
)
@pytest.mark.parametrize("count", [1, 9])
def test_rows_that_do_not_fit_the_header_are_named_and_never_read_by_position(line, count):
    file = FITTING + f"{line}\n" * count
    assert only_card(file) == ("1 cup (200 g)", SAME)
    assert re.search("do not line up with the header.* Row 5 “.?Nuts", told(file))


def test_nor_is_one_that_an_empty_last_cell_makes_as_long_as_the_header():
    file = "Item,Serving (g),kcal,Allergens\nSoup, leek,300,140\nAlpha,300,100\nBeta,300,200,nuts"
    assert only_card(f"{file}\nGamma,300,300") == ("300 g", SAME)


def test_nor_are_they_once_a_spreadsheet_has_saved_them():
    rows = [line.split(",") for line in (FITTING + "Nuts, chopped,1 cup,215,720,70").splitlines()]
    assert only_card(as_workbook(rows))[1] == SAME
    assert only_card(as_text([*row, ""][:6] for row in rows))[1] == SAME


def test_a_name_or_a_size_that_is_written_once_holds_for_the_rows_below():
    file = (
        "Drink,Prep,Calories\nMocha,Small skimmed,80\nMocha,Oat,110\n,Large skimmed,160\n,Oat,220"
    )
    (card,), warnings = (reading := read_pack(file, "Mine")).pack.cards, reading.warnings
    assert (card.serving, warnings) == (VARIOUS_SERVINGS, ())
    assert {option.text: option.calories for option in card.options} == {
        "Mocha · Small skimmed": 80,
        "Mocha · Small Oat": 110,
        "Mocha · Large skimmed": 160,
        "Mocha · Large Oat": 220,
    }


def test_ingredients_are_left_out_unless_they_are_asked_for():
    names = [
        "Goat, raw",
        "Millet, uncooked",
        "Wheat flour",
        "Apple, raw",
        "Flour tortilla",
        "Tuna in oil",
    ]
    file = as_text(
        [["Food", "kcal/100 g"], *([name, 50 * 1.4**at // 1] for at, name in enumerate(names))]
    )

    def dealt(**hints):
        cards = read_pack(file, "Mine", Hints(**hints)).pack.cards
        return {option.text for card in cards for option in card.options}

    assert dealt() == set(names[3:])
    assert dealt(ingredients=True) >= set(names[:3])


@pytest.mark.parametrize("name", TABLES)
def test_a_table_as_people_keep_it_is_read_with_no_question_and_no_warning(name):
    text, stacks, figures = TABLES[name]
    pack, warnings = read_pack(text, "Mine")
    read = {option.text: option.calories for card in pack.cards for option in card.options}
    assert (list(pack.stacks), warnings) == (stacks, ())
    assert figures.items() <= read.items()


def test_rows_that_cannot_be_used_are_counted_by_reason_and_stop_nothing():
    odd = [["Soups", f"Dish {n}", "300 g", ["Tr", "8-44"][n % 2]] for n in range(200)]
    file = as_text([*MENU, *odd, ["HOT FOOD"], MENU[1], ["Soups", "Bisque", "300 g", ""]])
    assert read_pack(file, "Mine").pack == read_pack(as_text(MENU), "Mine").pack
    assert [line.split(". Row")[0] for line in told(file).splitlines() if "left out" in line] == [
        "201 rows left out: there is no figure, or a trace, a range or a word stands for it",
        "1 row left out: an earlier row has the same name and serving",
    ]


def test_a_formulas_error_is_no_name():
    assert "there is no name. Row 2 “#REF!”." in told(as_text(changed(MENU, B2="#REF!")))


def test_sub_headings_stand_in_for_a_column_of_categories():
    rows = [["Dish", "kcal"], ["BREAKFAST"], *([row[1], row[3]] for row in MENU[1:4]), ["Soups:"]]
    pack = read_pack(as_text(rows + [[row[1], row[3]] for row in MENU[4:]]), "Mine").pack
    assert list(pack.stacks) == ["Breakfast", "Lunch"]


@pytest.mark.parametrize("calories", ["D", "d", "Érték", "ERTEK"])
def test_unclear_columns_are_asked_for_and_named_by_heading_or_letter(calories):
    with pytest.raises(Question, match="Which column holds the calories"):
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


def test_a_category_of_ingredients_is_left_out_until_it_is_given_a_stack():
    oils = [["Fats and oils", name, "300 g", calories] for name, calories in FIGURES.items()]
    file = as_text([*MENU, *oils])
    assert list(read_pack(file, "Mine").pack.stacks) == ["Breakfast", "Lunch"]
    told = Hints(stacks={"Fats and oils": "Lunch extra", "Soups": ""})
    assert list(read_pack(file, "Mine", told).pack.stacks) == ["Breakfast", "Lunch extra"]


def test_a_total_under_the_categories_is_no_food():
    assert read_pack(as_text([*MENU, ["Total", "", "900 g", "1285", ""]]), "Mine").warnings == ()
