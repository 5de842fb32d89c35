"""What the players choose before a game."""

from dataclasses import dataclass
from datetime import date
from typing import Annotated, Literal

from wellplayed_engine.cards import ROUNDS, Diet
from wellplayed_engine.errors import BadSetup
from wellplayed_engine.seats import Seat

DEALS = range(1024)


@dataclass(frozen=True)
class Settings:
    asks: Literal["lightest", "closest"] = "lightest"
    numbers_hidden: bool = False
    diet: tuple[Diet, ...] = ()
    countdown: Annotated[int, range(301)] = 0
    """Seconds for each card, or 0. With one, a reveal also moves on by itself."""
    recent: tuple[str, ...] = ()
    """Cards seen lately, as "stack/id" and oldest first. They come last."""
    linked: bool = False
    """Played over a network, where a phone may be absent."""
    day: date | None = None
    """Deal that date's cards."""
    deal: Annotated[int, DEALS] | None = None
    """Deal the cards that this number gives on every device."""
    practice: tuple[str, ...] = ()
    """Deal these cards, as "stack/id"."""


def check(seats: tuple[Seat, ...], settings: Settings) -> None:
    if bool(settings.day) + (settings.deal is not None) + bool(settings.practice) > 1:
        raise BadSetup("The cards come from a date, a code or practice, not from two of them.")
    if len(settings.practice) > len(ROUNDS):
        raise BadSetup(f"Practice has {len(ROUNDS)} cards at most.")
