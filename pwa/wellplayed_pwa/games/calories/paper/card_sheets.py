"""Fits cards on to pages. A wordy card gets smaller type; a wordy stack gets larger cards.

Nothing here can measure text, so it is estimated from the measures in box.css.
"""

import math
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby
from typing import NamedTuple

from wellplayed_engine import Chance
from wellplayed_engine.packs import Card
from wellplayed_pwa.core.formatting import serving

_PAGE_WIDTH, _PAGE_HEIGHT = 186, 246  # Millimetres that print on both A4 and Letter.
_SIDE_MARGINS, _TOP_AND_BOTTOM = 7, 12
_TYPE_SIZES = {"large": 3.4, "medium": 3.0, "small": 2.6}
_LAST_RESORT = "tiny"
_LINE_HEIGHT = 1.2


class Grid(NamedTuple):
    across: int
    down: int


_GRIDS = (Grid(3, 3), Grid(2, 3), Grid(2, 2), Grid(1, 1))


@dataclass(frozen=True)
class CardSheet:
    grid: Grid
    cards: list[tuple[Card, str]]
    """Each with the name of its type size."""


def card_sheets(cards: Iterable[Card]) -> list[CardSheet]:
    """The cards come stack by stack, and a stack's are all one size so that they shuffle."""
    by_grid: dict[Grid, list[tuple[Card, str]]] = {}
    for _, members in groupby(cards, lambda card: card.stack):
        stack = list(members)
        for grid in _GRIDS:
            sizes = [_type_size(card, grid) for card in stack]
            if _LAST_RESORT not in sizes:
                break
        by_grid.setdefault(grid, []).extend(zip(map(_shuffled, stack), sizes, strict=True))
    return [sheet for grid, sized in by_grid.items() for sheet in _sheets(grid, sized)]


def _sheets(grid: Grid, cards: list[tuple[Card, str]]) -> Iterator[CardSheet]:
    count = grid.across * grid.down
    for first in range(0, len(cards), count):
        yield CardSheet(grid, cards[first : first + count])


def _shuffled(card: Card) -> Card:
    """A pack may list its lightest option first. The order is the same at every printing."""
    return replace(card, options=tuple(Chance(card.id).shuffled(card.options, card.stack, 0)))


def _type_size(card: Card, grid: Grid) -> str:
    width = _PAGE_WIDTH / grid.across - _SIDE_MARGINS
    height = _PAGE_HEIGHT / grid.down - _TOP_AND_BOTTOM
    fitting = (name for name, em in _TYPE_SIZES.items() if _height(card, width / em) <= height / em)
    return next(fitting, _LAST_RESORT)


def _height(card: Card, width: float) -> float:
    """In ems, as the width is."""
    heading = 1.4 + max(_text_height(serving(card), width - 4, 0.85), 1) + 1.2
    height = heading + sum(_text_height(line, width, 1.15) for line in card.scenario.split("\n"))
    for option in card.options:
        effort = " Right now: 20 times" if option.right_now else ""
        height += 0.7 + _text_height(option.text + effort, width - 5, 1)
        if option.right_now:
            for easier in (f"Seated: {option.seated}", f"Gentle: {option.gentle}"):
                height += _text_height(easier, width - 1.6, 0.85)
    return height


def _text_height(text: str, width: float, size: float) -> float:
    # A word that does not fit leaves the end of its line empty.
    return math.ceil(_length(text) * size / (width - 1.5)) * size * _LINE_HEIGHT


def _length(text: str) -> float:
    if text.isascii() and not text.isupper():
        return len(text) * 0.54
    return sum(map(_letter_width, text))


@cache
def _letter_width(letter: str) -> float:
    if unicodedata.east_asian_width(letter) in ("W", "F"):
        return 1.05
    return 0.7 if letter.isupper() else 0.56
