"""Excel workbooks. Nothing imports this module, or openpyxl, until one turns up."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from typing import Any

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.utils.escape import unescape

from wellplayed_engine.packs import limits
from wellplayed_engine.packs.importer.sheet import (
    Progress,
    RawRow,
    Sheet,
    check_limit,
    filled_lines,
)
from wellplayed_engine.packs.problems import PackError, Place, Problem
from wellplayed_engine.packs.text import tidy_lines
from wellplayed_engine.text import tidy

_DAMAGED = "The workbook is damaged. Open it in a spreadsheet, save a new copy and try that."
_NO_RESULT = "This formula has no saved result. Open the file in a spreadsheet and save it again."
_NEVER_PARSED = re.compile(r"xl/(media|pivot|calcChain|drawings|comments|externalLinks|embeddings)")
# openpyxl holds a sheet a row at a time, the shared texts one at a time, and any other part whole.
_ROW_OR_TEXT = re.compile(rb"<(?:\w+:)?(?:row|si)(?=[ />])")
_UNCALCULATED = re.compile(
    rb'<c r="([A-Z]{1,3}\d{1,7})"(?: s="\d+")?><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>'
)
_MERGE = re.compile(rb"""mergeCell ref=["']([A-Z]{1,3}\d{1,7}):[A-Z]{1,3}(\d{1,7})""")


def read_workbook(data: bytes, progress: Progress) -> list[Sheet]:
    try:
        with warnings.catch_warnings(action="ignore"):  # They are about styles and extensions.
            _check_size(zipfile.ZipFile(io.BytesIO(data)))
            return list(_sheets(data, progress))
    except (PackError, MemoryError):
        raise
    except Exception:  # A damaged file makes openpyxl raise nearly anything.
        raise PackError(_DAMAGED) from None


def _check_size(archive: zipfile.ZipFile) -> None:
    """Refuse whatever would cost openpyxl too much to read."""
    parts, elements = archive.infolist(), 0
    check_limit(len(parts), limits.WORKBOOK_PARTS, "parts")
    megabytes = sum(part.file_size for part in parts) / limits.MEGABYTE
    check_limit(megabytes, limits.UNPACKED_BYTES // limits.MEGABYTE, "MB when it is unpacked")
    if not any(re.fullmatch(r"xl/workbook\d*\.xml", part.filename) for part in parts):
        raise PackError("This is not an Excel workbook. Save it as .xlsx or as “CSV UTF-8”.")
    for part in (part for part in parts if not _NEVER_PARSED.match(part.filename)):
        # Asked for no more than it declares, a part that understates its size fails its checksum.
        xml = archive.open(part).read(part.file_size + 1)
        if b"<!ENTITY" in xml.replace(b"\0", b""):
            raise PackError(_DAMAGED)
        elements += xml.count(b"<") - xml.count(b"</")
        check_limit(elements, limits.XML_ELEMENTS, "cells and values, empty ones included")
        most = max(piece.count(b"<") - piece.count(b"</") for piece in _ROW_OR_TEXT.split(xml))
        check_limit(most, limits.XML_ELEMENTS_AT_ONCE, "styles, merges or cells in one row")


def _sheets(data: bytes, progress: Progress) -> Iterator[Sheet]:
    reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    reader.read()
    paths = {sheet.name: relation.target for sheet, relation in reader.parser.find_sheets()}
    if len(set(paths.values())) < len(reader.wb.worksheets):
        raise PackError(_DAMAGED)
    visible = [sheet for sheet in reader.wb.worksheets if sheet.sheet_state == "visible"]
    for sheet in visible:
        name = tidy(sheet.title) if len(visible) > 1 else ""
        # openpyxl tells of merges and formulas only by reading a sheet again, all into memory.
        xml = reader.archive.read(paths[sheet.title])
        sheet.reset_dimensions()  # Some programs record them wrongly.
        rows = map(_cells, sheet.iter_rows(max_col=limits.COLUMNS))
        lines = filled_lines(rows, xml.count(b"row>"), progress)
        _fill_merged(lines, xml)
        cells = (coordinate_to_tuple(cell[1].decode()) for cell in _UNCALCULATED.finditer(xml))
        faults = {row: Problem(_NO_RESULT, Place(name, row, column)) for row, column in cells}
        yield Sheet(lines, name, "", faults)


def _cells(row: Iterable[Any]) -> list[str]:
    cells = ["" if cell.value is None else _as_text(cell) for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _as_text(cell: Any) -> str:
    value = cell.value
    if type(value) in (int, float):
        # Three decimal places would look like a thousands separator.
        number = re.sub(r"\.\d{3}$", r"\g<0>0", f"{value:.15g}")
        # A format such as `0 "kJ"` puts a word beside it.
        literals = re.findall(r'"([^"]*)"|\\(.)', cell.number_format.partition(";")[0])
        unit = tidy("".join(map("".join, literals)))
        return f"{number} {unit}" if any(map(str.isalpha, unit)) else number
    if isinstance(value, datetime.datetime):
        return value.date().isoformat()
    if isinstance(value, datetime.time | datetime.timedelta) and "s" not in cell.number_format:
        # Typing 1:30 makes an hour and a half of it, but the cell still shows 1:30.
        return str(value).rpartition(":")[0]
    return tidy_lines(unescape(str(value)))


def _fill_merged(lines: list[RawRow], xml: bytes) -> None:
    """Give each row that a merged cell spans that cell's text."""
    ends = {coordinate_to_tuple(first.decode()): int(last) for first, last in _MERGE.findall(xml)}
    spanning: dict[int, tuple[int, str]] = {}
    for number, cells in lines if ends else ():
        spanning = {at: (last, text) for at, (last, text) in spanning.items() if last >= number}
        for index, (_, text) in spanning.items():
            cells.extend([""] * (index + 1 - len(cells)))
            cells[index] = text
        starting = (at for at in range(len(cells)) if (number, at + 1) in ends)
        spanning |= {at: (ends[number, at + 1], cells[at]) for at in starting}
