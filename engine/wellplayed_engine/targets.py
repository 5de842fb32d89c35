"""The 26 habits by colour and number, as a game's board and a real-life plan both have them."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Annotated, Literal

from wellplayed_engine.errors import BadSetup
from wellplayed_engine.packs.model import COLOURS, NUMBERS, Colour, Pack

Suit = Literal["spades", "clubs", "hearts", "diamonds"]
Number = Annotated[int, NUMBERS]


@dataclass(frozen=True, order=True)
class Target:
    """A black number to gain or a red one to lose. Commands spell it "black 4"."""

    colour: Colour
    number: Number

    @property
    def suit(self) -> Suit:
        """The suit that stands for its colour, where no card was dealt."""
        return "spades" if self.colour == "black" else "hearts"

    def __str__(self) -> str:
        return f"{self.colour} {self.number}"


TARGETS = {
    str(target): target
    for target in (Target(colour, number) for colour in COLOURS for number in NUMBERS)
}


def still_to_move(held: Collection[Target]) -> tuple[Target, ...]:
    """The missing blacks and the held reds, each from lowest to highest."""
    return tuple(
        target for target in TARGETS.values() if (target in held) == (target.colour == "red")
    )


def check_habits(pack: Pack) -> None:
    if {Target(habit.colour, habit.number) for habit in pack.habits} != set(TARGETS.values()):
        raise BadSetup("The pack needs 13 black and 13 red habits.")
