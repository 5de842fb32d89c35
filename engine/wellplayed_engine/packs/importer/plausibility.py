"""What is allowed on a card, but is more likely a mistake than meant."""

import re
from collections.abc import Iterator

from wellplayed_engine.packs.checks import Fault
from wellplayed_engine.packs.importer.measures import measures
from wellplayed_engine.packs.model import FREE_TIME, MEALS, Card, Option

# These catch a stray digit, or kilojoules typed as calories. They are not dietary advice.
_MOST_IN_A_MEAL, _MOST_IN_ANYTHING_ELSE = 2_500, 1_500
_LEAST_IN_A_MEAL, _MOST_IN_ANY_ROW, _ROUNDING = 10, 6_000, 5
MOST_PER_GRAM = 9.1  # Pure fat, with room for rounding.
_MOST_PER_MINUTE = 30
_FEWEST_SECONDS, _MOST_SECONDS = 30, 180


def likely_mistakes(card: Card) -> Iterator[Fault]:
    if len({option.calories for option in card.options}) == 1:
        yield Fault("calories", "All of this card's options are equal, so no choice is better.")
    if not card.serving and card.stack != FREE_TIME:
        yield Fault("serving", "The card has no serving, so players cannot judge the amount.")
    if re.fullmatch(r"\d{4}-\d\d-\d\d|\d\d?-[A-Z][a-z]{2}", card.serving):
        yield Fault("serving", "The spreadsheet may have made a date of this serving.")
    grams = measures(card.serving).get("g")
    for index, option in enumerate(card.options):
        if reason := _implausible(option, card.stack, grams):
            figure = f"{abs(option.calories):,} calories"
            yield Fault("calories", f"{figure} is implausible: {reason}.", index)
        if option.seconds and not _FEWEST_SECONDS <= option.seconds <= _MOST_SECONDS:
            yield Fault("seconds", "A right-now activity should last 30 to 180 seconds.", index)
        if option.seconds and option.reps:
            yield Fault("reps", "An activity is timed or counted, so this one is timed.", index)
        if option.right_now and not (option.seated and option.gentle):
            message = "Give this activity a seated and a gentle version, so that anyone can do it."
            yield Fault("gentle" if option.seated else "seated", message, index)


def is_impossible(calories: int, serving: str) -> bool:
    size = measures(serving)
    most = size.get("min", 0) * _MOST_PER_MINUTE or size.get("g", 0) * MOST_PER_GRAM
    return calories > _MOST_IN_ANY_ROW or 0 < most < calories - _ROUNDING


def _implausible(option: Option, stack: str, grams: float | None) -> str | None:
    calories = abs(option.calories)
    if calories > (_MOST_IN_A_MEAL if stack in MEALS else _MOST_IN_ANYTHING_ELSE):
        return f"it is very high for {stack}. Check for a stray digit, or for kilojoules"
    if stack in MEALS and calories < _LEAST_IN_A_MEAL:
        return f"it is very low for {stack}"
    if stack != FREE_TIME and grams and calories > grams * MOST_PER_GRAM:
        return f"it is more than {grams:g} g of pure fat holds"
    minutes = (option.seconds or _MOST_SECONDS) / 60
    if option.right_now and calories > minutes * _MOST_PER_MINUTE:
        return "it is more than so short an activity can use"
    return None
