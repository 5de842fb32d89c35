"""Amounts as people write them: a serving's size, and what a heading says its figures are for."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from wellplayed_engine.packs.text import words
from wellplayed_engine.packs.vocabulary import is_one_of, mentions, pattern, which

# A kitchen's measures differ from country to country, so they are never turned into millilitres.
_SIZES: dict[str, dict[str, float]] = {
    "g": {"g": 1, "kg": 1_000, "oz": 28.3495, "lb": 453.592},
    "ml": {"ml": 1, "cl": 10, "dl": 100, "litre": 1_000, "fl oz": 29.5735},
    "cup": {"tsp": 5, "tbsp": 15, "cup": 240, "pint": 480},
    "min": {"s": 1 / 60, "min": 1, "hour": 60},
}
_DIMENSIONS = {unit: dimension for dimension, sizes in _SIZES.items() for unit in sizes}
_AMOUNT = re.compile(
    r"(?:\bper |(?:(?P<times>\d{1,2}) ?[x×] ?)?(?<![\d.,/])"
    r"(?:(?:(?P<whole>\d{1,3}) )?(?P<over>\d{1,2})/(?P<under>[1-9]\d?)"
    r"|(?P<thousands>[1-9](?:[, ]\d{3}|\.\d\d0))|(?P<decimal>\d{0,5}[.,]?\d{1,6})))"
    r"[ -]?(?P<unit>[^\W\d_]+)"
)


class Measure(NamedTuple):
    dimension: str
    amount: float
    text: str


PER_SERVING = Measure("other", 1, "1 serving")
PER_100_G = Measure("g", 100, "100 g")
PER_100_EITHER = Measure("g/ml", 100, "100 g/ml")


@lru_cache(maxsize=1_024)
def _amounts(text: str) -> list[Measure]:
    """
    >>> [each.text for each in _amounts("kcal_100g, Cal/kg/h, 1½ cups, kJ per slice")]
    ['100 g', '1 kg', '1 hour', '1.5 cup', '1 slice']
    """
    plain = unicodedata.normalize("NFKC", re.sub("(?=[¼-¾⅐-⅞])|_", " ", text)).casefold()
    plain = re.sub(r"fl(?:uid)?\.? ?(?:oz|ounces?)", "floz", plain.replace("⁄", "/"))
    plain = " ".join(pattern("headings.per").sub("per", plain).split())
    found = []
    for part in _AMOUNT.finditer(re.sub(r" ?(?<!\d)/ ?|\ban (?=h)", " per ", plain)):
        if (unit := which(part["unit"], "units")) and (amount := _amount(part, unit)):
            size = _SIZES[_DIMENSIONS[unit]][unit]
            found.append(Measure(_DIMENSIONS[unit], amount * size, f"{amount:g} {unit}"))
        elif f"per {part['unit']}" in plain and not is_one_of(part["unit"], "headings.helping"):
            found.append(Measure("other", 1, f"1 {part['unit']}"))
    return found


def _amount(part: re.Match[str], unit: str) -> float:
    if part["over"]:
        amount = int(part["whole"] or 0) + int(part["over"]) / int(part["under"])
    elif part["thousands"] and unit in ("g", "ml"):
        amount = float(re.sub(r"\D", "", part["thousands"]))
    else:
        amount = float(re.sub("[, ]", ".", part["thousands"] or part["decimal"] or "1"))
    return amount * int(part["times"] or 1)


def measures(serving: str) -> dict[str, float]:
    """The serving in grams, millilitres and minutes, as far as it says."""
    found: dict[str, float] = {}
    for dimension, amount, text in _amounts("" if "each" in words(serving) else serving):
        if dimension == "min":  # As in "1 h 30 min".
            found[dimension] = found.get(dimension, 0) + amount
        elif dimension not in found or text.endswith((" g", " ml")):
            found[dimension] = amount
    return found


def basis_of(heading: str) -> Measure | None:
    """What a heading's figures are for. A weight beside a time is the body's."""
    found = _amounts(re.sub(r"(?<!\d)100\W*$", "100 g", heading))
    if PER_100_G in found and "ml" in words(heading):
        return PER_100_EITHER
    found = found + [PER_SERVING] * mentions(heading, "headings.helping")
    ranked = sorted(found, key=lambda each: (each.dimension != "min", each.dimension == "other"))
    return next(iter(ranked), None)


def unit_in(heading: str) -> str:
    said = words(re.sub(r"(?i)fl[. _]*oz", "floz", heading))
    units = [unit for word in said if (unit := which(word, "units"))]
    return "g/ml" if units[:2] == ["g", "ml"] else next(iter(units), "")


def _scale(basis: Measure | None, serving: str) -> float | None:
    """What turns a figure for the basis into one for the serving. None if they do not compare."""
    if basis is None or basis == PER_SERVING or basis.text == serving:
        return 1
    size = measures(serving)
    if basis == PER_100_G and size == {"ml": 100}:  # A table of foods says so of its drinks.
        return 1
    same = (size[unit] for unit in basis.dimension.split("/") if unit in size and unit != "other")
    return next(same, 0) / basis.amount or None


def scaled(serving: str, basis: Measure | None) -> tuple[str, float]:
    """The serving to show, and what to multiply a figure for the basis by."""
    if (times := _scale(basis, serving)) or not basis:
        return serving, times or 1
    # Nobody eats a gram, or runs for a minute.
    if basis.dimension == "min" and basis.amount < 10:
        return "30 min", 30 / basis.amount
    if basis.dimension in ("g", "ml") and not 5 <= basis.amount < 1_000:
        return f"100 {basis.dimension}", 100 / basis.amount
    return basis.text, 1
