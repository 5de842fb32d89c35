"""Which clip is said in which position, and what should come of it."""

from dataclasses import dataclass

from training.corpus import Clip
from wellplayed_voice.games.calories.scenes import option_scene
from wellplayed_voice.games.years.hearing import rank_words
from wellplayed_voice.games.years.scenes import target_scene
from wellplayed_voice.numbers import NUMBERS

FOODS = ("Oatmeal", "Banana", "Salmon", "Greek yogurt")
RANKS = {word: rank for rank in range(1, 14) for word in rank_words(rank)}
SCENES = {
    "black": lambda: target_scene(["Sam"], reds=False),
    "target": lambda: target_scene(["Sam"]),
    "option": lambda: option_scene(["Sam", "Maria"], FOODS),
}
_NUMBERS = NUMBERS[1:14]
ANSWERS = {
    "black": {word: f"black {rank}" for rank, word in enumerate(_NUMBERS, 1)},
    "target": {f"{c} {word}": f"{c} {n}" for c in ("black", "red") for word, n in RANKS.items()},
    "option": {
        way: number
        for number, (food, word) in enumerate(zip(FOODS, _NUMBERS, strict=False), 1)
        for way in (food.lower(), word, f"option {word}", f"number {word}")
    },
}
"""What the clips may say in each scene, and the value of the move that it means."""
KINDS = ("word", "digit", "command")


@dataclass(frozen=True)
class Case:
    scene: str
    clip: Clip
    wanted: str | int | None
    """The value of the move. None for a stray word."""


def answers(trial, scene):
    ways = ANSWERS[scene]
    return [Case(scene, c, ways[c.text]) for c in trial.spoken(*KINDS) if c.text in ways]


def strays(trial):
    return [Case("black", clip, None) for clip in trial.spoken("other-word")]
