"""What set-up asks about Caloric Consequences."""

from wellplayed_pwa.screens.cards import DIET, LEVELS, NUMBERS
from wellplayed_pwa.screens.common.choices import Choice
from wellplayed_pwa.screens.setup.questions import Questions

QUESTIONS = Questions(
    main=(
        Choice("mode", "Game", {"board": "Board", "cards": "Cards only"}),
        Choice("die", "Dice", {"app": "In the app", "real": "My own"}),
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
            "Choice score counts only the calories above the lowest option on each card.",
        ),
        NUMBERS,
        DIET,
    ),
    levels=LEVELS,
)
