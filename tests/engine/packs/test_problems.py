"""Whatever is wrong or doubtful is told by row and column, in words."""

import datetime

import pytest

from tests.helpers.spreadsheets import (
    CARD_PACK,
    CARD_ROWS,
    HABIT_ROWS,
    as_text,
    as_workbook,
    changed,
)
from wellplayed_engine.packs import PackError, read_pack


def cards(**cells):
    return as_text(changed(CARD_ROWS, **cells))


def habits(**cells):
    return as_text(changed(HABIT_ROWS, **cells))


def problems(file):
    with pytest.raises(PackError) as refused:
        read_pack(file, "Mine")
    return [str(problem) for problem in refused.value.problems]


def test_every_problem_is_told_at_once_in_the_order_of_the_file():
    rows = changed(CARD_ROWS, F2="lots", E3="crêpes", D5="1 lb", F5="-780", F7="")
    assert problems(as_text([["Title"], [], *rows])) == [
        "Row 4, column F (calories): “lots” is not a number. Give one figure, such as 120.",
        "Row 5, column E (option): The card already has the option “crêpes”.",
        "Row 7, column D (serving): This differs: row 6 gives this card the serving "
        "“16 oz (450 g)”. All of a card's options are the same serving.",
        "Row 7, column F (calories): Only Free Time subtracts calories. Take out the minus sign.",
        "Row 9, column F (calories): The calories are missing. Type 0 if there are none.",
    ]


SEVEN = [["Snack", "9", "Peckish.", "1 oz", f"Nut {number}", "99"] for number in range(7)]
ONE_PROBLEM = [
    (cards(A1="notes"), "Row 1: The header has no “stack” column."),
    (cards(F1="notes"), "Which column holds the calories?"),
    (cards(F1="Energy"), "Is column F (“Energy”) in calories or in kilojoules?"),
    (cards(G1="why", G2="Because. " * 40), "Row 2, column G (why): This has 359 characters"),
    (
        cards(C2="Line\n" * 9, C3=""),
        "Row 2, column C (scenario): This has 9 lines, and the limit is",
    ),
    (
        cards(G1="tags", G6="/".join("abcdefghijklmnopqrst") + "/nuts"),
        "Row 6, column G (tags): An op",
    ),
    (
        cards(G1="tags", G2="x" * 41),
        "Row 2, column G (tags): An option can have up to 20 different",
    ),
    (cards(A2="Brunch", A3=""), "Row 2, column A (stack): “Brunch” is not a stack. Use Breakfast"),
    (cards(A6="Fun"), "Row 6, column A (stack): “Fun” is not a stack."),
    (cards(A2="", A3=""), "Row 2, column A (stack): The first card needs a stack"),
    (cards(C4="", C5=""), "Row 4, column C (scenario): The scenario is missing."),
    (cards(C3="Another."), "Row 3, column C (scenario): This differs: row 2"),
    (cards(E3=""), "Row 3, column E (option): The option is missing."),
    (cards(E3="x" * 201), "Row 3, column E (option): This has 201 characters"),
    (cards(E3="#REF!"), "Row 3, column E (option): The formula here gave the error #REF!."),
    (cards(F3="1000000"), "Row 3, column F (calories): The calories can be 999,999 at most."),
    (cards(G1="reps", G2="10"), "Row 2, column G (reps): Only a Free Time activity has reps."),
    (cards(G1="reps", G6="2.5"), "Row 6, column G (reps): “2.5” is not a count."),
    (cards(G1="seconds", G6="9999"), "Row 6, column G (seconds): The seconds should be from 1"),
    (cards(G1="seconds", G6="3 laps"), "Row 6, column G (seconds): “3 laps” is not a time."),
    (as_text(CARD_ROWS[:-1]), "Row 6, column E (option): A card needs 2 to 6 options; card “1”"),
    (as_text(CARD_ROWS + SEVEN), "Row 14, column E (option): A card needs 2 to 6 options"),
    (cards() + "Snack,2,Peckish.", "Row 8, column E (option): This row has no option"),
    (cards() + ",,,,Nap", "Row 8, column F (calories): The calories are missing."),
    (cards() + ",,,,Run,1,200", "Row 8: The row's cells do not line up"),
    (cards() + ",,,,Run, fast,90", "Row 8: The row's cells do not line up with"),
    (cards() + ',,,,"Run,90', 'Row 8, column E: “"Run” opens a quotation mark'),
    (habits(A2="green"), "Row 2, column A (colour): “green” is not a colour."),
    (habits(B3="14"), "Row 3, column B (number): “14” is not a card's number."),
    (habits(B3=""), "Row 3, column B (number): The number is missing."),
    (habits(D3=""), "Row 3, column D (description): The description is missing."),
    (habits() + "red,K,Again,Twice.", "Row 28, column B (number): Row 27 is red 13 already."),
    (as_text(HABIT_ROWS[:-1]), "A habit pack has 13 black and 13 red habits. This one lacks red"),
    (as_text(CARD_ROWS[:1]), "There is a header, but no cards or habits under it."),
    ("Dear Sam\nSee you at nine", "No table was found. A list of foods needs a column of names"),
    (b"", "There is nothing to read"),
    (b"%PDF-1.7", "This is a PDF."),
    (b"\xd0\xcf\x11\xe0\xa1\xb1", "This is an old Excel file"),
    (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "This is a picture."),
    (bytes(range(256)), "The file is not text"),
    (cards().encode("utf-16")[:-1], "The file is not text"),
    (as_workbook(CARD_ROWS)[:-200], "The workbook is damaged."),
    (as_workbook(changed(CARD_ROWS, G1="say", G2="=A1")), "Row 2, column G: This formula has no"),
    (as_workbook(HABIT_ROWS, changed(CARD_ROWS, F2="?")), "Sheet “2”, row 2, column F (calories)"),
]


@pytest.mark.parametrize(("file", "start"), ONE_PROBLEM, ids=[start for _, start in ONE_PROBLEM])
def test_one_fault_gets_one_message(file, start):
    (problem,) = problems(file)
    assert problem.startswith(start)


RIGHT_NOW = {"G1": "seconds", "H1": "seated", "I1": "gentle", "F6": "9", "H6": "Sit", "I6": "Slow"}
ONE_WARNING = [
    (cards(F3="522"), "Row 2, column F (calories): All of this card's options are equal"),
    (cards(F4="3500"), "Row 4, column F (calories): 3,500 calories is implausible: it is very hi"),
    (cards(F4="4"), "Row 4, column F (calories): 4 calories is implausible: it is very low"),
    (cards(F2="2200"), "Row 2, column F (calories): 2,200 calories is implausible: it is more"),
    (cards(**RIGHT_NOW | {"G6": "60", "F6": "80"}), "Row 6, column F (calories): 80 calories is"),
    (cards(**RIGHT_NOW, G6="600"), "Row 6, column G (seconds): A right-now activity should last"),
    (cards(**RIGHT_NOW | {"G6": "60", "I6": ""}), "Row 6, column I (gentle): Give this activity"),
    (cards(D2="", D3=""), "Row 2, column D (serving): The card has no serving"),
    (
        cards(**RIGHT_NOW, G6="60", J1="reps", J6="9"),
        "Row 6, column J (reps): An activity is timed",
    ),
    (cards(G1="Notes", G2="Check"), "Column G (Notes): This column is not used"),
    (cards(G1="", G3="Check"), "Column G: This column is not used"),
    (cards() + "Total,,,,,2772", "Row 8: “Total” looks like a note"),
    (cards() + "\nFigures from the label", "Row 9: “Figures from the label” looks like a note"),
    (
        as_workbook(changed(CARD_ROWS, D2=datetime.date(2026, 1, 2), D3="")),
        "Row 2, column D (serving): The spreadsheet may have made a date",
    ),
]


@pytest.mark.parametrize(("file", "start"), ONE_WARNING, ids=[start for _, start in ONE_WARNING])
def test_what_is_only_doubtful_is_read_with_a_warning(file, start):
    pack, (warning,) = read_pack(file, "Mine")
    assert pack.cards
    assert str(warning).startswith(start)


def test_a_columns_own_name_outranks_a_synonym():
    pack, warnings = read_pack(cards(G1="Description", G2="For my own use"), "Mine")
    assert (pack, len(warnings)) == (CARD_PACK, 1)
