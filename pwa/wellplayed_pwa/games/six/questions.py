"""What set-up asks about Six Cards."""

from dataclasses import replace

from wellplayed_engine.cards import ROUNDS
from wellplayed_pwa.screens.cards import DIET, LEVELS, NUMBERS
from wellplayed_pwa.screens.common.choices import Choice
from wellplayed_pwa.screens.setup.questions import Questions

ASKS = Choice(
    "asks",
    "Each card asks for",
    {
        "lightest": "Fewest calories",
        "protein": "Most protein",
        "fibre": "Most fibre",
        "sugar": "Least sugar",
        "salt": "Least salt",
        "mixed": "A mix",
        "closest": "Closest to a number of calories",
    },
)
_COUNTDOWN = Choice(
    "countdown",
    "Time for each card",
    {0: "No limit", 15: "15 s", 30: "30 s", 60: "60 s"},
    "With a limit, the game also moves on by itself.",
    applies=lambda settings: settings.linked,
)
SETS = Choice("sets", "Length", {1: "6 cards", 2: "12 cards", 3: "18 cards"})
_STACKS = Choice("stacks", "Kinds of card", {stack: stack for stack in ROUNDS}, several=True)
_DIET = replace(DIET, answers={key: DIET.answers[key] for key in ("vegetarian", "no pork")})
_ALCOHOL = Choice(
    "alcohol",
    "Alcohol on the cards",
    {False: "Leave it out", True: "Include it"},
    "Include it only if every player is 21 or over.",
)
PREPARING = (ASKS, SETS, _STACKS, _DIET, _ALCOHOL)
QUESTIONS = Questions(
    main=(ASKS, _COUNTDOWN),
    more=(SETS, _STACKS, NUMBERS, _DIET, _ALCOHOL),
    levels=LEVELS,
    unasked=("prepared",),
)
