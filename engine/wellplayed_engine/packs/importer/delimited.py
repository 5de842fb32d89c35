"""CSV, TSV and pasted cells, split into lines of cells.

The `csv` module either stops at a stray quotation mark or silently drops it. Pasted cells are full
of them (`"Lite" yoghurt`), so here a cell counts as quoted only if the quotes enclose all of it.
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from wellplayed_engine.packs import limits
from wellplayed_engine.packs.importer.sheet import Progress, Sheet, check_limit, filled_lines
from wellplayed_engine.packs.importer.table import is_header
from wellplayed_engine.packs.problems import PackError, Place, Problem, quoted
from wellplayed_engine.packs.text import tidy_lines

_DELIMITERS = "\t;|,"  # The rarer within a cell, the earlier.
_SAMPLE_CHARACTERS = 64_000
# A few accented letters cannot tell one old code page from another, so any other must be named.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_SAVE_AS = "Save it as “CSV UTF-8” or as .xlsx, and try again."
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old Excel file (.xls), or a workbook locked with a password",
    b"%PDF-": "a PDF",
    b"{\\rtf": "a rich text document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}


def _decode(data: bytes, encoding: str) -> str:
    from charset_normalizer import from_bytes  # A phone loads it only when a file is chosen.

    for signature, kind in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise PackError(f"This is {kind}. {_SAVE_AS}")
    if encoding:
        return data.decode(encoding, "replace")
    if (text := from_bytes(data, cp_isolation=_ENCODINGS).best()) is None:
        raise PackError(f"The file is not text, or its encoding must be named. {_SAVE_AS}")
    return str(text)


def read_delimited(data: bytes | str, encoding: str, progress: Progress) -> Sheet:
    text = data if isinstance(data, str) else _decode(data, encoding)
    text = text.lstrip("\ufeff").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    delimiter = _delimiter_of(text[:_SAMPLE_CHARACTERS])
    check_limit(text.count("\n"), limits.ROWS, "rows")
    check_limit(text.count(delimiter), limits.CELLS, "cells")
    faults: dict[int, Problem] = {}
    rows = _rows(text.rstrip("\n"), delimiter, faults)
    return Sheet(filled_lines(rows, text.count("\n"), progress), "", delimiter, faults)


def _delimiter_of(sample: str) -> str:
    """The one that cuts the most rows to one width, and best of all reveals a header."""

    def merit(delimiter: str) -> tuple[bool, int]:
        rows = list(islice(filter(any, _rows(sample, delimiter, {})), limits.HEADER_ROWS + 1))
        widths = Counter(len(cells) for cells in rows if len(cells) > 1)
        # Ragged rows count for half, since pasting drops the empty cells at a row's end.
        return any(map(is_header, rows)), widths.total() + max(widths.values(), default=0)

    return max(_DELIMITERS, key=merit)


def _rows(text: str, delimiter: str, faults: dict[int, Problem]) -> Iterator[list[str]]:
    # A cell is wholly enclosed in quotes, or else bare and in a run of those with no quotes at all.
    enclosed = r' *+"((?:[^"]++|"")*+)" *+'
    pieces = re.compile(rf'(?:{enclosed}|([^"\n]*)|([^{delimiter}\n]*+))([{delimiter}\n]|\Z)')
    tidied = lru_cache(maxsize=4_096)(tidy_lines)  # Most cells repeat, and can share their memory.
    number = 1
    cells: list[str] = []
    for found in pieces.finditer(text):
        inside, run, stray, end = found.groups()
        if (room := limits.COLUMNS - len(cells)) > 0:
            if run is not None:
                cells += map(tidied, run.split(delimiter, room)[:room])
            else:
                cells.append(tidied(stray or inside.replace('""', '"')))
            if stray and delimiter != "\t" and stray.lstrip()[0] == '"' and stray.count('"') % 2:
                message = f"{quoted(cells[-1])} opens a quotation mark that is never closed."
                faults[number] = Problem(message, Place(row=number, column=len(cells)))
        if end != delimiter:
            yield cells
            if not end:
                return
            number, cells = number + 1, []
