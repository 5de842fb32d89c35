"""The exercises that a class is made of."""

import csv
from dataclasses import dataclass
from functools import cache
from typing import Literal

from wellplayed_engine.serialization import from_data

Area = Literal["legs", "hips", "core", "arms", "back", "cardio"]
Use = Literal["warm-up", "light", "firm", "hard", "cool-down"]
Place = Literal["floor", "standing", "seated", "treadmill"]

EFFORTS: tuple[Use, ...] = ("light", "firm", "hard")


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
