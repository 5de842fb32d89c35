"""What set-up asks about each game."""

from dataclasses import dataclass, replace
from typing import Any

from wellplayed_engine.games import GAMES
from wellplayed_engine.seats import Level
from wellplayed_pwa.screens.choices import Choice

MAX_PADS = 4
_ON_OFF = {False: "Off", True: "On"}


@dataclass(frozen=True)
class Questions:
    main: tuple[Choice, ...]
    more: tuple[Choice, ...]
    levels: dict[Level, str]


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


def tidied(game: str, settings: Any) -> Any:
    """The settings, with whatever no longer applies put back to its default."""
    defaults, questions = GAMES[game].Settings(), QUESTIONS[game]
    idle = (choice for choice in questions.main + questions.more if not choice.applies(settings))
    return replace(settings, **{choice.field: getattr(defaults, choice.field) for choice in idle})
