"""What an instructor chooses."""

from dataclasses import dataclass
from typing import Literal

from wellplayed_engine.activities import Activity
from wellplayed_engine.errors import BadSetup
from wellplayed_engine.seats import Seat
from wellplayed_engine.workout.exercises import Exercise, Place

Intensity = Literal["easy", "steady", "hard"]

MINUTES = range(5, 61)
WORK_SECONDS = range(20, 91)
REST_SECONDS = range(10, 61)
_USUAL_SECONDS = {"easy": (30, 30), "steady": (40, 20), "hard": (45, 15)}
_MOST_ROUNDS = MINUTES[-1] * 60 // (WORK_SECONDS[0] + REST_SECONDS[0])


@dataclass(frozen=True)
class Settings:
    minutes: int = 20
    intensity: Intensity = "steady"
    place: Place = "floor"
    """A class that may use the floor has standing moves too."""
    jumping: bool = True
    work: int = 0
    """Seconds; 0 leaves it to the intensity, as it does for `rest`."""
    rest: int = 0
    mix: int = 0
    """The plan's own seed, so that it can be seen before there is a game."""
    moves: tuple[str | Activity, ...] = ()
    """The instructor's own order for the rounds: ids of moves, and activities from a pack."""

    @property
    def work_seconds(self) -> int:
        return self.work or _USUAL_SECONDS[self.intensity][0]

    @property
    def rest_seconds(self) -> int:
        return self.rest or _USUAL_SECONDS[self.intensity][1]

    def allows(self, move: Exercise) -> bool:
        places = ("floor", "standing") if self.place == "floor" else (self.place,)
        soft_enough = self.jumping or move.impact != "high"
        return soft_enough and any(place in move.places for place in places)


def check(seats: tuple[Seat, ...], settings: Settings) -> None:
    for what, value, allowed, unit in (
        ("A class", settings.minutes, MINUTES, "minutes"),
        ("Work", settings.work_seconds, WORK_SECONDS, "seconds"),
        ("A rest", settings.rest_seconds, REST_SECONDS, "seconds"),
    ):
        if value not in allowed:
            raise BadSetup(f"{what} lasts from {allowed[0]} to {allowed[-1]} {unit}.")
    if len(settings.moves) > _MOST_ROUNDS:
        raise BadSetup(f"A class can have {_MOST_ROUNDS} moves.")
    if any(isinstance(move, Activity) and not move.text.strip() for move in settings.moves):
        raise BadSetup("Every move needs a name.")
