"""The cards of each date: the same on every device and for ever, and none twice in a month."""

from datetime import date, timedelta
from functools import cache

from wellplayed_engine.cards import ROUNDS, playable
from wellplayed_engine.chance import Chance
from wellplayed_engine.packs.model import Diet
from wellplayed_engine.packs.shipped import builtin

DAYS_APART = 30
EDITIONS = {date.min: 2, date(2027, 1, 8): 3}
"""The deck's editions, by the first date that each deals. Date a new one after its release."""


def edition_on(day: date) -> int:
    return EDITIONS[_first_day(day)]


def cards_of(day: date) -> list[str]:
    first = _first_day(day)
    return [cycle[(day - first).days % len(cycle)] for cycle in _cycles(first)]


def _first_day(day: date) -> date:
    return max(each for each in EDITIONS if each <= day)


@cache
def _cycles(first: date) -> list[list[str]]:
    """For each round, the cards that the days go round. Those just dealt come last."""
    before = range(1 - DAYS_APART, 0) if first > date.min else ()
    dealt = {key: days for days in before for key in cards_of(first + timedelta(days))}
    chance, deck = Chance(f"six/from/{first}"), builtin("everyday", EDITIONS[first])
    diet: tuple[Diet, ...] = ("no alcohol",) if first > date.min else ()
    shuffled = (chance.shuffled(list(playable(deck, stack, diet)), stack, 0) for stack in ROUNDS)
    return [sorted(keys, key=lambda key: dealt.get(key, -DAYS_APART)) for keys in shuffled]
