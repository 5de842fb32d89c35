"""What can happen in Six Cards."""

from dataclasses import dataclass

from wellplayed_engine.cards import DrawnCard, Figure
from wellplayed_engine.game import Event
from wellplayed_engine.game import Won as Won
from wellplayed_engine.serialization import added_later
from wellplayed_engine.six.nutrients import Nutrient


@dataclass(frozen=True)
class Aim:
    """The figure to get closest to, and the same question for when no figure may be shown."""

    calories: int
    rank: int
    """The closest option's place from the lightest, which is 1."""


class CardDrawn(Event):
    card: DrawnCard
    aim: Aim | None = None
    nutrient: Nutrient | None = added_later(None)
    """With neither, the card asks for the fewest calories."""


class Chose(Event):
    overtakes = False
    seat: int
    option: int | None
    secret = "option"


class Cancelled(Event):
    overtakes = False
    seat: int


class Revealed(Event):
    choices: tuple[int | None, ...]
    """By seat, the computer players' too. None is no answer."""
    figures: tuple[Figure, ...]
    grams: tuple[float, ...] = added_later(())
    """Of the nutrient that was asked about."""
