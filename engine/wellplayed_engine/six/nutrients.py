"""The questions about a nutrient, and which cards have a clear answer to them."""

from collections.abc import Sequence
from typing import Literal

from wellplayed_engine.packs.model import Option
from wellplayed_engine.packs.sources import grams_of

Nutrient = Literal["protein", "fibre", "sugar", "salt"]
MORE_IS_BETTER = ("protein", "fibre")
# Dates deal by these figures, so they never change.
CLEAR_GRAMS: dict[Nutrient, float] = {"protein": 3, "fibre": 1.5, "sugar": 3, "salt": 0.3}
CLEAR_SHARE = 0.2


def called(question: str) -> Nutrient | None:
    return next((each for each in CLEAR_GRAMS if each == question), None)


def grams(options: Sequence[Option], nutrient: Nutrient) -> tuple[float, ...]:
    """For each option, or nothing unless all are known."""
    found = [grams_of(option, nutrient) for option in options]
    return () if None in found else tuple(round(each or 0.0, 1) for each in found)


def is_clear(options: Sequence[Option], nutrient: Nutrient) -> bool:
    """Whether the best option is well ahead of the next, both in grams and as a share."""
    if not (known := grams(options, nutrient)):
        return False
    best, second, *_ = sorted(known, reverse=nutrient in MORE_IS_BETTER)
    gap = round(abs(best - second), 1)
    return gap >= max(CLEAR_GRAMS[nutrient], CLEAR_SHARE * max(best, second))
