"""What the players choose before a game."""

from dataclasses import dataclass
from typing import Literal

from wellplayed_engine.errors import BadSetup
from wellplayed_engine.seats import Seat
from wellplayed_engine.serialization import added_later
from wellplayed_engine.targets import Target

MAX_MINUTES = 240


@dataclass(frozen=True)
class Settings:
    dice: Literal["tap", "auto", "real"] = "tap"
    beat: int = 1500
    """Milliseconds between auto rolls."""
    auto_call: bool = False
    auto_target: bool = False
    spot_it: bool = False
    sprint: bool = False
    minutes: int = 0
    """The time limit; 0 for none."""
    workout: int = 0
    """Seconds of exercise in each pause; 0 for none."""
    boards: tuple[tuple[Target, ...] | None, ...] = ()
    """By seat, the habits that a player really has, to hold in place of a dealt hand."""
    linked: bool = False
    """Played over a network, where a roll may still be on its way when somebody calls."""
    even: bool = added_later(False)
    """Every dealt hand has the same numbers to roll."""


def check(seats: tuple[Seat, ...], settings: Settings) -> None:
    if not 250 <= settings.beat <= 10_000:
        raise BadSetup("The beat should be from 250 to 10,000 milliseconds.")
    if not 0 <= settings.minutes <= MAX_MINUTES:
        raise BadSetup(f"The time limit can be up to {MAX_MINUTES} minutes.")
    if settings.workout and not 10 <= settings.workout <= 180:
        raise BadSetup("An exercise interval should be from 10 to 180 seconds.")
    if settings.spot_it and settings.auto_call:
        raise BadSetup("Either spot hits yourself or have them called for you, not both.")
    if settings.dice == "real" and (settings.spot_it or settings.auto_call):
        raise BadSetup("The app cannot see real dice, so it cannot call or check a hit.")
    if len(settings.boards) > len(seats):
        raise BadSetup("There are more boards than players.")
