"""The packs that come with the games, and the templates cut from them."""

import csv
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import Any

from wellplayed_engine.packs.model import FREE_TIME, Card, Habit, Option, Pack

BUILTIN = ("everyday", "habits")
TEMPLATES = ("card-template", "habit-template")
_DECK_FILES = (("everyday",), ("everyday", "everyday-2"), ("everyday-3",))
"""The files of each edition. Once released it never changes, since links deal from it."""
_HABIT_FILES = ("habits", "habits", "habits-3")
EDITION = len(_DECK_FILES)


def is_before_third_edition(pack: Pack) -> bool:
    return pack.digest.startswith(("e6cfbd97e3b5", "6daa1eca9ddd"))


def builtin(name: str, edition: int = EDITION) -> Pack:
    """One of the `BUILTIN` packs, as it is now or as it was in an earlier edition."""
    if name not in BUILTIN:
        raise LookupError(f"There is no built-in pack {name!r}. Try {' or '.join(BUILTIN)}.")
    if not 1 <= edition <= EDITION:
        raise LookupError(f"There is no edition {edition}. The newest is {EDITION}.")
    return _habits(_HABIT_FILES[edition - 1]) if name == "habits" else _deck(edition)


@cache
def _habits(file: str) -> Pack:
    rows = table(file)
    for row in rows:
        row["number"] = int(row["number"])
    return Pack("habits", habits=tuple(Habit(**row) for row in rows))


@cache
def _deck(edition: int) -> Pack:
    files = _DECK_FILES[edition - 1]
    return Pack("everyday", tuple(card for file in files for card in _cards(file)))


@cache
def _cards(file: str) -> list[Card]:
    return [_card(*rows) for _, rows in groupby(table(file), itemgetter("card"))]


def table(name: str) -> list[dict[str, Any]]:
    """A file that ships with the packs. It is tidy, so reading it needs no importer."""
    # Slow to import in a browser, and a resumed game brings its own pack.
    from importlib.resources import files

    file = files("wellplayed_engine.packs") / "builtin" / f"{name}.csv"
    return list(csv.DictReader(file.read_text("utf-8").splitlines()))


def _card(*rows: dict[str, str]) -> Card:
    first, options = rows[0], tuple(map(_option, rows))
    cells = first["stack"], first["card"], first["scenario"], first["serving"]
    return Card(*cells, options, why=first.get("why", ""))


def _option(row: dict[str, str]) -> Option:
    seconds, reps = (int(row[name]) if row[name] else None for name in ("seconds", "reps"))
    say, tags = (tuple(filter(None, row[name].split("/"))) for name in ("say", "tags"))
    easier = row["seated"], row["gentle"]
    calories = int(row["calories"])
    return Option(row["option"], calories, seconds, reps, *easier, say, tags, row["source"])


def starting_point(name: str) -> Pack:
    """A built-in pack, or a template: the least that shows how each column is filled in."""
    if name == "habit-template":
        habits = builtin("habits").habits
        bare = (Habit(one.colour, one.number, one.action, one.description) for one in habits[1:])
        return Pack(name, habits=(habits[0], *bare))
    if name == "card-template":
        stacks = builtin("everyday").stacks
        meal = next(iter(stacks["Lunch"].values()))
        short_break = next(
            card
            for card in stacks[FREE_TIME].values()
            if any(option.right_now for option in card.options)
        )
        return Pack(name, cards=(meal, short_break))
    return builtin(name)
