"""Who is at the table."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from wellplayed_engine.errors import BadName

MAX_NAME_LENGTH = 24
MAX_MEMBERS = 40

Level = Literal[0, 1, 2, 3]


@dataclass(frozen=True)
class Seat:
    """A person, a team (which has `members`) or a computer player."""

    name: str
    computer: bool = False
    level: Level = 2
    """How well or how fast the computer plays this seat. Level 0 guesses blindly."""
    members: tuple[str, ...] = ()


def clean_name(typed: str, taken: Iterable[str] = ()) -> str:
    """The name with its spacing tidied, or the reason that it cannot be used."""
    name = " ".join(typed.split())
    if len(name) > MAX_NAME_LENGTH:
        raise BadName(f"A name can have {MAX_NAME_LENGTH} characters; this one has {len(name)}.")
    categories = {unicodedata.category(character) for character in name}
    if categories <= {"Cf", "Zs"}:
        raise BadName("Every player needs a name.")
    if categories & {"Cc", "Cs"}:
        raise BadName("That name has a character that cannot be shown.")
    if _folded(name) in map(_folded, taken):
        raise BadName(f"Two players are called {name}. Give each a name of their own.")
    return name


def same_name(one: str, other: str) -> bool:
    return _folded(one) == _folded(other)


def check_names(seats: tuple[Seat, ...]) -> None:
    _check_distinct([seat.name for seat in seats])
    for seat in seats:
        if len(seat.members) > MAX_MEMBERS:
            raise BadName(f"A team can have {MAX_MEMBERS} members.")
        _check_distinct(list(seat.members))


def _check_distinct(names: list[str]) -> None:
    for place, name in enumerate(names):
        clean_name(name, names[:place])


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()
