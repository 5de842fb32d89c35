"""The rows of the public data sets in `data/`, and what they say of an option."""

import csv
from fractions import Fraction
from pathlib import Path


def published(name):
    """One table of the extract, by the code in its first column."""
    with (Path(__file__).parent / "data" / name).open(encoding="utf-8", newline="") as file:
        return {next(iter(row.values())): row for row in csv.DictReader(file)}


FOODS, PORTIONS, ACTIVITIES = map(published, ["foods.csv", "portions.csv", "activities.csv"])
_COLUMNS = {"fibre": "fiber_g", "saturated fat": "sat_fat_g", "sodium": "sodium_mg"}
_SALT_IN_SODIUM = 2.5


def parts(option, data_set):
    """The (code, amount) pairs of an option's source."""
    prefix, recipe = option.source.split(":")
    assert prefix == data_set, option
    pairs = (part.split("*") for part in recipe.split("+"))
    return [(code, Fraction(amount)) for code, amount in pairs]


def amount(option, of):
    """Calories eaten or burnt, or grams. Water is what the nutrients and the salt leave over."""
    match of:
        case "calories":
            return abs(option.calories)
        case "weight":
            return float(sum(grams for _, grams in parts(option, "fndds")))
        case "salt":
            return _SALT_IN_SODIUM * amount(option, "sodium") / 1000
        case "starch":
            return amount(option, "carb") - amount(option, "sugar") - amount(option, "fibre")
        case "water":
            solids = ("fat", "carb", "protein", "alcohol", "salt")
            return amount(option, "weight") - sum(amount(option, each) for each in solids)
    column = _COLUMNS.get(of, f"{of}_g")
    return sum(float(FOODS[code][column]) * grams / 100 for code, grams in parts(option, "fndds"))
