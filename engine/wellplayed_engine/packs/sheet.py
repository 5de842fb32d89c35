"""Cells as text, whichever kind of file they came from."""

from dataclasses import dataclass
from typing import NamedTuple


class Line(NamedTuple):
    number: int
    cells: list[str]


@dataclass(frozen=True)
class Sheet:
    lines: list[Line]
    """Only those with something in them."""
    name: str = ""
    delimiter: str = ""
    """What separated the cells, if they came from text."""
