"""Rows of habits: one for each of the 13 black and 13 red numbers."""

from dataclasses import replace

from wellplayed_engine.packs.checks import HABIT_TEXTS, habit_faults, missing_habits
from wellplayed_engine.packs.importer.numbers import whole_number
from wellplayed_engine.packs.importer.rows import Row
from wellplayed_engine.packs.model import COLOURS, NUMBERS, Colour, Habit
from wellplayed_engine.packs.problems import Report, Unreadable, quoted
from wellplayed_engine.packs.shipped import EDITION, builtin
from wellplayed_engine.packs.vocabulary import which
from wellplayed_engine.text import folded

_SUITS = {"♠": "black", "♣": "black", "♥": "red", "♦": "red"}


def read_habits(rows: list[Row], report: Report) -> tuple[Habit, ...]:
    found: dict[tuple[Colour, int], Habit] = {}
    row_of: dict[tuple[Colour, int], int] = {}
    colour: Colour | None = None
    all_placed = True
    for row in rows:
        # The colour may be written once, beside or above its thirteen.
        if "colour" in row.cells:
            colour = row.read("colour", _read_colour)
        elif row is rows[0]:
            row.problem("colour", "The first habit needs a colour: black or red.")
        if row.cells.keys() == {"colour"}:
            continue
        if "number" not in row.cells:
            row.problem("number", "The number is missing. Use 1 to 13.")
        number = row.read("number", _read_rank)
        habit = Habit(colour or "black", number or 1, *map(row.get, HABIT_TEXTS))
        habit = _without_borrowed_fact(habit, row)
        for fault in habit_faults(habit):
            row.problem(fault.column, fault.message)
        if not (colour and number):
            all_placed = False
        elif first := row_of.get((colour, number)):
            row.problem("number", f"Row {first} is {colour} {number} already.")
        else:
            found[colour, number], row_of[colour, number] = habit, row.line.number
    if rows and all_placed and (message := missing_habits(found)):
        report.problem(message)
    return tuple(found[key] for key in sorted(found))


def _read_colour(text: str) -> Colour:
    for colour in COLOURS:
        if colour in (_SUITS.get(text[0]), which(text, "colours")):
            return colour
    raise Unreadable("is not a colour. Use black for a good habit and red for a bad one.")


def _read_rank(text: str) -> int:
    if (rank := whole_number(which(text, "ranks") or text.lstrip("#")) or 0) in NUMBERS:
        return rank
    raise Unreadable("is not a card's number. Use 1 to 13, or Ace, Jack, Queen or King.")


def _without_borrowed_fact(habit: Habit, row: Row) -> Habit:
    """A study that we cite for one habit is no evidence for another that is written over it."""
    editions = (builtin("habits", edition) for edition in range(1, EDITION + 1))
    about = [ours.action for pack in editions for ours in pack.habits if ours.fact == habit.fact]
    if about and folded(habit.action) not in map(folded, about):
        whose = f"This fact is about {quoted(about[-1])}, so it is left out with its source."
        row.warn("fact", f"{whose} If it holds for this habit too, put it in your own words.")
        return replace(habit, fact="", source="")
    return habit
