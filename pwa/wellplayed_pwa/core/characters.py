"""The computer players: a face for each name, and what it says of how things went."""

import tomllib
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import resources

from wellplayed_engine import Seat


@dataclass(frozen=True)
class Character:
    face: str
    lines: Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class Remark:
    name: str
    face: str
    line: str


@cache
def characters() -> dict[str, Character]:
    text = resources.files(__package__).joinpath("characters.toml").read_text("utf-8")
    return {name: Character(each.pop("face"), each) for name, each in tomllib.loads(text).items()}


def character_of(seat: Seat) -> Character:
    """Any other name gets one of the same cast, and always the same one."""
    cast = list(characters().values())
    return characters().get(seat.name) or cast[zlib.crc32(seat.name.encode()) % len(cast)]


def remark_on_turn(seats: Sequence[Seat], did_well: Mapping[int, bool], turn: int) -> Remark | None:
    """A computer speaks of its own turn if it had one, and otherwise of a person's."""
    computers = [number for number, seat in enumerate(seats) if seat.computer]
    if not (computers and did_well):
        return None
    if own := [number for number in computers if number in did_well]:
        speaker = own[turn % len(own)]
        return _remark(seats[speaker], "got_it" if did_well[speaker] else "missed", turn)
    moment = "you_got_it" if any(did_well.values()) else "you_missed"
    return _remark(seats[computers[turn % len(computers)]], moment, turn)


def remark_on_ending(
    seats: Sequence[Seat], winners: Sequence[int], people: Sequence[int]
) -> Remark | None:
    """A computer that took over from one of the `people` does not speak under their name."""
    computers = [at for at, seat in enumerate(seats) if seat.computer and at not in people]
    speaker = next((number for number in [*winners, *computers] if number in computers), None)
    if speaker is None:
        return None
    return _remark(seats[speaker], "won" if speaker in winners else "lost", 0)


def _remark(seat: Seat, moment: str, turn: int) -> Remark:
    character = character_of(seat)
    lines = character.lines[moment]
    # A seat's turns come at even steps, which a plain remainder would match with the same line.
    return Remark(seat.name, character.face, lines[zlib.crc32(b"%d" % turn) % 251 % len(lines)])
