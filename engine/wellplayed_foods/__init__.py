"""The foods of USDA's FNDDS 2021-2023, a package apart so that a phone loads it only to search.

>>> latte = search("latte")[0]
>>> latte.description, latte.portions["1 medium"], latte.calories(480)
('Coffee, Latte', 480.0, 206)
"""

import csv
import heapq
import re
import unicodedata
from functools import cache
from importlib.resources import files
from typing import NamedTuple


class Food(NamedTuple):
    code: str
    description: str
    kcal_per_100g: str
    weights: str
    category: str

    @property
    def portions(self) -> dict[str, float]:
        """Grams, by the portion's name."""
        pairs = (portion.split("=") for portion in self.weights.split("|") if portion)
        return {name: float(grams) for name, grams in pairs}

    def calories(self, grams: float) -> int:
        return int(int(self.kcal_per_100g) * grams / 100 + 0.5)

    def source(self, grams: float) -> str:
        return f"fndds:{self.code}*{grams:g}"


@cache
def by_code() -> dict[str, Food]:
    return {row[0]: Food(*row) for row in _rows("foods.csv")}


def search(typed: str, most: int = 30) -> list[Food]:
    """Foods with a word that starts like each typed one: whole words first, then plain foods."""
    words = [f" {word}" for word in _stems(typed).split()]
    found = _index() if words else []
    for word in words:
        found = [(text, food) for text, food in found if word in text]

    def distance(entry: tuple[str, Food]) -> tuple[int, int]:
        text, food = entry
        whole = sum(f"{word} " in text for word in words)
        plain = re.sub(r", (NFS|raw)$", "", food.description)
        return -whole, len(plain) + (0 if text.startswith(tuple(words)) else 5)

    return [food for _, food in heapq.nsmallest(most, found, key=distance)]


@cache
def _index() -> list[tuple[str, Food]]:
    """Each food's words, and the British ones for them."""
    names = [(_stems(american), _stems(british)) for american, british in _rows("british.csv")]
    texts = ((_stems(food.description), food) for food in by_code().values())
    return [
        (text + "".join(to for name, to in names if name in text), food) for text, food in texts
    ]


def _rows(name: str) -> list[list[str]]:
    return list(csv.reader((files(__name__) / name).read_text("utf-8").splitlines()))[1:]


def _stems(text: str) -> str:
    """Plain words between spaces, cut so that a singular and its plural are the same."""
    unaccented = re.sub("['’\u0300-\u036f]", "", unicodedata.normalize("NFKD", text).lower())
    return re.sub(r"(?:(?<=\w{3})(?:ie?s?|e?s|[ey]))?\W+", " ", f" {unaccented} ")
