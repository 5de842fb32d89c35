"""What set-up asks about each game."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from wellplayed_engine.seats import Level
from wellplayed_pwa.screens.choices import Choice, chosen

MAX_PADS = 4
_ON_OFF = {False: "Off", True: "On"}


@dataclass(frozen=True)
class Questions:
    main: tuple[Choice, ...]
    more: tuple[Choice, ...]
    levels: dict[Level, str]

    @property
    def all(self) -> tuple[Choice, ...]:
        return self.main + self.more

    def changed(self, settings: Any) -> list[Choice]:
        """Those under "More options" whose answer is not the default."""
        defaults = type(settings)()
        return [
            choice
            for choice in self.more
            if getattr(settings, choice.field) != getattr(defaults, choice.field)
        ]

    def worth_stating(self, settings: Any) -> list[Choice]:
        """The main questions, and any other whose answer has been changed."""
        asked = (*self.main, *self.changed(settings))
        return [choice for choice in asked if choice.applies(settings)]

    def answered(self, settings: Any, form: Mapping[str, str]) -> Any:
        """The settings with the form's answer, and with what no longer applies at its default."""
        defaults = type(settings)()
        settings = replace(settings, **chosen(self.all, settings, form))
        idle = (choice.field for choice in self.all if not choice.applies(settings))
        return replace(settings, **{field: getattr(defaults, field) for field in idle})


_CALORIES = Questions(
    main=(
        Choice("mode", "Game", {"board": "Board", "cards": "Cards only"}),
        Choice("die", "Die", {"app": "In the app", "real": "A real die"}),
    ),
    more=(
        Choice(
            "laps",
            "Days",
            {laps: str(laps) for laps in range(1, 8)},
            "Each day is one lap of the board.",
            applies=lambda settings: settings.mode == "board",
        ),
        Choice(
            "scoring",
            "Score",
            {"total": "Total calories", "choice": "Choice score"},
            "Choice score counts only the calories above each card's lightest option.",
        ),
        Choice(
            "numbers_hidden",
            "Numbers",
            {False: "Shown", True: "Hidden"},
            "Hidden says lighter or heavier in place of any figure.",
        ),
        Choice(
            "diet",
            "Diet",
            {"vegetarian": "Vegetarian", "no pork": "No pork", "no alcohol": "No alcohol"},
            several=True,
        ),
    ),
    levels={1: "Casual", 2: "Keen", 3: "Expert"},
)

_YEARS = Questions(
    main=(
        Choice(
            "dice",
            "Dice",
            {"tap": "Tap", "auto": "Auto", "real": "Real"},
            "Auto rolls for everyone on a beat: no hands, and no race to tap.",
        ),
        Choice(
            "beat",
            "Beat",
            {3000: "3 s", 2000: "2 s", 1500: "1.5 s", 1000: "1 s", 500: "0.5 s"},
            applies=lambda settings: settings.dice == "auto",
        ),
    ),
    more=(
        Choice("sprint", "Length", {False: "Every card", True: "Sprint: five cards"}),
        Choice(
            "minutes",
            "Time limit",
            {0: "None", 5: "5 min", 10: "10 min", 20: "20 min", 30: "30 min"},
            "When time is up, the fewest cards to go wins.",
        ),
        Choice(
            "workout",
            "Workout",
            {0: "Off", 20: "20 s", 30: "30 s", 45: "45 s", 60: "60 s"},
            "Every pause becomes an exercise interval.",
        ),
        Choice("auto_target", "Pick targets for us", _ON_OFF),
        Choice(
            "auto_call",
            "Call hits for us",
            _ON_OFF,
            applies=lambda settings: settings.dice != "real" and not settings.spot_it,
        ),
        Choice(
            "spot_it",
            "Spot it yourself",
            _ON_OFF,
            "Hits are not flagged or held, and a wrong call sits you out for two seconds.",
            applies=lambda settings: settings.dice != "real",
        ),
    ),
    levels={1: "Slow", 2: "Even", 3: "Quick"},
)

QUESTIONS = {"calories": _CALORIES, "years": _YEARS}
