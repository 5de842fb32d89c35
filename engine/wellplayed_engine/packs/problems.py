"""What is wrong with a pack, and where, in words for the person who made it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from wellplayed_engine.packs import limits
from wellplayed_engine.prose import capitalised


class Place(NamedTuple):
    """Somewhere in a spreadsheet. Rows and columns count from 1; 0 means none in particular."""

    sheet: str = ""
    row: int = 0
    column: int = 0
    heading: str = ""

    def __str__(self) -> str:
        parts = [
            self.sheet and f"sheet {quoted(self.sheet)}",
            self.row and f"row {self.row}",
            self.column and f"column {column_letters(self.column)}",
        ]
        text = ", ".join(part for part in parts if part)
        return capitalised(text) + (f" ({self.heading})" if self.heading else "")


WHOLE_FILE = Place()


@dataclass(frozen=True)
class Problem:
    message: str
    place: Place = WHOLE_FILE

    def __str__(self) -> str:
        return self.message if self.place == WHOLE_FILE else f"{self.place}: {self.message}"


class PackError(ValueError):
    """A pack that cannot be used, with everything that is wrong with it."""

    def __init__(self, *problems: Problem | str) -> None:
        super().__init__(*problems)
        self.problems = tuple(Problem(each) if isinstance(each, str) else each for each in problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class Unreadable(ValueError):
    """One cell that makes no sense. Its message finishes a sentence that starts with the cell."""


class Report:
    """Collects problems and warnings, so that one reading tells of them all."""

    def __init__(self) -> None:
        self._problems: list[Problem] = []
        self._warnings: list[Problem] = []
        self._unlisted_warnings = 0

    @property
    def clean(self) -> bool:
        return not self._problems

    def problem(self, message: str, place: Place = WHOLE_FILE) -> None:
        if len(self._problems) == limits.PROBLEMS:
            enough = f"Checking stopped after {limits.PROBLEMS:,} problems."
            raise PackError(*_in_order(self._problems), enough)
        self._problems.append(Problem(message, place))

    def warn(self, message: str, place: Place = WHOLE_FILE) -> None:
        if len(self._warnings) == limits.PROBLEMS:
            self._unlisted_warnings += 1
        else:
            self._warnings.append(Problem(message, place))

    def close(self) -> tuple[Problem, ...]:
        """Raise the problems if there are any, or else return the warnings."""
        if self._problems:
            raise PackError(*_in_order(self._problems))
        warnings = _in_order(self._warnings)
        if self._unlisted_warnings:
            warnings.append(Problem(f"There are {self._unlisted_warnings:,} more warnings."))
        return tuple(warnings)


def _in_order(problems: Iterable[Problem]) -> list[Problem]:
    return sorted(problems, key=lambda problem: problem.place)


def column_letters(column: int) -> str:
    """A column's name in a spreadsheet: A for 1, AA for 27."""
    before, last = divmod(column - 1, 26)
    return (column_letters(before) if before else "") + chr(ord("A") + last)


def quoted(text: str, most: int = 40) -> str:
    text = text.replace("\n", " ")
    return f"“{text if len(text) <= most else text[: most - 1] + '…'}”"
