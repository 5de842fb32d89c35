"""What the players choose before a game."""

from dataclasses import dataclass
from typing import Literal

from wellplayed_engine.errors import BadSetup
from wellplayed_engine.packs.model import Diet
from wellplayed_engine.seats import Seat


@dataclass(frozen=True)
class Settings:
    mode: Literal["board", "cards"] = "board"
    laps: Literal[1, 2, 3, 4, 5, 6, 7] = 1
    die: Literal["app", "real"] = "app"
    scoring: Literal["total", "choice"] = "total"
    numbers_hidden: bool = False
    diet: tuple[Diet, ...] = ()
    recent: tuple[str, ...] = ()
    """Cards seen lately, as "stack/id" and oldest first. They come last."""


def check(seats: tuple[Seat, ...], settings: Settings) -> None:
    if settings.mode == "cards" and settings.laps > 1:
        raise BadSetup("The card game is one day long; more days need the board.")
