import io
import struct
import subprocess
import sys
import zipfile

import pytest

from tests.helpers.spreadsheets import (
    CARD_PACK,
    CARD_ROWS,
    HEADER,
    as_text,
    as_workbook,
    many_cards,
)
from wellplayed_engine.packs import PackError, limits, read_pack

SHEET = "xl/worksheets/sheet1.xml"


def repacked(rewrite=lambda xml: xml, extra=(), part=SHEET):
    """The sample workbook, with one part's XML rewritten and any parts added."""
    output = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(as_workbook(CARD_ROWS))) as original,
        zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as copy,
    ):
        for name in original.namelist():
            content = original.read(name)
            copy.writestr(name, rewrite(content) if name == part else content)
        for name, content in extra:
            copy.writestr(name, content)
    return output.getvalue()


def declaring(size, archive):
    """The archive, with its last part's unpacked size given as `size`."""
    field = archive.rindex(b"PK\x01\x02") + 24
    return archive[:field] + struct.pack("<I", size) + archive[field + 4 :]


def refusal(file):
    with pytest.raises(PackError) as refused:
        read_pack(file, "Mine")
    return str(refused.value)


@pytest.mark.slow
def test_twelve_thousand_cards_are_read_whole():
    pack, warnings = read_pack(as_text(many_cards(12_000)), "Big")
    assert (len(pack.cards), pack.cards[-1].id, warnings) == (12_000, "11999", ())


def test_a_file_past_the_size_limit_is_refused():
    assert "more than 32 MB" in refusal(bytes(limits.FILE_BYTES + 1))


def test_endless_empty_rows_and_cells_are_refused():
    assert "1,100,000 rows" in refusal(as_text(CARD_ROWS) + "\n" * limits.ROWS)
    assert "20,000,000 cells" in refusal(as_text(CARD_ROWS) + "," * limits.CELLS)


@pytest.mark.parametrize("save", [as_text, as_workbook])
@pytest.mark.parametrize(("limit", "exactly"), [("CARDS", 3), ("FILLED_ROWS", 7), ("ROWS", 7)])
def test_a_limit_allows_just_what_it_says(monkeypatch, save, limit, exactly):
    monkeypatch.setattr(limits, limit, exactly)
    assert read_pack(save(CARD_ROWS), "Mine").pack == CARD_PACK
    monkeypatch.setattr(limits, limit, exactly - 1)
    assert "which is the limit" in refusal(save(CARD_ROWS))


def test_a_workbook_that_would_unpack_too_large_is_refused_unopened():
    book = declaring(limits.UNPACKED_BYTES, repacked(extra=[("filler", b"")]))
    assert "more than 160 MB when it is unpacked" in refusal(book)


def test_a_workbook_that_understates_its_size_is_refused():
    assert "damaged" in refusal(declaring(10, repacked()))


def test_a_workbook_of_countless_parts_is_refused():
    assert "1,000 parts" in refusal(repacked(extra=[(str(n), b"") for n in range(1_000)]))


@pytest.mark.parametrize(
    ("part", "end", "element"),
    [(SHEET, b"</row>", b"<c/>"), ("xl/styles.xml", b"</cellXfs>", b"<xf/>")],
)
def test_a_row_of_countless_cells_or_countless_styles_are_refused_unparsed(part, end, element):
    many = element * limits.XML_ELEMENTS_AT_ONCE + end
    book = repacked(lambda xml: xml.replace(end, many, 1), part=part)
    assert "250,000 styles, merges or cells in one row, which is the limit" in refusal(book)


def test_xml_entities_are_refused():
    declaration = b'<!DOCTYPE x [<!ENTITY more "more">]><worksheet'
    assert "damaged" in refusal(repacked(lambda xml: xml.replace(b"<worksheet", declaration)))


def test_another_kind_of_archive_is_named():
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        archive.writestr("content.xml", "<office/>")
    assert "not an Excel workbook" in refusal(output.getvalue())


@pytest.mark.parametrize("size", [b"A1:A1", b"A1:XFD1048576"])
def test_a_sheet_that_misstates_its_size_is_read_as_it_is(size):
    assert read_pack(repacked(lambda xml: xml.replace(b"A1:F7", size)), "Mine").pack == CARD_PACK


def test_a_merge_of_a_million_rows_costs_only_the_rows_in_use():
    merge = b'</sheetData><mergeCells><mergeCell ref="A6:A1048576"/></mergeCells>'
    book = repacked(lambda xml: xml.replace(b"</sheetData>", merge))
    assert read_pack(book, "Mine").pack == CARD_PACK


def test_the_lists_of_problems_and_warnings_end():
    def snacks(calories):
        rows = [["Snack", n // 2, "Peckish.", "1 oz", n, calories] for n in range(2_100)]
        return as_text([HEADER, *rows])

    assert refusal(snacks("?")).splitlines()[1_000:] == ["Checking stopped after 1,000 problems."]
    warnings = read_pack(snacks("99"), "Mine").warnings
    assert [str(warning) for warning in warnings[1_000:]] == ["There are 50 more warnings."]


def test_the_importer_and_its_libraries_load_only_when_they_are_needed():
    script = f"""
import sys
sys.path = {sys.path!r}
from wellplayed_engine.packs import builtin, read_pack, to_csv
heavy = {{"wellplayed_engine.packs.importer", "charset_normalizer", "openpyxl"}}
cells = to_csv(builtin("habits"))
assert not heavy & sys.modules.keys()
read_pack(cells, "Pasted")
assert heavy & sys.modules.keys() == {{"wellplayed_engine.packs.importer"}}
"""
    subprocess.run([sys.executable, "-c", script], check=True)
