"""Amounts as people say them, since a voice reads "1/2 lb" as "one slash two ell bee"."""

import re
import unicodedata
from fractions import Fraction

from wellplayed_voice.numbers import NUMBERS

_UNITS = {
    "gram": "g gm gms gr",
    "kilogram": "kg kgs",
    "milligram": "mg",
    "ounce": "oz ozs",
    "fluid ounce": "floz",
    "pound": "lb lbs",
    "millilitre": "ml mls",
    "centilitre": "cl",
    "decilitre": "dl",
    "litre": "l ltr",
    "teaspoon": "tsp tsps",
    "tablespoon": "tbsp tbsps tbs tbl",
    "cup": "",
    "pint": "pt",
    "quart": "qt",
    "gallon": "gal",
    "piece": "pc pcs",
    "slice": "",
    "calorie": "cal cals kcal",
    "kilojoule": "kj",
    "second": "sec secs",
    "minute": "min mins",
    "hour": "h hr hrs",
    "centimetre": "cm",
    "kilometre": "km",
    "mile": "mi",
}
_SPELLINGS = {
    spelling: unit for unit, short in _UNITS.items() for spelling in (unit, *short.split())
}
_PARTS = {2: "half", 3: "third", 4: "quarter", 8: "eighth"}
_DECIMALS = {"25": Fraction(1, 4), "5": Fraction(1, 2), "75": Fraction(3, 4)}
_MEASURE = re.compile(
    rf"""(?<![\w.,/]) (?P<article>an?\s)?
    (?: (?: (?P<whole>\d{{1,3}}) (?:[\s-]|(?=\D)) )? (?P<part>[1-7][/\u2044][2348]|[¼½¾⅓⅔⅛⅜⅝⅞])
      | (?P<number>\d{{1,9}}(?:[.,]\d{{1,3}})*|\.\d+) )
    (?: (?P<gap>[\s-]?) (?P<unit>fl\.?\s?oz|{"|".join(_SPELLINGS)})
        (?: (?<=[a-z]{{3}})s )? (?:\.(?=\s(?-i:[a-z])))? )?
    (?![\w/])""",
    re.VERBOSE | re.IGNORECASE,
)


def in_words(text: str) -> str:
    """
    >>> in_words("250g, 1 Tbsp, 1/2 lb or a 12 fl. oz can")
    '250 grams, 1 tablespoon, half a pound or a 12 fluid ounce can'
    """
    return _MEASURE.sub(_spoken, text)


def _spoken(measure: re.Match[str]) -> str:
    unit = _SPELLINGS.get(re.sub(r"[\s.]", "", measure["unit"] or "").lower(), "")
    article, amount = measure["article"] or "", measure["number"]
    if amount and not unit:
        return measure[0]
    if amount:
        whole, _, decimals = amount.partition(".")
        part = _DECIMALS.get(decimals.rstrip("0"))
    else:
        # The compatibility form of "½" is 1, a fraction slash and 2.
        spelled = unicodedata.normalize("NFKC", measure["part"]).replace("\u2044", "/")
        whole, part = measure["whole"], Fraction(spelled)
        if part >= 1:
            return measure[0]
    if part:
        name = _PARTS[part.denominator]
        share = _one(name) if part.numerator == 1 else f"{NUMBERS[part.numerator]} {name}s"
        if whole not in (None, "", "0"):
            amount = f"{whole} and {share}"
        elif article:
            return f"{article}{name if part.numerator == 1 else share} {unit}".rstrip()
        elif not unit:
            return share
        else:
            return f"half {_one(unit)}" if name == "half" else f"{share} of {_one(unit)}"
    describes = article or measure["gap"] == "-"
    plural = "s" if unit and amount != "1" and not describes else ""
    return f"{article}{amount} {unit}{plural}".rstrip()


def _one(noun: str) -> str:
    return f"{'an' if noun in ('ounce', 'hour', 'eighth') else 'a'} {noun}"
