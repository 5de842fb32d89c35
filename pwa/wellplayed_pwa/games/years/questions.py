"""What set-up asks about Healthy Years."""

from wellplayed_pwa.screens.common.choices import Choice
from wellplayed_pwa.screens.setup.questions import Questions

_ON_OFF = {False: "Off", True: "On"}

QUESTIONS = Questions(
    main=(
        Choice(
            "dice",
            "Dice",
            {"tap": "Tap", "auto": "Auto", "real": "Real"},
            "Tap the screen to roll, let the app roll for everyone, or use real dice.",
        ),
        Choice(
            "beat",
            "Time between rolls",
            {3000: "3 s", 2000: "2 s", 1500: "1.5 s", 1000: "1 s", 500: "0.5 s"},
            applies=lambda settings: settings.dice == "auto",
        ),
    ),
    more=(
        Choice("sprint", "Length", {False: "Every card", True: "Sprint: five cards"}),
        Choice(
            "even",
            "Deal",
            {False: "By luck", True: "Even"},
            "An even deal gives everyone the same numbers to roll.",
        ),
        Choice(
            "minutes",
            "Time limit",
            {0: "None", 5: "5 min", 10: "10 min", 20: "20 min", 30: "30 min"},
            "When time is up, whoever has the fewest cards to go wins.",
        ),
        Choice(
            "workout",
            "Exercise",
            {0: "Off", 20: "20 s", 30: "30 s", 45: "45 s", 60: "60 s"},
            "Everyone does an exercise each time a card moves.",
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
            "The app does not show when you hit. After a wrong call, you wait two seconds.",
            applies=lambda settings: settings.dice != "real",
        ),
    ),
    levels={1: "Slow", 2: "Medium", 3: "Quick"},
)
