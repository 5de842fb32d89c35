"""A file, or pasted cells, to a pack: the whole of it, or every reason why not."""

from typing import NamedTuple

from wellplayed_engine.packs import limits
from wellplayed_engine.packs.card_rows import read_cards
from wellplayed_engine.packs.columns import REQUIRED
from wellplayed_engine.packs.decoding import decode
from wellplayed_engine.packs.delimited import read_delimited
from wellplayed_engine.packs.habit_rows import read_habits
from wellplayed_engine.packs.model import Pack
from wellplayed_engine.packs.problems import Place, Problem, Report, refusal
from wellplayed_engine.packs.sheet import Sheet
from wellplayed_engine.packs.table import Table, find_tables
from wellplayed_engine.packs.text import tidy
from wellplayed_engine.prose import listed


class Reading(NamedTuple):
    pack: Pack
    warnings: tuple[Problem, ...]


def read_pack(data: bytes | str, name: str) -> Reading:
    """Read CSV, TSV, xlsx or pasted cells. Raises `PackError`, listing every problem."""
    if len(data) > limits.FILE_BYTES:
        size = limits.FILE_BYTES // limits.MEGABYTE
        raise refusal(f"The file is larger than {size} MB, which is the limit.")
    report = Report()
    tables = _tables(_sheets(data, report), report)
    cards = read_cards([table for table in tables if table.kind == "cards"])
    habits = read_habits([table for table in tables if table.kind == "habits"], report)
    if report.clean and not cards and not habits:
        report.problem("There is a header, but no cards or habits under it.")
    return Reading(Pack(pack_name(name), cards, habits), report.close())


def pack_name(typed: str) -> str:
    return tidy(typed)[: limits.NAME_CHARACTERS].strip() or "My pack"


def is_workbook(data: bytes | str) -> bool:
    """Whether reading this will need openpyxl."""
    return isinstance(data, bytes) and data.startswith(b"PK\x03\x04")


def _sheets(data: bytes | str, report: Report) -> list[Sheet]:
    if isinstance(data, str):
        return [read_delimited(data, report)]
    if is_workbook(data):
        from wellplayed_engine.packs.workbook import read_workbook

        return read_workbook(data, report)
    return [read_delimited(decode(data, report), report)]


def _tables(sheets: list[Sheet], report: Report) -> list[Table]:
    sheets = [sheet for sheet in sheets if sheet.lines]
    if not sheets:
        raise refusal("There is nothing to read: every cell is empty.")
    tables = []
    for sheet in sheets:
        found = list(find_tables(sheet, report))
        if not found:
            report.warn("This sheet has no pack's header, so it is left out.", Place(sheet.name))
        tables += found
    if report.clean and not tables:
        raise refusal(
            "No row looks like a header. "
            f"A card pack needs the columns {listed(REQUIRED['cards'])}; "
            f"a habit pack needs {listed(REQUIRED['habits'])}."
        )
    return tables
