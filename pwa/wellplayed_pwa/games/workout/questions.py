"""What set-up asks about a class."""

from collections.abc import Mapping
from dataclasses import replace

from wellplayed_engine.workout.settings import MINUTES, Settings
from wellplayed_pwa.screens.common.choices import Choice
from wellplayed_pwa.screens.setup.questions import Questions

_FORMATS = {"mix": "Mix", "circuit": "Circuit", "tabata": "Tabata", "emom": "Every minute"}
_FORMATS_HINT = "A mix keeps changing moves. A circuit repeats a few. Tabata is short, fast rounds."
BLOCK_NAMES = _FORMATS | {"water": "Water break", "warm-up": "Warm-up", "cool-down": "Cool-down"}


class _ClassQuestions(Questions):
    def answered(self, settings: Settings, form: Mapping[str, str]) -> Settings:
        """Whoever asks for a length or an intensity wants a class generated. Their blocks stay."""
        if settings.format == "own" and form.get("field") in ("minutes", "intensity"):
            settings = replace(settings, format="mix")
        changed: Settings = super().answered(settings, form)
        return changed


def _generated(settings: Settings) -> bool:
    return settings.format != "own"


def _freely_timed(settings: Settings) -> bool:
    return settings.format in ("mix", "circuit")


def _seconds(*lengths: int) -> dict[int, str]:
    return {0: "Usual", **{length: f"{length} s" for length in lengths}}


QUESTIONS = _ClassQuestions(
    main=(
        Choice("format", "Class", _FORMATS | {"own": "My own"}, _FORMATS_HINT),
        Choice(
            "minutes",
            "Minutes",
            {n: str(n) for n in MINUTES[::5]},
            applies=_generated,
            unlisted={n: str(n) for n in MINUTES},
        ),
        Choice(
            "intensity",
            "Intensity",
            {"easy": "Easy", "steady": "Steady", "hard": "Hard"},
            applies=_generated,
        ),
        Choice(
            "place",
            "Moves",
            {"floor": "Any", "standing": "No floor", "seated": "Seated", "treadmill": "Treadmill"},
        ),
        Choice(
            "jumping",
            "Impact",
            {True: "Any", False: "No jumping"},
            applies=lambda settings: settings.place != "seated",
        ),
    ),
    more=(
        Choice("work", "Work", _seconds(20, 30, 40, 45, 60, 90), applies=_freely_timed),
        Choice("rest", "Rest", _seconds(10, 15, 20, 30, 45, 60), applies=_freely_timed),
        Choice("dice", "Dice", {"auto": "With 2 or more", "on": "On", "off": "Off"}),
    ),
    levels={},
    unasked=("mix", "moves", "blocks", "name"),
)
