"""A pack as CSV, which a spreadsheet shows as text and the reader takes back unchanged."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, fields
from itertools import compress

from wellplayed_engine.packs.model import DIETS, NUTRIENTS, Card, Habit, Option, Pack
from wellplayed_engine.packs.text import escape, tidy_lines

CARD_COLUMNS = ("stack", "card", "scenario", "serving", "picture", "why")
OPTION_COLUMNS = (
    *("option", "calories", "seconds", "reps", "seated", "gentle", "say", "tags", "source"),
    *DIETS,
    *NUTRIENTS,
)
_VERDICTS = {True: "yes", False: "no", None: "?"}
_ONLY_IF_USED = ("picture", "why", *DIETS, *NUTRIENTS)

Cells = Sequence[str | float | None]


def to_csv(pack: Pack) -> str:
    """The cards, then the habits, each under its own header."""
    return as_csv(_rows(pack))


def as_csv(rows: Iterable[Cells]) -> str:
    output = io.StringIO()
    csv.writer(output).writerows(
        [escape(tidy_lines(cell)) if isinstance(cell, str) else cell for cell in row]
        for row in rows
    )
    return output.getvalue()


def card_cells(card: Card) -> Sequence[str]:
    return card.stack, card.id, card.scenario, card.serving, card.picture, card.why


def option_cells(option: Option) -> Cells:
    return (
        # Free Time subtracts whatever its sign, and a minus would start a formula.
        *(option.text, abs(option.calories)),
        *(option.seconds, option.reps, option.seated, option.gentle),
        *("/".join(option.say), "/".join(option.tags), option.source),
        *(_VERDICTS[option.verdict(diet)] if option.diets else "" for diet in DIETS),
        *(astuple(option.make_up) if option.make_up else [""] * len(NUTRIENTS)),
    )


def _rows(pack: Pack) -> Iterator[Cells]:
    rows = [
        (*card_cells(card), *option_cells(each)) for card in pack.cards for each in card.options
    ]
    header = CARD_COLUMNS + OPTION_COLUMNS
    kept = [
        name not in _ONLY_IF_USED or any(row[at] for row in rows) for at, name in enumerate(header)
    ]
    if rows:
        yield from (list(compress(row, kept)) for row in (header, *rows))
    if pack.habits:
        yield [field.name for field in fields(Habit)]
    yield from map(astuple, pack.habits)
