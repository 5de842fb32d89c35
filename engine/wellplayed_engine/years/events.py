"""The playing cards of Healthy Years, and what can happen."""

from dataclasses import dataclass

from wellplayed_engine.dice import Dice
from wellplayed_engine.game import Event
from wellplayed_engine.game import Won as Won
from wellplayed_engine.packs.model import Activity, Colour
from wellplayed_engine.targets import Number, Suit, Target, still_to_move

COLOUR_OF: dict[Suit, Colour] = {
    "spades": "black",
    "clubs": "black",
    "hearts": "red",
    "diamonds": "red",
}


@dataclass(frozen=True)
class PlayingCard:
    suit: Suit
    number: Number

    @property
    def target(self) -> Target:
        return Target(COLOUR_OF[self.suit], self.number)


@dataclass(frozen=True)
class Hand:
    """A deal: the cards kept, in rows, and the duplicates that went back."""

    cards: tuple[PlayingCard, ...] = ()
    returned: tuple[PlayingCard, ...] = ()

    @property
    def to_go(self) -> tuple[Target, ...]:
        return still_to_move({card.target for card in self.cards})


class Dealt(Event):
    hands: tuple[Hand, ...]


class SpeakerChanged(Event):
    seat: int


class TalkEnded(Event):
    pass


class Targeted(Event):
    seat: int
    target: Target
    by_hand: bool


class RollingBegan(Event):
    pass


class Beat(Event):
    """Auto dice: the rolls that follow were made together."""

    overtakes = False


class Rolled(Event):
    seat: int
    dice: Dice
    overtakes = False
    """Rolls never stop coming, and change no other command's meaning."""


class Called(Event):
    seat: int
    by_hand: bool


class CalledWrongly(Event):
    seat: int
    undoable = True


class Scored(Event):
    seat: int
    target: Target
    dice: Dice | None
    """None with real dice, which the app never sees."""


class Retracted(Event):
    """With real dice, a claim of this pause was a mistake, so its card goes back."""

    seat: int
    undoable = True


class ExerciseDrawn(Event):
    exercise: Activity


class DeadlineSet(Event):
    # Undo restores a whole state, which would quietly lift the limit again.
    final = True
    deadline: int


class Stopped(Event):
    """The game ends early: its time ran out, or the table said so."""

    by_hand: bool
