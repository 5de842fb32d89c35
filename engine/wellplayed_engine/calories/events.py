"""What can happen in Caloric Consequences."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar, Self

from wellplayed_engine.calories.board import BOARD, Space
from wellplayed_engine.calories.state import Method, Throw, Version
from wellplayed_engine.cards import DrawnCard, Figure
from wellplayed_engine.chance import Face
from wellplayed_engine.game import Event
from wellplayed_engine.game import Won as Won
from wellplayed_engine.packs.model import Pack


@dataclass(frozen=True)
class Threw(Event):
    """A die rolled to see who starts, or to settle a tie."""

    seat: int
    die: Face
    real: bool = False

    @property
    def undoable(self) -> bool:
        return self.real


@dataclass(frozen=True)
class Narrowed(Event):
    """A round of a contest is over, and these seats are left."""

    throws: tuple[Throw, ...]
    seats: tuple[int, ...]


@dataclass(frozen=True)
class TurnBegan(Event):
    seat: int


@dataclass(frozen=True)
class Moved(Event):
    seat: int
    die: Face
    start: Space
    end: Annotated[int, range(1, len(BOARD))]
    lap: Annotated[int, range(1, 8)]
    real: bool = False

    @property
    def undoable(self) -> bool:
        return self.real


@dataclass(frozen=True)
class BonusEarned(Event):
    seat: int
    calories: int


@dataclass(frozen=True)
class CardDrawn(Event):
    seat: int
    card: DrawnCard

    def comes_from(self, pack: Pack) -> bool:
        return self.card.comes_from(pack)


@dataclass(frozen=True)
class Chose(Event):
    seat: int
    option: int


@dataclass(frozen=True)
class Cancelled(Event):
    seat: int


@dataclass(frozen=True)
class Revealed(Event):
    final: ClassVar[bool] = True
    seat: int
    option: int
    figures: tuple[Figure, ...]


@dataclass(frozen=True)
class ActivityBegan(Event):
    seat: int
    variant: Version


@dataclass(frozen=True)
class TimeUp(Event):
    seat: int


@dataclass(frozen=True)
class ActivityDone(Event):
    seat: int


@dataclass(frozen=True)
class Tied(Event):
    seats: tuple[int, ...]


@dataclass(frozen=True)
class TiebreakChosen(Event):
    # Otherwise a loser could undo a real die and try their luck with the straws.
    final: ClassVar[bool] = True
    method: Method


@dataclass(frozen=True)
class Picked(Event):
    """A rock-paper-scissors pick: the only secret in a log."""

    seat: int
    pick: str | None

    def masked(self, seats: Iterable[int]) -> Self:
        return self if self.seat in seats else replace(self, pick=None)


@dataclass(frozen=True)
class Judged(Event):
    """The table says who is left after a contest that the app cannot see."""

    seats: tuple[int, ...]
    undoable = True
