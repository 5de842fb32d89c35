"""Why one option of a card has more calories than another, in one true line."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from wellplayed_engine.packs.model import FREE_TIME, Card, MakeUp, Option
from wellplayed_engine.packs.sources import effort_of, make_up_of

CALORIES_IN_A_GRAM = {"fat": 9, "carbs": 4, "protein": 4, "alcohol": 7}
_NOTABLE_GAP = 0.15  # Of the larger figure.
_LEAST_FOOD_GAP = 25  # Calories. Below this, whole grams explain nothing.
_MOST = 0.6  # Of the gap.
_NOTABLY_WETTER = 0.1  # Of the serving.
_WORD = re.compile(r"(?P<stem>\w{3,}?)(?:e?s|e)?\b")
_NAMING_NOTHING = "and the with from for one two three half whole fat sugar salt protein free low"

# Each with its figures, and without.
_LINES = {
    "nutrient": (
        "{what} makes most of the difference: {much} grams in {more}, {little} in {less}.",
        "{what} makes most of the difference between {more} and {less}.",
    ),
    "water": (
        "Water has no calories. It is about {much}% of {less}, and {little}% of {more}.",
        "Water has no calories, and there is more of it in {less} than in {more}.",
    ),
    "effort": (
        "The reason is effort: {more} takes {much:g} times the energy of sitting still,"
        " and {less} takes {little:g}.",
        "The reason is effort: {more} is harder work than {less}.",
    ),
    "rest": (
        "The reason is effort: {more} takes {much:g} times the energy of sitting still.",
        "The reason is effort: {more} is harder work than sitting still.",
    ),
    "time": (
        "The reason is time: {much:g} seconds of {more}, {little:g} of {less}.",
        "The reason is time: {more} goes on for longer than {less}.",
    ),
}


@dataclass(frozen=True)
class Reason:
    cause: str
    """A field of `MakeUp`, or "effort", "rest" or "time"."""
    more: Option
    """The one with more calories, whether eaten or used."""
    less: Option
    much: float
    little: float

    def line(self, *, figures: bool = True) -> str:
        wording = _LINES.get(self.cause, _LINES["nutrient"])[not figures]
        names = {"more": f"“{self.more.text}”", "less": f"“{self.less.text}”"}
        what = "Carbohydrate" if self.cause == "carbs" else self.cause.capitalize()
        return wording.format(what=what, much=self.much, little=self.little, **names)


def explain(card: Card, rows: Sequence[int], choice: int, *, figures: bool) -> str:
    """The reveal's line, which may be empty.

    `choice` counts from 1 along the `rows` that were offered, and is 0 for none.
    """
    takeaway = _takeaway(card, rows)
    if takeaway and (figures or not any(map(str.isdigit, takeaway))):
        return takeaway
    options = [card.options[row] for row in rows]
    found = reason(card, options, options[choice - 1] if choice else None)
    return found.line(figures=figures) if found else ""


def named_in(sentence: str, card: Card) -> Iterator[tuple[int, int]]:
    """Where the sentence has a word that is in only one option, and that option's row."""
    stems = [set(_WORD.findall(option.text.lower())) for option in card.options]
    for word in _WORD.finditer(sentence.lower()):
        rows = [row for row, own in enumerate(stems) if word["stem"] in own]
        if len(rows) == 1 and word[0] not in _NAMING_NOTHING.split():
            yield word.start(), rows[0]


def _takeaway(card: Card, rows: Sequence[int]) -> str:
    """The author's line, less any sentence about an option that a diet has left out."""
    sentences = re.split(r"(?<=[.!?]) ", card.why)
    return " ".join(one for one in sentences if all(row in rows for _, row in named_in(one, card)))


def reason(card: Card, options: Sequence[Option], chosen: Option | None = None) -> Reason | None:
    """Sets the best of `options` against the chosen one, or failing that against the worst."""
    best, *_, worst = sorted(options, key=lambda option: option.calories)
    explain = _of_activities if card.stack == FREE_TIME else _of_foods
    for other in filter(None, (chosen, worst)):
        less, more = sorted((best, other), key=lambda option: abs(option.calories))
        notable = abs(more.calories - less.calories) > _NOTABLE_GAP * abs(more.calories)
        if notable and (found := explain(more, less)):
            return found
    return None


def _of_foods(more: Option, less: Option) -> Reason | None:
    rich, lean = (each.make_up or make_up_of(each.source) for each in (more, less))
    gap = more.calories - less.calories
    if not (rich and lean) or gap < _LEAST_FOOD_GAP:
        return None
    extra = {
        name: (getattr(rich, name) - getattr(lean, name)) * calories
        for name, calories in CALORIES_IN_A_GRAM.items()
    }
    cause = max(extra, key=extra.__getitem__)
    # Where two nutrients each outweigh most of the gap, a third offsets them, and neither makes it.
    if extra[cause] >= _MOST * max(gap, sum(each for each in extra.values() if each > 0)):
        if (
            cause == "carbs"
            and (rich.sugar - lean.sugar) * CALORIES_IN_A_GRAM[cause] >= _MOST * gap
        ):
            cause = "sugar"
        return Reason(cause, more, less, *(round(getattr(each, cause)) for each in (rich, lean)))
    if rich.water and lean.water and _wetness(lean) - _wetness(rich) >= _NOTABLY_WETTER:
        much, little = (5 * round(20 * _wetness(each)) for each in (lean, rich))
        return Reason("water", more, less, much, little)
    return None


def _wetness(food: MakeUp) -> float:
    return food.water / (food.water + food.fat + food.carbs + food.protein + food.alcohol or 1)


def _of_activities(more: Option, less: Option) -> Reason | None:
    if not ((hard := effort_of(more.source)) and (easy := effort_of(less.source))):
        return None
    (met, minutes), (lesser_met, lesser_minutes) = hard, easy
    if lesser_met <= 1:
        return Reason("rest", more, less, met, lesser_met)
    # Calories above rest are (MET − 1) × time, so the larger ratio explains more.
    if (met - 1) * lesser_minutes >= (lesser_met - 1) * minutes and met > lesser_met:
        return Reason("effort", more, less, met, lesser_met)
    if minutes > lesser_minutes:
        return Reason("time", more, less, 60 * minutes, 60 * lesser_minutes)
    return None
