"""Files as people really save them read like clean ones."""

import csv
import datetime
import io
import unicodedata

import openpyxl
import pytest

from tests.helpers.spreadsheets import (
    CAFE,
    CARD_PACK,
    CARD_ROWS,
    HABIT_ROWS,
    HEADER,
    as_text,
    as_workbook,
    changed,
)
from wellplayed_engine.packs import Hints, read_pack, to_csv
from wellplayed_engine.packs.shipped import starting_point

CLEAN = as_text(CARD_ROWS)
BODY = CARD_ROWS[1:]
SECOND_OPTIONS = (3, 5, 7)


def written_once(columns):
    blanks = {f"{column}{row}": "" for column in columns for row in SECOND_OPTIONS}
    return changed(CARD_ROWS, **blanks)


def under_headings(heading, blank):
    """Each card as a row of its own, then its options without the columns in `blank`."""
    rows = [HEADER]
    for pair in zip(BODY[::2], BODY[1::2], strict=True):
        rows.append(heading(pair[0]))
        rows += [["" if at in blank else cell for at, cell in enumerate(row)] for row in pair]
    return rows


LAYOUTS = {
    "clean": CARD_ROWS,
    "title rows": [["Clinic cards, spring"], ["Stack", "by Sam"], [], *CARD_ROWS],
    "empty rows": [HEADER, [], BODY[0], [""] * 6, [" "], *BODY[1:], [], [""] * 6],
    "empty columns": [["", *row[:2], "", *row[2:], "", ""] for row in CARD_ROWS],
    "columns reversed": [row[::-1] for row in CARD_ROWS],
    "headings in capitals": [[f" {name.upper()}: " for name in HEADER], *BODY],
    "synonyms": [["Deck", "Card ID", "Situation", "Serving size", "Choice", "kcal"], *BODY],
    "units in the heading": changed(CARD_ROWS, F1="Energy (kcal)", D1="Serving [US, metric]"),
    "units under the heading": [HEADER, ["", "-", "", "", "", "kcal"], *BODY],
    "header repeated": [*CARD_ROWS[:3], HEADER, *CARD_ROWS[3:]],
    "no card column": [[row[0], *row[2:]] for row in CARD_ROWS],
    "scenario written once": written_once("C"),
    "card written once": written_once("ABCD"),
    "scenario on the last option": changed(CARD_ROWS, C2=""),
    "card on a row above": under_headings(lambda row: row[:4], blank=range(4)),
    "scenario on a row above": under_headings(lambda row: ["", "", row[2]], blank=[2]),
    "scenario across a row above": under_headings(lambda row: [row[2]], blank=[2]),
    "stack on a row above": under_headings(lambda row: [row[0].upper()], blank=[0]),
    "rows out of order": [HEADER, *BODY[::2], *BODY[1::2]],
    "stacks spelt freely": changed(CARD_ROWS, A2="breakfast.", A4="ＤＩＮＮＥＲ", A6="free-time"),
    "ids formatted as numbers": changed(CARD_ROWS, B2="1.0", B4="1.0E+00", B6="1,00"),
    "repeats in another case": changed(CARD_ROWS, C3=CAFE.upper()),
    "repeats autocorrected": changed(CARD_ROWS, C5='A "small" feast; for €9.'),
    "untidy text": changed(CARD_ROWS, C2=" The café\xa0opens\tlate,  again.\u200b"),
    "accents apart": [[unicodedata.normalize("NFD", cell) for cell in row] for row in CARD_ROWS],
    "placeholders": changed(CARD_ROWS, G1="seconds", H1="tags", G2="n/a", G3="0", H2="-"),
    "a comment": [*CARD_ROWS[:3], ["# evening"], *CARD_ROWS[3:]],
}
SAVERS = {
    "commas": as_text,
    "semicolons": lambda rows: as_text(rows, ";", "\r\n").encode(),
    "tabs": lambda rows: as_text(rows, "\t"),
    "xlsx": as_workbook,
}


@pytest.mark.parametrize("saver", SAVERS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_layout_in_any_format_reads_like_the_clean_file(layout, saver):
    assert read_pack(SAVERS[saver](LAYOUTS[layout]), "Mine") == (CARD_PACK, ())


FILES = {
    **{
        encoding: CLEAN.encode(encoding)
        for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
    },
    "old Mac line endings": as_text(CARD_ROWS, newline="\r"),
    "doubled line endings": as_text(CARD_ROWS, newline="\r\r\n"),
    "no last line ending": CLEAN.rstrip(),
    "all quoted": as_text(CARD_ROWS, quoting=csv.QUOTE_ALL),
    "spaces round quotes": as_text(CARD_ROWS, quoting=csv.QUOTE_ALL).replace('","', '" , "'),
    "a line naming the separator": "sep=;\n" + as_text(CARD_ROWS, ";"),
    "pasted, with bare quotes": "\n".join("\t".join(row) for row in CARD_ROWS),
    "a Markdown table": "\n".join(f"| {' | '.join(row)} |" for row in [HEADER, ["---"] * 6, *BODY]),
    "padded with NUL": CLEAN.replace("Ribs", "Ribs\0").encode(),
    "terminal colours": CLEAN.replace("Ribs", "\x1b[32mRibs\x1b[0m"),
}


@pytest.mark.parametrize("form", FILES)
def test_any_encoding_and_quoting_reads_like_the_clean_file(form):
    assert read_pack(FILES[form], "Mine") == (CARD_PACK, ())


def test_a_pasted_cell_keeps_the_quotation_marks_it_starts_with():
    pasted = "\n".join("\t".join(row) for row in changed(CARD_ROWS, E2='"Lite" crêpes'))
    assert read_pack(pasted, "Mine").pack.cards[0].options[0].text == '"Lite" crêpes'


def test_a_merged_cell_counts_for_every_row_that_it_spans_and_no_more():
    rows = changed(written_once("ABCD"), G1="tags", G2="meat", D4="", D5="")
    book = as_workbook(rows, merge=["A2:A3", "C2:C3", "D2:D5", "G2:G4"])
    breakfast, dinner, _ = read_pack(book, "Mine").pack.cards
    assert dinner.serving == breakfast.serving
    tags = [option.tags for option in breakfast.options + dinner.options]
    assert tags == [("meat",), ("meat",), ("meat",), ()]


def test_every_visible_sheet_with_a_header_is_read():
    book = as_workbook(
        [["How to fill this in"], ["Stacks", "Any of nine"]],
        CARD_ROWS,
        HABIT_ROWS,
        CARD_ROWS,
        hidden=[4],
    )
    pack, warnings = read_pack(book, "Mine")
    assert (pack.cards, len(pack.habits)) == (CARD_PACK.cards, 26)
    assert [str(warning) for warning in warnings] == [
        "Sheet “1”, row 2: This is left out. If it is a table, import it by itself."
    ]


def test_habits_read_in_any_order_with_names_for_numbers_and_the_colour_written_once():
    faces = {"A2": "♠", "B2": "Ace", "B3": "two", "B4": "3.0", "B5": "4E+00", "B6": "５"}
    faces |= {"B12": "J", "B13": "Queen", "B14": "k", "A15": "Negative", "A16": "", "A17": ""}
    rows = changed(HABIT_ROWS, A1="Color", B1="#", C1="Habit", **faces)
    reds_first = [rows[0], *rows[14:], *rows[1:14]]
    clean = read_pack(as_text(HABIT_ROWS), "Mine")
    assert read_pack(as_text(reds_first), "Mine") == clean
    assert clean.pack.habit("red", 12).action == "Do red thing 12"


def test_a_right_now_option_keeps_all_its_columns():
    extras = {
        "G1": "seconds",
        "H1": "reps",
        "I1": "seated",
        "J1": "gentle",
        "K1": "say",
        "L1": "tags",
    }
    rows = changed(CARD_ROWS, **extras, G6="1:30", H6="20x", I6="Sit", J6="Slow", K6="sweep / yard")
    cards = read_pack(as_text(changed(rows, L4="Bacon, beef & pork")), "Mine").pack.cards
    sweep = cards[2].options[0]
    assert (sweep.seconds, sweep.reps, sweep.seated, sweep.gentle) == (90, 20, "Sit", "Slow")
    assert (sweep.say, cards[1].options[0].tags) == (("sweep", "yard"), ("pork", "meat"))


@pytest.mark.parametrize(
    ("given", "name"), [("  Zoë's\ncards ", "Zoë's cards"), ("", "My pack"), ("x" * 99, "x" * 80)]
)
def test_any_name_is_made_usable(given, name):
    assert read_pack(CLEAN, given).pack.name == name


def test_a_name_that_is_cut_is_said_to_be():
    assert "cut to 80" in str(read_pack(CLEAN, "x" * 81).warnings[0])


@pytest.mark.parametrize("food", ["Щи", "ご飯", "饺子", "김치", "½ µg °C", "Żurek"])
def test_utf_8_is_never_taken_for_anything_else(food):
    rows = [HEADER, *(["Lunch", 1, "", "", food * times, times] for times in (1, 2, 3))]
    file = as_text(changed(rows, C2="?")).encode()
    assert read_pack(file, "Mine").pack.cards[0].options[0].text == food


def test_a_named_encoding_is_used():
    file = as_text(changed(CARD_ROWS, E2="Żurek", E3="Gołąbki")).encode("cp1250")
    pack, warnings = read_pack(file, "Mine", Hints(encoding="cp1250"))
    assert ([option.text for option in pack.cards[0].options], warnings) == (
        ["Żurek", "Gołąbki"],
        (),
    )


def test_a_scenario_keeps_its_line_breaks_on_the_card_and_in_an_export():
    menu = "Specials:\n1. Fish\n2. Salad"
    pack = read_pack(as_text(changed(CARD_ROWS, C2=menu, C3=menu, E2="Lite\nsalad")), "Mine").pack
    assert (pack.cards[0].scenario, pack.cards[0].options[0].text) == (menu, "Lite salad")
    assert read_pack(to_csv(pack), "Mine").pack == pack


def test_a_cell_that_shows_a_time_is_read_as_it_shows():
    book = openpyxl.load_workbook(io.BytesIO(as_workbook(changed(CARD_ROWS, G1="seconds"))))
    book.active["G6"], book.active["G6"].number_format = datetime.time(1, 30), "h:mm"
    book.save(file := io.BytesIO())
    assert read_pack(file.getvalue(), "Mine").pack.cards[2].options[0].seconds == 90


def test_a_fact_is_not_lent_to_a_habit_that_is_written_over_its_own():
    ours = starting_point("habit-template")
    pack, (warning,) = read_pack(to_csv(ours).replace(ours.habits[0].action, "Floss", 1), "Mine")
    assert (pack.habits[0].action, pack.habits[0].fact, pack.habits[0].source) == ("Floss", "", "")
    assert "so it is left out with its source" in str(warning)
