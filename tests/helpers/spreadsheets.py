"""Small packs as rows of cells, and the files that a spreadsheet would save them as."""

import csv
import io
import random

import openpyxl

from wellplayed_engine.packs import Card, Option, Pack, builtin, limits
from wellplayed_engine.packs.model import STACKS, Diets

HEADER = ["stack", "card", "scenario", "serving", "option", "calories"]
CAFE, FEAST, KETTLE = "The café opens late, again.", "A “small” feast; for €9.", "The kettle is on."
CARD_ROWS = [
    HEADER,
    ["Breakfast", "1", CAFE, "8 oz (225 g)", "Crêpes", "522"],
    ["Breakfast", "1", CAFE, "8 oz (225 g)", 'Eggs, "sunny" side up', "350"],
    ["Dinner", "1", FEAST, "16 oz (450 g)", "Ribs", "1200"],
    ["Dinner", "1", FEAST, "16 oz (450 g)", "Paella", "780"],
    ["Free Time", "1", KETTLE, "", "Sweep the yard", "-80"],
    ["Free Time", "1", KETTLE, "", "Wait", "0"],
]
SUITS_ALL, UNKNOWN = Diets(True, True, True), Diets(None, None, None)
CARD_PACK = Pack(
    "Mine",
    (
        Card(
            "Breakfast",
            "1",
            CAFE,
            "8 oz (225 g)",
            (
                Option("Crêpes", 522, diets=SUITS_ALL),
                Option('Eggs, "sunny" side up', 350, diets=UNKNOWN),
            ),
        ),
        Card(
            "Dinner",
            "1",
            FEAST,
            "16 oz (450 g)",
            (
                Option("Ribs", 1200, tags=("meat",), diets=Diets(False, None, True)),
                Option("Paella", 780, diets=UNKNOWN),
            ),
        ),
        Card("Free Time", "1", KETTLE, "", (Option("Sweep the yard", -80), Option("Wait", 0))),
    ),
)
HABIT_ROWS = [
    ["colour", "number", "action", "description"],
    *(
        [colour, str(number), f"Do {colour} thing {number}", f"How {colour} {number} looks."]
        for colour in ("black", "red")
        for number in range(1, 14)
    ),
]
# The dishes and their figures are invented.
MENU = [
    ["Category", "Item", "Serving", "Calories", "Allergens"],
    ["Breakfast", "Rye toast", "1 plate", "170", "Gluten"],
    ["Breakfast", "Granola", "1 plate", "420", "Nuts, gluten"],
    ["Breakfast", "Melon", "1 plate", "70", ""],
    ["Soups", "Leek soup", "300 g", "140", "Halal"],
    ["Soups", "Peanut stew", "300 g", "450", "Nuts / halal"],
    ["Soups", "Clear broth", "300 g", "35", ""],
]
UNCLEAR_MENU = [["Osztály", "Étel", "Adag", "Érték", "Ár"], *([*row[:4], "9"] for row in MENU[1:])]


def wordy_rows(least=0):
    """Stacks and habits whose texts grow from a `least` share of the longest allowed to all."""
    chance = random.Random(1)
    words = " ".join(card.scenario for card in builtin("everyday").cards).split()

    def text(column, share):
        length = max(round(limits.CHARACTERS[column] * max(share, least)), 9)
        return " ".join(chance.choices(words, k=length))[:length]

    yield [*HEADER, "reps", "seated", "gentle"]
    for place, stack in enumerate(STACKS, 1):
        for card in range(6):
            share = (place / len(STACKS)) ** 2 * (1 - card / 12)
            scenario, serving = text("scenario", share), text("serving", share)
            for option in range(6 - card % 3):
                easier = [text("seated", share), text("gentle", share)]
                activity = [20, *easier] if stack == "Free Time" else []
                label = f"{option}{text('option', share)[1:]}"
                yield [
                    stack,
                    card,
                    scenario.upper() if card == 1 else scenario,
                    serving,
                    label,
                    1000 + option,
                    *activity,
                ]
    yield HABIT_ROWS[0]
    for place, (colour, number, *_) in enumerate(HABIT_ROWS[1:], 1):
        yield [
            colour,
            number,
            text("action", (place / 26) ** 2),
            text("description", (place / 26) ** 2),
        ]


def as_text(rows, delimiter=",", newline="\n", **dialect):
    output = io.StringIO()
    csv.writer(output, delimiter=delimiter, lineterminator=newline, **dialect).writerows(rows)
    return output.getvalue()


def as_workbook(*sheets, merge=(), hidden=()):
    """An xlsx file whose sheets are named 1, 2 and so on; `merge` applies to the last."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(str(number))
        sheet.sheet_state = "hidden" if number in hidden else "visible"
        for row in rows:
            sheet.append([None if cell == "" else cell for cell in row])
    for cells in merge:
        sheet.merge_cells(cells)
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()


def changed(rows, **cells):
    """A copy with other contents in some cells, named as in a spreadsheet: `F2="350 kcal"`."""
    rows = [list(row) for row in rows]
    for name, text in cells.items():
        row, column = rows[int(name[1:]) - 1], ord(name[0]) - ord("A")
        row.extend([""] * (column + 1 - len(row)))
        row[column] = text
    return rows


def many_cards(count):
    """The rows of a pack of any size, with four options to a card."""
    yield HEADER
    for card in range(count):
        scenario = f"It is day {card}, the fridge is humming, and lunch will not make itself."
        for option in range(4):
            yield ["Lunch", card, scenario, "12 oz (340 g)", f"Dish {option}", 400 + 90 * option]


def many_foods(count):
    """A laboratory's table of two dozen columns, in which one figure in fifty is a trace."""
    chance = random.Random(0)
    rows = [["Code", "Group", "Food", "Portion (g)", "kcal/100 g"]]
    rows[0] += [f"Mineral {number} (mg)" for number in range(19)]
    for code in range(count):
        grams, calories = chance.choice([30, 100, 120, 250]), chance.randrange(600)
        food = [code, f"Group {code % 25}", f"Food {code}", grams, calories if code % 50 else "Tr"]
        rows.append(food + [round(chance.expovariate(0.1), 2) for _ in range(19)])
    return rows
