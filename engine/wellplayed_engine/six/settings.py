"""What the players choose before a game."""

from dataclasses import dataclass
from datetime import date
from typing import Annotated, Literal

from wellplayed_engine.cards import ROUNDS
from wellplayed_engine.errors import BadSetup
from wellplayed_engine.packs.model import STACKS, Diet
from wellplayed_engine.seats import Seat
from wellplayed_engine.serialization import added_later
from wellplayed_engine.six import days

DEALS = range(1024)
SET_LENGTH = len(ROUNDS)
Asks = Literal["lightest", "closest", "protein", "fibre", "sugar", "salt", "mixed"]


@dataclass(frozen=True)
class Settings:
    asks: Asks = "lightest"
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
    practice_asks: tuple[str, ...] = added_later(())
    """What each of those asks, as `Pick.asked` has it."""
    alcohol: bool = added_later(False)
    sets: Annotated[int, range(1, 4)] = added_later(1)
    stacks: tuple[str, ...] = added_later(ROUNDS)
    prepared: tuple[str, ...] = added_later(())
    """The host's own cards, as "stack/id". One that does not suit the settings is replaced."""

    @property
    def length(self) -> int:
        return len(self.practice) or SET_LENGTH * self.sets

    @property
    def question(self) -> Asks:
        """What is asked, now that a date has had its say."""
        mixed = self.day and self.asks == "lightest" and days.edition_on(self.day) > 2
        return "mixed" if mixed else self.asks


def check(seats: tuple[Seat, ...], settings: Settings) -> None:
    fixed = bool(settings.day) + (settings.deal is not None) + bool(settings.practice)
    if fixed > 1:
        raise BadSetup("The cards come from a date, a code or practice, not from two of them.")
    if fixed and (settings.sets, settings.stacks, settings.prepared) != (1, ROUNDS, ()):
        raise BadSetup("A date, a code or practice deals one set of its own cards.")
    if len(settings.practice) > SET_LENGTH:
        raise BadSetup(f"Practice has {SET_LENGTH} cards at most.")
    if not settings.stacks or len(set(settings.stacks) & set(STACKS)) < len(settings.stacks):
        raise BadSetup(f"Choose one or more kinds of card, each once: {', '.join(STACKS)}.")
