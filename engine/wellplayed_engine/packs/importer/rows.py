"""A table's lines as rows of named cells. A line that does not fit its header is never read."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import TypeVar

from wellplayed_engine.packs import limits
from wellplayed_engine.packs.diets import classified
from wellplayed_engine.packs.importer.mapping import ColumnMapping
from wellplayed_engine.packs.importer.measures import scaled
from wellplayed_engine.packs.importer.numbers import grams_in, is_figure, read_seconds, rounded
from wellplayed_engine.packs.importer.sheet import RawRow, check_limit
from wellplayed_engine.packs.importer.table import SAMPLE_ROWS
from wellplayed_engine.packs.importer.units import NOTHING, Units
from wellplayed_engine.packs.model import DIETS, NUTRIENTS, Diet, Option
from wellplayed_engine.packs.problems import Place, Problem, Report, Unreadable, quoted
from wellplayed_engine.packs.reader import Example
from wellplayed_engine.packs.text import keyword, unescape
from wellplayed_engine.packs.vocabulary import is_one_of, normalised, which

T = TypeVar("T")

FORMULA_ERRORS = {"#N/A", "#REF!", "#NAME?", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!", "#ERROR!"}
_TAKEN_AS_WRITTEN = {"card", "scenario", "option", "action", "description", *NUTRIENTS}
_WORDY = re.compile(r"(?i)(?!trace|spur|null|none)[^\W\d]{4}\D*")
_VERDICTS = dict.fromkeys(("yes", *"1✓✔✅"), True) | dict.fromkeys(("no", *"0✗✘❌"), False)
_BETWEEN_TAGS = re.compile(r"\b(?:n/a|and|(?:may )?contains?|suitable for)\b|[,;|+&/]")


@dataclass(eq=False)
class Row:
    units: Units
    report: Report
    line: RawRow
    cells: dict[str, str]
    """By column name, without the empty ones."""
    misfit: Problem | None
    """Why it has no cells."""

    def get(self, column: str) -> str:
        return self.cells.get(column, "")

    def place(self, name: str = "") -> Place:
        tags = self.units.mapping.tags[0] if name == "tags" and self.units.mapping.tags else None
        column = self.units.mapping.columns.get(name, tags)
        where = (column.index + 1, column.heading) if column else (0, "")
        return Place(self.units.mapping.table.sheet.name, self.line.number, *where)

    def problem(self, column: str, message: str) -> None:
        self.report.problem(message, self.place(column))

    def warn(self, column: str, message: str) -> None:
        self.report.warn(message, self.place(column))

    def read(self, column: str, reader: Callable[[str], T]) -> T | None:
        """What the cell means. None if it is empty, or unreadable and now reported."""
        try:
            return reader(self.cells[column]) if column in self.cells else None
        except Unreadable as reason:
            self.problem(column, f"{quoted(self.cells[column])} {reason}")
            return None

    def seconds(self) -> int | None:
        return self.read("seconds", lambda cell: read_seconds(cell, self.units.time_unit)) or None

    def tags(self) -> list[str]:
        parts = _BETWEEN_TAGS.split(self.get("tags").lower())
        tags = dict.fromkeys(tag.strip(" .:") for tag in parts if keyword(tag))
        return [tag for tag in tags if not is_one_of(tag, "tags.none")]

    def food(self, option: Option, category: str = "") -> Option:
        """The option with its tags, and all that the row says of the diets."""
        tags = self.tags() + ["alcohol"] * bool(grams_in(self.get("alcohol")))
        stated: dict[Diet, bool | None] = {}
        for column in self.units.mapping.flags:
            cell = self.line.cell(column.index)
            verdict = _VERDICTS.get(which(cell, "answers") or cell)
            name = re.sub(r"^(is|contains|suitable for) |s$", "", normalised(column.heading))
            for diet in DIETS:
                if cell and name in (diet, diet.removeprefix("no ")):
                    stated[diet] = verdict if name == diet or verdict is None else not verdict
            tags += [name] if verdict and name not in DIETS else []
        option = replace(option, tags=tuple(dict.fromkeys(tags))) if tags else option
        return classified(option, stated, category, self.get("description"))


def read_rows(units: Units, report: Report) -> Iterator[Row]:
    mapping = units.mapping
    for line, misfit in _fitted(mapping):
        cells = {name: line.cell(column.index) for name, column in mapping.columns.items()}
        tags = (line.cell(column.index) for column in mapping.tags)
        cells |= {"serving": units.serving(line), "tags": "/".join(filter(None, tags))}
        cells = {
            name: unescape(cell if name == "scenario" else cell.replace("\n", " "))
            for name, cell in cells.items()
            if cell and not misfit and (cell not in NOTHING or name in _TAKEN_AS_WRITTEN)
        }
        yield Row(units, report, line, cells, misfit)


def pack_rows(units: Units, report: Report) -> Iterator[Row]:
    """A pack's rows are held to every rule, and nothing of it is left out in silence."""
    table, ids = units.mapping.table, units.mapping.columns.get("card")
    check_limit(round(table.variety(ids) * len(table.rows)) if ids else 0, limits.CARDS, "cards")
    rows = list(read_rows(units, report))
    while len(rows) > 1 and _is_footer(rows[-1], rows[-2]):
        first = quoted(next(filter(None, rows[-1].line.cells)))
        rows.pop().warn("", f"{first} looks like a note, so the row is left out.")
    for row in rows:
        if fault := row.misfit or table.sheet.faults.get(row.line.number):
            report.problem(fault.message, fault.place)
        for name in row.cells.keys() - {"calories", *NUTRIENTS}:
            if row.cells[name] in FORMULA_ERRORS:
                row.problem(name, f"The formula here gave the error {row.cells[name]}.")
        if row.cells.keys() - NUTRIENTS:
            yield row
    for column in units.mapping.unused:
        if column.sample:
            place = Place(table.sheet.name, 0, column.index + 1, column.heading)
            report.warn("This column is not used, so it is left out.", place)


def examples(units: Units) -> dict[int, Example]:
    """The first rows that can be read, by their numbers."""
    found, written = {}, ""
    for row in islice(read_rows(units, Report()), 0 if units.mapping.missing else SAMPLE_ROWS):
        written = row.get("serving") or (written if units.mapping.kind == "cards" else "")
        if row.get("option") and is_figure(row.get("calories")):
            serving, times = scaled(written, units.basis)
            amount = f"{seconds} seconds" if (seconds := row.seconds()) else serving
            calories = abs(rounded(units.calories(row.get("calories")) * times))
            found[row.line.number] = Example(row.get("option"), amount, calories)
    return found


def _is_footer(row: Row, above: Row) -> bool:
    first, *rest = filter(None, row.line.cells)
    if rest:
        return is_one_of(first, "headings.total") and all(map(is_figure, rest))
    # A lone cell that adjoins the table may be an unfinished row, which must be reported.
    is_content = row.cells.keys() & {"scenario", "option", "calories", "action"}
    return not is_content or row.line.number > above.line.number + 1


def _fitted(mapping: ColumnMapping) -> Iterator[tuple[RawRow, Problem | None]]:
    """Each line, with a problem if a stray delimiter, or a missing one, has moved its cells."""
    table, sheet = mapping.table, mapping.table.sheet
    width = max((len(line.cells) for line in table.header or table.sample[:1]), default=0)
    full = [line.cells for line in table.sample if len(line.cells) >= width]
    # Some programs end every row but the header with a delimiter.
    usual, is_padded = min(map(len, full), default=width), not all(cells[-1] for cells in full)
    last = max((each.index for each in table.columns if each.heading), default=width)
    # A spreadsheet keeps a row's cells where a stray comma once pushed them.
    gappy = (column for column in table.columns if len(column.sample) < len(table.sample))
    strays = [column for column in gappy if column.index > last]
    numeric = {column.index for column in table.columns if column.is_numeric}
    energy = mapping.columns.get("calories", table.columns[0])
    for line in table.body:
        count, misfit = len(line.cells), sheet.faults.get(line.number) if sheet.delimiter else None
        moved = any(is_figure(line.cell(column.index)) for column in strays)
        if sheet.delimiter and count > width:
            moved |= any(line.cells[width if count == usual else energy.index + 1 :])
        elif sheet.delimiter and mapping.kind == "foods" and line.filled > 1 and count < width:
            moved |= energy.index + 1 in numeric and (is_padded or count in numeric)
        if mapping.kind == "foods" and line.filled > 1:
            # Pushed into an empty last column, it leaves a word in a column of numbers.
            moved |= any(_WORDY.fullmatch(line.cell(at)) for at in numeric if at < energy.index)
        if moved and not misfit:
            advice = f"Put quotation marks round any cell that holds a “{sheet.delimiter or ','}”."
            message = f"The row's cells do not line up with the header. {advice}"
            misfit = Problem(message, Place(sheet.name, line.number))
        yield line, misfit
