"""Cells as text, whichever kind of file they came from."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeVar

from wellplayed_engine.packs import limits
from wellplayed_engine.packs.problems import PackError, Problem

T = TypeVar("T")
Progress = Callable[[str, float], None]
"""Is told of some long task, and how much of it is done, from 0 to 1."""
_PROGRESS_ROWS = 250


class RawRow(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")


class Sheet(NamedTuple):
    lines: list[RawRow]
    name: str
    delimiter: str
    """What separated the cells, if they came from text."""
    faults: dict[int, Problem]
    """By row, a cell that could not be read as its writer meant it."""


def watched(items: Iterable[T], expected: int, progress: Progress, task: str) -> Iterator[T]:
    for done, item in enumerate(items, 1):
        if done % _PROGRESS_ROWS == 0:
            progress(task, done / max(expected, done))
        yield item


def filled_lines(rows: Iterable[list[str]], expected: int, progress: Progress) -> list[RawRow]:
    lines = []
    for number, cells in enumerate(watched(rows, expected, progress, "Reading"), 1):
        if any(cells):
            lines.append(RawRow(number, cells))
        check_limit(len(lines), limits.FILLED_ROWS, "rows filled in")
        check_limit(number, limits.ROWS, "rows")
    return lines


def check_limit(count: float, most: int, what: str) -> None:
    if count > most:
        raise PackError(f"The file has more than {most:,} {what}, which is the limit.")
