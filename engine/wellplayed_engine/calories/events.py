"""What can happen in Caloric Consequences."""

from dataclasses import dataclass
from typing import Annotated, Literal

from wellplayed_engine.calories.board import BOARD, Space
from wellplayed_engine.cards import DrawnCard, Figure
from wellplayed_engine.chance import Face
from wellplayed_engine.game import Event
from wellplayed_engine.game import Won as Won

Version = Literal["standard", "seated", "gentle"]
Method = Literal[
    "coin",
    "die",
    "push-ups",
    "arm wrestling",
    "rock-paper-scissors",
    "thumb war",
    "straws",
    "staring",
]


@dataclass(frozen=True)
class Throw:
    """What one seat got in a contest: a die's number, a side of the coin, a straw, a pick."""

    seat: int
    value: int | str | None
    """None for a pick that is hidden from this reader."""


class Threw(Event):
    """A die rolled to see who starts, or to settle a tie."""

    seat: int
    die: Face
    real: bool = False


class Narrowed(Event):
    """A round of a contest is over, and these seats are left."""

    throws: tuple[Throw, ...]
    seats: tuple[int, ...]


class TurnBegan(Event):
    seat: int


class Moved(Event):
    seat: int
    die: Face
    start: Space
    end: Annotated[int, range(1, len(BOARD))]
    lap: Annotated[int, range(1, 8)]
    real: bool = False


class BonusEarned(Event):
    seat: int
    calories: int


class CardDrawn(Event):
    seat: int
    card: DrawnCard


class Chose(Event):
    seat: int
    option: int


class Cancelled(Event):
    seat: int


class Revealed(Event):
    final = True
    seat: int
    option: int
    figures: tuple[Figure, ...]


class ActivityBegan(Event):
    seat: int
    variant: Version


class TimeUp(Event):
    seat: int


class ActivityDone(Event):
    seat: int


class Tied(Event):
    seats: tuple[int, ...]


class TiebreakChosen(Event):
    # Otherwise a loser could undo a real die and try their luck with the straws.
    final = True
    method: Method


class Picked(Event):
    """A rock-paper-scissors pick: the only secret in a log."""

    seat: int
    pick: str | None
    secret = "pick"


class Judged(Event):
    """The table says who is left after a contest that the app cannot see."""

    seats: tuple[int, ...]
    undoable = True
