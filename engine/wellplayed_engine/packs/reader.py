"""The way into the importer, which is not loaded until somebody imports a pack."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from wellplayed_engine.packs.model import Pack
from wellplayed_engine.packs.problems import PackError, Problem


class Reading(NamedTuple):
    pack: Pack
    warnings: tuple[Problem, ...]


@dataclass(frozen=True)
class Hints:
    """What a file's owner says of it. A column goes by its heading or its letter.

    None leaves a column to the importer, and "" says that there is no such column.
    """

    option: str | None = None
    calories: str | None = None
    category: str | None = None
    serving: str | None = None
    per: str = ""
    """The amount that every figure is for, such as "100 g"."""
    kilojoules: bool | None = None
    encoding: str = ""
    serving_unit: str = ""
    time_unit: str = ""
    """These two are for servings and durations that are bare numbers."""
    decimal: str = ""
    """The decimal mark, where a figure such as 1.234 could have either."""
    stacks: Mapping[str, str] = field(default_factory=dict)
    """By category. "" leaves the category out."""
    ingredients: bool = False
    """Keep raw meat, flour and the like."""


class Example(NamedTuple):
    """A row, as it is read."""

    name: str
    amount: str
    calories: int


class Answer(NamedTuple):
    value: str | bool
    label: str
    examples: list[Example]


class Question(PackError):
    """A table that can be read in several ways. Each answer is a value for one field of `Hints`."""

    def __init__(self, hint: str, text: str, answers: Sequence[Answer]) -> None:
        super().__init__(text)
        self.hint, self.answers = hint, answers

    def answered(self, hints: Hints, answer: Answer) -> Hints:
        return replace(hints, **{self.hint: answer.value})  # type: ignore[arg-type]


def read_pack(data: bytes | str, name: str, hints: Hints | None = None) -> Reading:
    """Read CSV, TSV, xlsx or pasted cells. Raises `PackError`, listing every problem."""
    from wellplayed_engine.packs.importer import Importer

    return Importer(data).read(name, hints or Hints())


def is_workbook(data: bytes | str) -> bool:
    return isinstance(data, bytes) and data.startswith(b"PK\x03\x04")
