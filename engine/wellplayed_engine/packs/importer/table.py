"""Finds the tables in a sheet, among its titles and notes, and gives each column its heading."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, takewhile, zip_longest
from statistics import fmean

from wellplayed_engine.packs import limits
from wellplayed_engine.packs.importer.numbers import energy, is_figure
from wellplayed_engine.packs.importer.sheet import RawRow, Sheet
from wellplayed_engine.packs.problems import Place, column_letters, quoted
from wellplayed_engine.packs.vocabulary import is_made_of, is_one_of, mentions, which
from wellplayed_engine.text import tidy

ENERGY = ("headings.kilocalories", "headings.kilojoules", "headings.energy", "headings.met")
SAMPLE_ROWS = 300
_UNITS = (*ENERGY, "headings.unit", "headings.per", "headings.helping", "headings.nutrient")


@dataclass(eq=False)
class Column:
    index: int
    parts: list[str]
    """Its cell in each row of the header."""
    sample: list[str]
    """Its filled cells in rows from all over the table."""

    def __post_init__(self) -> None:
        self.heading, self.letter = " ".join(self.parts), column_letters(self.index + 1)
        self.figures = [found for cell in self.sample if (found := energy(cell))]
        self.is_numeric = len(self.figures) > len(self.sample) / 2
        self.mean = fmean([abs(each.amount) for each in self.figures] or [0])

    def __str__(self) -> str:
        return f"column {self.letter} ({quoted(self.heading or self.sample[0], 80)})"

    def is_called(self, *lists: str) -> bool:
        return any(is_one_of(bare_name(part), *lists) for part in self.parts)

    def says(self, *lists: str) -> bool:
        return mentions(self.heading, *lists)


@dataclass(eq=False)
class DataTable:
    sheet: Sheet
    header: list[RawRow]
    body: list[RawRow]
    notes: list[str]
    """The text below it, then its sheet's name, and then its titles."""

    def __post_init__(self) -> None:
        self.place = Place(self.sheet.name, self.header[0].number if self.header else 0)
        self.rows = [line for line in self.body if line.filled > 1]
        self.sample = self.rows[:: len(self.rows) // SAMPLE_ROWS + 1]

    @cached_property
    def columns(self) -> list[Column]:
        """Those that have a heading or a cell."""
        header = [line.cells for line in self.header] or [[]]
        width = max((len(line.cells) for line in self.sample), default=0)
        columns, group = [], ""
        for index, (_, *parts) in enumerate(zip_longest([""] * width, *header, fillvalue="")):
            # A heading that is merged across "kJ" and "kcal" is stored only above the first.
            group = parts[0] or (group if is_made_of(parts[-1], *_UNITS) else "")
            heading = dict.fromkeys(tidy(part) for part in (group, *parts[1:]) if part.strip("-"))
            sample = [cell for line in self.sample if (cell := line.cell(index))]
            columns.append(Column(index, list(heading), sample))
        return [column for column in columns if column.parts or column.sample]

    @property
    def headings(self) -> list[str]:
        return [column.heading for column in self.columns if column.heading]

    def variety(self, column: Column) -> float:
        """From near 0, for one value throughout, to 1, for another in each row."""
        return len({line.cell(column.index) for line in self.rows} - {""}) / (len(self.rows) or 1)


def find_tables(sheet: Sheet) -> Iterator[DataTable]:
    """Each header starts a table, so a file may repeat its header or hold several."""
    lines = [line for line in sheet.lines if not _is_decoration(line)]
    blocks = [_first_header(lines[: limits.HEADER_ROWS + 4])]
    for at, line in enumerate(lines):
        if blocks[0] and at >= blocks[-1].stop and is_header(line.cells):
            blocks.append(_header_rows(lines, at, blocks[-1].stop))
    titles = [" ".join(line.cells) for line in lines[: blocks[0].start]]
    footnotes = _lone_cells_at_end(lines)
    for block, after in pairwise([*blocks, range(len(lines), 0)]):
        body = lines[block.stop : after.start]
        own = _lone_cells_at_end(lines[max(blocks[0].stop, block.start - 3) : block.start])[::-1]
        notes = [*footnotes, sheet.name, *(own or titles)]
        yield DataTable(sheet, lines[block.start : block.stop], body, notes)


def is_header(cells: list[str]) -> bool:
    """Whether they name columns beyond doubt."""
    if any(map(str.isdecimal, cells)) or any(map(is_figure, cells)):
        return False
    names = [bare_name(cell) for cell in cells if cell]
    has_energy = len(names) > 1 and any(is_made_of(name, *ENERGY) for name in names)
    return has_energy or {"colour", "action"} <= {which(name, "columns") for name in names}


def bare_name(heading: str) -> str:
    """Without its remark or unit, as in "Serving (g)", "kcal_per_100g" or "protein_g"."""
    name = re.split(r"(?i)[(\[/]|[ _]per(?![a-z])|[ _](?=100)|[ _]g$", heading)[0]
    return "no" if heading == "#" else name


def _first_header(lines: list[RawRow]) -> range:
    """The first beyond doubt, or else the fullest row of words above the figures."""
    certain = (at for at, line in enumerate(lines) if is_header(line.cells))
    wordy = takewhile(lambda line: line.filled < 2 or not any(map(is_figure, line.cells)), lines)
    fullest = sorted((-line.filled, at) for at, line in enumerate(wordy) if line.filled > 1)
    at = next(certain, fullest[0][1] if fullest else None)
    return range(0) if at is None else _header_rows(lines, at, 0)


def _header_rows(lines: list[RawRow], at: int, floor: int) -> range:
    """With a row of groups above it, and any rows of units below."""
    start, stop = at, at + 1
    if at > floor and not any(map(is_figure, above := lines[at - 1].cells)):
        has_groups = mentions(" ".join(above[1:]), *ENERGY, "headings.helping", "headings.unit")
        is_lower_half = _is_units(lines[at]) and not lines[at].cells[0] and any(above[1:])
        start -= lines[at - 1].number + 1 == lines[at].number and (has_groups or is_lower_half)
    while stop < len(lines) and _is_units(lines[stop]):
        stop += 1
    return range(start, stop)


def _is_units(line: RawRow) -> bool:
    units = [is_made_of(cell, *_UNITS) for cell in line.cells[1:] if cell.strip("-")]
    return sum(units) > len(units) / 2 and not any(map(is_figure, line.cells))


def _lone_cells_at_end(lines: list[RawRow]) -> list[str]:
    return ["".join(line.cells) for line in takewhile(lambda line: line.filled == 1, lines[::-1])]


def _is_decoration(line: RawRow) -> bool:
    """A comment, or a ruled line."""
    is_comment = line.cells[0].startswith("# ") and line.filled == 1
    return is_comment or not any(cell.strip("-=:") for cell in line.cells)
