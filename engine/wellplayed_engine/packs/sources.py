"""What the published data says of an option, from its `source` cell."""

import re
from functools import cache, lru_cache
from math import fsum
from typing import NamedTuple

from wellplayed_engine.packs.model import NUTRIENTS, MakeUp, Option
from wellplayed_engine.packs.shipped import table

# Each data set's prefix in a `source` cell, with its name and the unit of its amounts.
_DATA_SETS = {"fndds": ("USDA FNDDS", "g"), "met": ("Compendium of Physical Activities", "min")}
_PART = re.compile(r"([0-9]+)\s*\*\s*([0-9]+(?:\.[0-9]+)?)")


def describe_source(source: str) -> str:
    """Spell out a `source` cell. Any other text, such as a pack author's note, comes back as is.

    >>> describe_source("fndds:92101900*480")
    'USDA FNDDS 92101900, Coffee, Latte: 480 g'
    """
    if not (parts := _parts(source)):
        return source
    name, unit = _DATA_SETS[parts[0].data_set]
    described = (
        f"{', '.join(filter(None, (code, row.get('description'))))}: {amount} {unit}"
        for _, code, amount, row in parts
    )
    return f"{name} {' + '.join(described)}"


def make_up_of(source: str) -> MakeUp | None:
    """If every part is a food that the built-in cards use.

    >>> round(make_up_of("fndds:92101900*480").sugar)
    19
    """
    totals = _totals(source)
    return MakeUp(*(totals[name] for name in NUTRIENTS)) if totals else None


def grams_of(option: Option, nutrient: str) -> float | None:
    """From the pack's own column if it has one, or else from the published data."""
    own: float | None = getattr(option.make_up, nutrient, None)
    return _totals(option.source).get(nutrient) if own is None else own


@lru_cache(4096)
def _totals(source: str) -> dict[str, float]:
    parts = _parts(source)
    if not parts or not all(part.row.get("water") for part in parts):
        return {}
    return {
        name: fsum(float(part.row[name]) * float(part.amount) / 100 for part in parts)
        for name in (*NUTRIENTS, "fibre", "salt")
    }


def effort_of(source: str) -> tuple[float, float] | None:
    """The MET value and the minutes, if it is one activity that the built-in cards use."""
    match _parts(source):
        case [part] if part.row.get("met"):
            return float(part.row["met"]), float(part.amount)
    return None


class _Part(NamedTuple):
    data_set: str
    code: str
    amount: str
    row: dict[str, str]
    """Empty for a code that no built-in card uses."""


def _parts(source: str) -> list[_Part]:
    prefix, _, recipe = source.partition(":")
    prefix = prefix.strip().lower()
    found = [_PART.fullmatch(part.strip().removeprefix(f"{prefix}:")) for part in recipe.split("+")]
    if prefix not in _DATA_SETS or not all(found):
        return []
    pairs = ((match[1], match[2]) for match in found if match)
    return [_Part(prefix, code, size, _rows().get(f"{prefix}:{code}", {})) for code, size in pairs]


@cache
def _rows() -> dict[str, dict[str, str]]:
    """The published row of every code that the built-in cards use. Foods are per 100 g."""
    return {row["code"]: row for row in table("sources")}
