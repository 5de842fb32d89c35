"""The exercises that a class is made of."""

import csv
from dataclasses import dataclass
from functools import cache
from typing import Literal, get_args

from wellplayed_engine.packs.model import Activity
from wellplayed_engine.serialization import added_later, from_data
from wellplayed_engine.text import folded, tidy

Area = Literal["legs", "hips", "core", "arms", "back", "cardio"]
Use = Literal["warm-up", "light", "firm", "hard", "cool-down"]
Place = Literal["floor", "standing", "seated", "treadmill"]
Version = Literal["seated", "gentle", "standard", "hard"]


@dataclass(frozen=True)
class Exercise:
    """An activity from a player's own pack has only a name and its easier versions."""

    name: str
    seated: str = ""
    gentle: str = ""
    cue: str = ""
    id: str = ""
    area: Area | None = None
    use: Use = "firm"
    impact: Literal["none", "low", "high"] = "none"
    """High where both feet leave the ground."""
    one_sided: bool = False
    """It changes sides halfway through its interval."""
    places: tuple[Place, ...] = ()
    """Where it is known to be fit to do. Its gentle and hard versions are fit for the same."""
    hard: str = added_later("")
    after: str = added_later("")
    """On a treadmill, how to undo it."""

    def version(self, wanted: Version) -> tuple[Version, str]:
        """The nearest version that it has, and how that is done."""
        if wanted == "seated" and self.seated:
            return "seated", self.seated
        if wanted in ("seated", "gentle") and self.gentle:
            return "gentle", self.gentle
        return ("hard", self.hard) if wanted == "hard" and self.hard else ("standard", self.cue)


WATER = Exercise("Water break", id="water", places=get_args(Place))


def from_pack(activity: Activity) -> Exercise:
    return Exercise(tidy(activity.text), tidy(activity.seated), tidy(activity.gentle))


def named(name: str) -> Exercise | None:
    return next((move for move in built_in().values() if folded(move.name) == folded(name)), None)


@cache
def built_in() -> dict[str, Exercise]:
    """By id."""
    # Slow to import in a browser, and a class under way has its moves in its log.
    from importlib.resources import files

    rows = csv.DictReader((files(__package__) / "exercises.csv").read_text("utf-8").splitlines())
    typed = (
        {**row, "one_sided": bool(row["one_sided"]), "places": row["places"].split("/")}
        for row in rows
    )
    return {move.id: move for move in (from_data(Exercise, row) for row in typed)}
