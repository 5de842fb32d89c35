"""Whatever goes in, the reader refuses it in words or gives a pack that survives a round trip."""

import io
import random
import zipfile
from collections import Counter
from dataclasses import fields

import pytest

from tests.helpers.food_tables import TABLES
from tests.helpers.spreadsheets import CARD_ROWS, HABIT_ROWS, MENU, as_text, as_workbook
from wellplayed_engine.packs import Hints, PackError, Question, pack_from_data, read_pack, to_csv
from wellplayed_engine.packs.shipped import starting_point
from wellplayed_engine.serialization import to_data

SCRAPS = [
    *",;\t|\"'\n\r =+-@#/().:0159eJ\0\xa0é李😀²٣\u0301\u2028\ufeff",
    *('""', "1,200", "1e99", "9" * 400, " kJ", "n/a", "#REF!", "Total", "Free Time", "red"),
    *("calories", "scenario", "colour,number,action,description\n", "\x1b[0m"),
    *("yes", "no", "vegan ", "ham", " per 100 ml", " · ", "*", "1.234", "and ", "Large "),
]
XML_SCRAPS = [*'<>/"019AZ:', "<row/>", "<c/>", ' t="b"', ' t="s"', ' t="d"', "1e999", "_xD800_"]
TEXTS = [
    as_text(CARD_ROWS, ";"),
    as_text(HABIT_ROWS, "\t"),
    to_csv(starting_point("card-template")),
]
TEXTS += [as_text(MENU), *(text for text, _, _ in TABLES.values())]
HEADINGS = [
    *("Food", "Activity", "Category", "Serving (g)", "Amount", "Unit", "Grams", "Water", "Tags"),
    *("kcal/100 g", "Energy", "kJ per oz", "MET", "Cal/kg/h", "155 lb", "kcal per 0 g", ""),
    *("Vegetarian", "Contains pork", "Alcohol", "Description", "Serving", "Duration", "Diet"),
]
BOOK = as_workbook(CARD_ROWS, merge=["C2:C3"])


def mutated(text, scraps, chance):
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(text))
        text = text[:at] + chance.choice(scraps) + text[at + chance.choice([0, 0, 1, 4, 30]) :]
    return text


def damaged_text(chance):
    text = mutated(chance.choice(TEXTS), SCRAPS, chance)
    return chance.choice([text, text.encode(), text.encode("utf-16")])


def damaged_bytes(chance):
    data = chance.choice(TEXTS).encode(chance.choice(["utf-8", "utf-16"]))
    return mutated(data, [bytes([byte]) for byte in range(256)], chance)


def damaged_cells(chance):
    rows = [list(row) for row in chance.choice([CARD_ROWS, HABIT_ROWS])]
    if len(rows[0]) == 6:
        rows = [[*row, "", "", ""] for row in rows]
        rows[0][6:] = chance.sample(
            ["seconds", "reps", "say", "tags", "source", "seated", "kJ", "no pork", "fat"], 3
        )
    for _ in range(chance.randint(1, 3)):
        row = chance.choice(rows)
        row[chance.randrange(len(row))] = "".join(chance.choices(SCRAPS, k=chance.randint(0, 3)))
    return as_text(rows, newline="\r\n")


def damaged_table(chance):
    rows = [list(row) for row in MENU]
    for _ in range(chance.randint(0, 2)):
        rows[0][chance.randrange(5)] = chance.choice(HEADINGS)
    for _ in range(chance.randint(0, 4)):
        column, text = chance.randrange(5), "".join(chance.choices(SCRAPS, k=chance.randint(0, 3)))
        for row in chance.choice([rows[1:], [chance.choice(rows)]]):
            row[column] = chance.choice([text, text + row[column], row[column] + text])
    return as_text(rows[: chance.choice([1, 2, 7, 7, 7])], chance.choice(",;\t"))


def damaged_workbook(chance):
    output = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(BOOK)) as original, zipfile.ZipFile(output, "w") as copy:
        victim = chance.choice([*original.namelist(), *["xl/worksheets/sheet1.xml"] * 9])
        for name in original.namelist():
            xml = original.read(name).decode()
            copy.writestr(name, mutated(xml, XML_SCRAPS, chance) if name == victim else xml)
    return output.getvalue()


def answered(file, chance):
    """Every answer settles its question, so they come to an end."""
    hints = Hints()
    for _ in fields(Hints):
        try:
            return read_pack(file, "Fuzz", hints).pack
        except Question as question:
            hints = question.answered(hints, chance.choice(question.answers))
    raise AssertionError(f"the questions go on after {hints}")


def outcome(file):
    try:
        pack = answered(file, random.Random(len(file)))
    except PackError as error:
        return "refused" if str(error).encode() else "refused without a word"
    assert pack_from_data(to_data(pack)) == pack
    assert read_pack(to_csv(pack), "Fuzz").pack == pack
    return "read"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("damage", "runs"),
    [
        (damaged_text, 1_000),
        (damaged_bytes, 500),
        (damaged_cells, 1_500),
        (damaged_workbook, 200),
        (damaged_table, 500),
    ],
)
def test_a_damaged_file_is_refused_or_read_soundly(damage, runs):
    outcomes = Counter(outcome(damage(random.Random(seed))) for seed in range(runs))
    assert outcomes.keys() == {"read", "refused"}
    assert min(outcomes.values()) > runs / 20
