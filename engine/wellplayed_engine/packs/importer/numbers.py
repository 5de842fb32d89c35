"""Numbers as people write them: `1,200`, `350,5`, `1 464 kJ`, `−80 kcal`, `1:30`."""

import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache
from math import isclose
from typing import NamedTuple

from wellplayed_engine.packs import limits
from wellplayed_engine.packs.figures import KILOJOULES_PER_CALORIE
from wellplayed_engine.packs.problems import Unreadable
from wellplayed_engine.packs.vocabulary import is_one_of, which

FOOTNOTE_MARKS = "*†‡⁰¹²³⁴⁵⁶⁷⁸⁹ᵃᵇᶜ "
_QUANTITY = re.compile(
    r"'?(?:~|≈|about|approx\.?|ca?\.)? ?(?P<sign>[-−–+(]?) ?"
    r"(?P<numeral>[.,]?\d(?:[\d.,'’ ]{0,24}\d)?(?:e[-+]?\d{1,2})?)\.?"
    r" ?(?P<unit>[^\W\d_]*)\.?(?P<after>[-)]?)"
)
_NUMERAL = re.compile(
    r"(?P<whole>[1-9]\d{0,2}(?P<separator>[.,'’ ])\d{3}(?:(?P=separator)\d{3})*(?!e)|\d*)"
    r"(?:(?!(?P=separator))(?P<mark>[.,])(?P<fraction>\d+))?(?P<exponent>e[-+]?\d+)?"
)
_PAIR = re.compile(r"([^/(]{1,20}?) ?(?:[/(]|(?<=[JjlL]) ) ?([^/()]{1,20})\)?")
_SECONDS_IN = {"s": 1, "min": 60}
_REP_UNITS = {"", "rep", "reps", "times", "repetitions"}


class Quantity(NamedTuple):
    amount: float
    unit: str
    decimal_mark: str
    decimals: int
    doubtful_mark: str
    """The mark of `1,200`, which is read as thousands but might be a decimal one."""

    def given(self, decimal_mark: str) -> float:
        is_decimal = self.doubtful_mark and self.doubtful_mark == decimal_mark
        return self.amount / 1_000 if is_decimal else self.amount


@lru_cache(maxsize=4_096)
def quantity(text: str) -> Quantity | None:
    plain = unicodedata.normalize("NFKC", text.rstrip(FOOTNOTE_MARKS)).casefold()
    found = _QUANTITY.fullmatch(plain)
    numeral = found and _NUMERAL.fullmatch(found["numeral"])
    if not found or not numeral or (found["sign"] == "(") != (found["after"] == ")"):
        return None
    whole, fraction = "".join(filter(str.isdecimal, numeral["whole"])), numeral["fraction"] or ""
    amount = float(f"{whole}.{fraction or 0}{numeral['exponent'] or ''}")
    negative = found["sign"] not in ("", "+") or found["after"]
    doubtful = re.fullmatch(r"[1-9]\d{0,2}([.,])\d{3}", numeral[0])
    marks = numeral["mark"] or "", len(fraction), doubtful[1] if doubtful else ""
    return Quantity(-amount if negative else amount, found["unit"], *marks)


@lru_cache(maxsize=4_096)
def energy(text: str) -> Quantity | None:
    """A figure whose unit is "kcal", "kj" or none. Of a label's `1046/250`, it is the calories.

    >>> energy("1046 kJ / 250 kcal")[:2], energy("250/1046")[:2], energy("250/300")
    ((250.0, 'kcal'), (250.0, 'kcal'), None)
    """
    if found := quantity(text):
        for unit, words in (("kcal", "headings.kilocalories"), ("kj", "headings.kilojoules")):
            if found.unit and is_one_of(found.unit, words):
                return found._replace(unit=unit)
        return None if found.unit else found
    pair = _PAIR.fullmatch(text)
    both = sorted(filter(None, map(energy, pair.groups()))) if pair else []
    if len(both) == 2 and are_twins(both[0].amount, both[1].amount):
        return both[0]._replace(unit="kcal")
    return None


def are_twins(calories: float, kilojoules: float) -> bool:
    """Whether they are one figure, as far as labels agree."""
    return isclose(calories * KILOJOULES_PER_CALORIE, kilojoules, rel_tol=0.06, abs_tol=4)


def is_figure(text: str) -> bool:
    return energy(text) is not None


def read_seconds(text: str, unit: str = "s") -> int:
    """`unit` is that of a bare number."""
    if clock := re.fullmatch(r"(?:(\d{1,2}):)?(\d{1,2}):([0-5]\d)", text):
        hours, minutes, seconds = map(int, clock.groups("0"))
        return (hours * 60 + minutes) * 60 + seconds
    found = quantity(text)
    if not found or not (size := _SECONDS_IN.get(which(found.unit or unit, "units") or "")):
        raise Unreadable("is not a time. Give it in seconds, such as 60.")
    return rounded(found.amount * size)


def read_reps(text: str) -> int:
    if (reps := whole_number(text.strip("x× "), _REP_UNITS)) is None:
        raise Unreadable("is not a count. Give a whole number, such as 20.")
    return reps


def grams_in(text: str) -> float | None:
    found = quantity(text)
    if not found or found.unit not in ("", "g") or not 0 <= found.amount <= limits.GRAMS:
        return None
    return found.given(found.doubtful_mark)  # In a serving, 1.234 is never over a thousand grams.


def whole_number(text: str, units: Collection[str] = ("",)) -> int | None:
    found = quantity(text)
    return int(found.amount) if found and found.unit in units and found.amount % 1 == 0 else None


def rounded(amount: float) -> int:
    """Halves go away from zero, as they do in a spreadsheet."""
    return int(amount + (0.5 if amount >= 0 else -0.5))
