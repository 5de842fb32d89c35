"""What can happen in a class."""

from typing import Annotated

from wellplayed_engine.dice import Dice
from wellplayed_engine.game import Event
from wellplayed_engine.game import Won as Won
from wellplayed_engine.serialization import added_later
from wellplayed_engine.targets import Target
from wellplayed_engine.workout.exercises import Version
from wellplayed_engine.workout.plan import Interval

EXTRA_SECONDS = range(1, 301)


class ClassBegan(Event):
    intervals: tuple[Interval, ...]
    hands: tuple[tuple[Target, ...], ...]
    """By seat, the cards to move, in the order that they are aimed at. None, without the dice."""


class IntervalEnded(Event):
    """Before its time, it was skipped. After it, the next began on time all the same."""


class WentBack(Event):
    pass


class Extended(Event):
    seconds: Annotated[int, EXTRA_SECONDS] = added_later(15)
    overtakes = False


class VersionChosen(Event):
    chosen: Version
    overtakes = False


class Rewarded(Event):
    seat: int
    overtakes = False


class Volleyed(Event):
    seat: int
    rolls: tuple[Dice, ...]
    overtakes = False


class ClassEnded(Event):
    """`Won` follows only if the dice have moved a card."""
