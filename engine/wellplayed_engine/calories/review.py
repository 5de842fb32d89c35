"""Looking back on a day: the weight estimate, and the swaps that would have saved most."""

from dataclasses import dataclass

from wellplayed_engine.calories.state import NotepadLine, Player

DAILY_CALORIES = 2000
CALORIES_PER_POUND = 3500
KILOGRAMS_PER_POUND = 0.45359237
# Hall et al., Lancet 2011: a lasting 10 kcal a day moves weight by about 1 lb, half in a year.
_DAILY_CALORIES_PER_SETTLED_POUND = 10
_SWAPS = 3


@dataclass(frozen=True)
class WeightEstimate:
    """What a daily excess would add if every day were like this one.

    >>> round(WeightEstimate(excess=2500 - DAILY_CALORIES).crude_pounds, 1)
    52.1
    """

    excess: float

    @property
    def crude_pounds(self) -> float:
        """In a year, by the 3,500-calorie rule, which ignores that a heavier body burns more."""
        return self.excess * 365 / CALORIES_PER_POUND

    @property
    def settled_pounds(self) -> float:
        return self.excess / _DAILY_CALORIES_PER_SETTLED_POUND

    @property
    def first_year_pounds(self) -> float:
        return self.settled_pounds / 2


def weight_estimate(player: Player) -> WeightEstimate | None:
    """From the average day, without the bonus. No excess gives None, never a weight loss."""
    excess = player.calories / player.lap - DAILY_CALORIES
    return WeightEstimate(excess) if excess > 0 else None


def best_swaps(player: Player) -> list[NotepadLine]:
    missed = [line for line in player.notepad if line.above_lightest > 0]
    return sorted(missed, key=lambda line: -line.above_lightest)[:_SWAPS]
