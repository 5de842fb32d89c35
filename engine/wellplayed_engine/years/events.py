"""What can happen in Healthy Years."""

from dataclasses import dataclass
from typing import ClassVar

from wellplayed_engine.activities import Activity
from wellplayed_engine.dice import Dice
from wellplayed_engine.game import Event
from wellplayed_engine.game import Won as Won
from wellplayed_engine.targets import Target
from wellplayed_engine.years.state import Hand


@dataclass(frozen=True)
class Dealt(Event):
    hands: tuple[Hand, ...]


@dataclass(frozen=True)
class SpeakerChanged(Event):
    seat: int


@dataclass(frozen=True)
class TalkEnded(Event):
    pass


@dataclass(frozen=True)
class Targeted(Event):
    seat: int
    target: Target
    by_hand: bool


@dataclass(frozen=True)
class RollingBegan(Event):
    pass


@dataclass(frozen=True)
class Beat(Event):
    """Auto dice: the rolls that follow were made together."""

    overtakes: ClassVar[bool] = False


@dataclass(frozen=True)
class Rolled(Event):
    seat: int
    dice: Dice
    overtakes: ClassVar[bool] = False
    """Rolls never stop coming, and change no other command's meaning."""


@dataclass(frozen=True)
class Called(Event):
    seat: int
    by_hand: bool


@dataclass(frozen=True)
class CalledWrongly(Event):
    seat: int
    undoable = True


@dataclass(frozen=True)
class Scored(Event):
    seat: int
    target: Target
    dice: Dice | None


@dataclass(frozen=True)
class Retracted(Event):
    """With real dice, a claim of this pause was a mistake, so its card goes back."""

    seat: int
    undoable = True


@dataclass(frozen=True)
class ExerciseDrawn(Event):
    exercise: Activity


@dataclass(frozen=True)
class DeadlineSet(Event):
    # Undo restores a whole state, which would quietly lift the limit again.
    final: ClassVar[bool] = True
    deadline: int


@dataclass(frozen=True)
class Stopped(Event):
    """The game ends early: its time ran out, or the table said so."""

    by_hand: bool
