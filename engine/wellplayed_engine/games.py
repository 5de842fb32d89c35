"""The games that the engine knows, and the set-up that starts one."""

from dataclasses import dataclass, replace
from typing import Any

from wellplayed_engine import calories, six, workout, years
from wellplayed_engine.errors import BadSetup
from wellplayed_engine.game import Game
from wellplayed_engine.seats import Seat, clean_seats, told_apart
from wellplayed_engine.serialization import Malformed, from_data, to_data

GAMES = {"calories": calories.GAME, "years": years.GAME, "six": six.GAME, "workout": workout.GAME}


def game_called(name: object) -> Game:
    if not isinstance(name, str) or name not in GAMES:
        raise BadSetup(f"The game should be one of: {', '.join(GAMES)}.")
    return GAMES[name]


def game_of(data: Any) -> Game:
    """The game that a stored record names."""
    if not isinstance(data, dict) or from_data(str, data.get("game"), "game") not in GAMES:
        raise Malformed("it is of an unknown game")
    return GAMES[data["game"]]


@dataclass(frozen=True)
class Setup:
    """A game, its seats in order of play, and that game's `Settings` (None for the defaults)."""

    game: str
    seats: tuple[Seat, ...]
    settings: Any = None

    def __post_init__(self) -> None:
        rules = game_called(self.game)
        if len(self.seats) not in rules.seats:
            raise BadSetup(
                f"{rules.title} takes {rules.seats[0]} to {rules.seats[-1]} players or teams."
            )
        # Read as a save is read, so that no game starts which could not be resumed.
        try:
            seats = clean_seats(from_data(tuple[Seat, ...], to_data(self.seats), "seats"))
            settings = from_data(rules.Settings, to_data(self.settings or {}))
        except Malformed as error:
            raise BadSetup(f"That is no set-up for {rules.title}: {error}.") from None
        rules.check(seats, settings)
        object.__setattr__(self, "seats", seats)
        object.__setattr__(self, "settings", settings)

    @classmethod
    def from_data(cls, data: Any) -> "Setup":
        """A set-up that was valid when it was written, so that any fault in it is damage."""
        if not isinstance(data, dict):
            raise Malformed("setup should be an object")
        seats = from_data(tuple[Seat, ...], data.get("seats"), "seats")
        seats = tuple(
            replace(seat, name=name, members=told_apart(seat.members))
            for seat, name in zip(seats, told_apart([seat.name for seat in seats]), strict=True)
        )
        try:
            settings = from_data(game_called(data.get("game")).Settings, data.get("settings", {}))
            return cls(data["game"], seats, settings)
        except BadSetup as error:
            raise Malformed(f"its set-up is not valid ({error})") from error
