"""How the cost of reading a pack grows with its size, and the cost of refusing one."""

import io
import time
import tracemalloc
import zipfile
from contextlib import suppress

from tests.helpers.spreadsheets import as_text, as_workbook, many_cards
from wellplayed_engine.packs import PackError, limits, read_pack

SMALL, LARGE = 1_000, 10_000


def seconds_to_read(file):
    start = time.process_time()
    with suppress(PackError):
        read_pack(file, "Bench")
    return time.process_time() - start


def peak_megabytes(file):
    tracemalloc.start()
    read_pack(file, "Bench")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / limits.MEGABYTE


def swollen_workbook():
    output = io.BytesIO(as_workbook(many_cards(1)))
    with zipfile.ZipFile(output, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("filler", bytes(limits.UNPACKED_BYTES))
    return output.getvalue()


def main():
    print(f"Reading {LARGE:,} cards beside {SMALL:,} (linear is {LARGE // SMALL}×)")
    for name, save in (("CSV", lambda rows: as_text(rows).encode()), ("xlsx", as_workbook)):
        files = [save(many_cards(count)) for count in (SMALL, LARGE)]
        read_pack(files[0], "Warm-up")
        for measure, unit in ((seconds_to_read, "s"), (peak_megabytes, "MB")):
            small, large = map(measure, files)
            print(f"  {name:<5}{large:7.2f} {unit:<2} / {small:5.2f} = {large / small:.1f}×")
    print("Refusing")
    for name, file in (
        ("a file too large", bytes(limits.FILE_BYTES + 1)),
        ("a workbook that unpacks too large", swollen_workbook()),
        ("one card too many", as_text(many_cards(limits.CARDS + 1)).encode()),
    ):
        print(f"  {name:<35}{seconds_to_read(file):6.3f} s")


if __name__ == "__main__":
    main()
