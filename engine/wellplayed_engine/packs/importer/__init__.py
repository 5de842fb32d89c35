"""A file, or pasted cells, to a pack: the whole of it, or every reason why not.

The steps are cells (`sheet`), tables (`table`), what their columns mean (`mapping`, `units`), rows
(`rows`), and then `grouping` by card, `dealing` of `foods` into cards, or `habits`.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice

from wellplayed_engine.packs import limits
from wellplayed_engine.packs.importer.dealing import deal
from wellplayed_engine.packs.importer.delimited import read_delimited
from wellplayed_engine.packs.importer.foods import Foods
from wellplayed_engine.packs.importer.grouping import group
from wellplayed_engine.packs.importer.habits import read_habits
from wellplayed_engine.packs.importer.mapping import ColumnMapping
from wellplayed_engine.packs.importer.measures import basis_of
from wellplayed_engine.packs.importer.rows import examples, pack_rows, read_rows
from wellplayed_engine.packs.importer.sheet import Progress, check_limit
from wellplayed_engine.packs.importer.table import DataTable, find_tables
from wellplayed_engine.packs.importer.units import Units
from wellplayed_engine.packs.model import Pack
from wellplayed_engine.packs.problems import PackError, Report, quoted
from wellplayed_engine.packs.reader import Example, Hints, Question, Reading, is_workbook
from wellplayed_engine.prose import listed
from wellplayed_engine.text import tidy

_EXAMPLES = 3
_NO_TABLE = (
    "No table was found. A list of foods needs a column of names and one of calories; "
    "a card pack needs stack, scenario, option and calories; "
    "a habit pack needs colour, number, action and description."
)


@dataclass
class Importer:
    """Opening a file is most of the work, so it can be read again with other `Hints`."""

    data: bytes | str = ""
    progress: Progress = lambda task, share: None
    main: Units | None = None
    """How the table that the hints are about was last read."""
    stacks: dict[str, str | None] = field(default_factory=dict)
    """Where each category went: "" for nowhere, and None where each food's name decided."""
    _tables: dict[str, list[DataTable]] = field(default_factory=dict)

    @property
    def examples(self) -> list[Example]:
        return list(islice(examples(self.main).values(), _EXAMPLES)) if self.main else []

    def read(self, name: str, hints: Hints) -> Reading:
        if hints.per and not basis_of(f"per {hints.per}"):
            raise PackError(f"{quoted(hints.per)} is not an amount such as 100 g, 1 oz or 30 min.")
        self.main, self.stacks, report = None, {}, Report()
        if len(name := tidy(name)) > (most := limits.NAME_CHARACTERS):
            report.warn(f"The pack's name has {len(name):,} characters, so it is cut to {most}.")
        name = name[:most].strip() or "My pack"
        tables = list(self._settled(hints, report))
        if tables[0].mapping.kind == "foods":
            foods = Foods(hints, self.stacks, self.progress)
            foods.read(list(chain.from_iterable(read_rows(each, report) for each in tables)))
            return Reading(Pack(name, deal(foods, report)), report.close())
        rows = [row for each in tables for row in pack_rows(each, report)]
        cards = group([row for row in rows if row.units.mapping.kind == "cards"], self.progress)
        habits = read_habits([row for row in rows if row.units.mapping.kind == "habits"], report)
        if report.clean and not rows:
            report.problem("There is a header, but no cards or habits under it.")
        return Reading(Pack(name, cards, habits), report.close())

    def _opened(self, encoding: str) -> list[DataTable]:
        check_limit(len(self.data) / limits.MEGABYTE, limits.FILE_BYTES // limits.MEGABYTE, "MB")
        if isinstance(self.data, bytes) and is_workbook(self.data):
            from wellplayed_engine.packs.importer.workbook import read_workbook

            sheets = read_workbook(self.data, self.progress)
        else:
            sheets = [read_delimited(self.data, encoding, self.progress)]
        if not any(sheet.lines for sheet in sheets):
            raise PackError("There is nothing to read: every cell is empty.")
        return [table for sheet in sheets for table in find_tables(sheet) if table.columns]

    def _settled(self, hints: Hints, report: Report) -> Iterator[Units]:
        """Hints are about the table that matters most, and any other that has its header."""
        if hints.encoding not in self._tables:
            self._tables = {hints.encoding: self._opened(hints.encoding)}
        if not (tables := self._tables[hints.encoding]):
            raise PackError(_NO_TABLE)
        main = self.main = Units(ColumnMapping(max(tables, key=_importance), hints))
        for table in tables:
            # A menu may head each section with its name, in place of "Item".
            alike = table.headings[1:] == main.mapping.table.headings[1:]
            units = Units(ColumnMapping(table, hints if alike else Hints()))
            question, missing = units.mapping.question, units.mapping.missing
            is_menu = units.mapping.kind == "foods"
            if missing and not is_menu:
                columns = listed(map(quoted, missing), "or")
                report.problem(f"The header has no {columns} column.", table.place)
                report.close()
            elif alike and missing:
                raise PackError(_NO_TABLE)
            elif alike and question:
                raise _with_examples(question, table, hints)
            elif missing or question or is_menu != (main.mapping.kind == "foods"):
                report.warn("This is left out. If it is a table, import it by itself.", table.place)
            else:
                yield units


def _importance(table: DataTable) -> tuple[bool, bool, bool, int]:
    mapping = ColumnMapping(table, Hints())
    is_clear = not (mapping.missing or mapping.question)
    return mapping.kind == "cards", mapping.kind == "habits", is_clear, len(table.rows)


def _with_examples(question: Question, table: DataTable, hints: Hints) -> Question:
    """Shows the same rows under each answer, and first those that the answer changes."""
    told = (question.answered(hints, answer) for answer in question.answers)
    readings = [examples(Units(ColumnMapping(table, each))) for each in told]
    for answer, reading in zip(question.answers, readings, strict=True):
        rows = sorted(reading, key=lambda row: len({each.get(row) for each in readings}) == 1)
        answer.examples.extend(reading[row] for row in rows[:_EXAMPLES])
    return question
