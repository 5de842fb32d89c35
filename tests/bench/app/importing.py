"""What importing a long table of foods costs in the browser, beside one a tenth as long."""

import re
import statistics
from pathlib import Path

from tests.bench.app.figures import show
from tests.browser.files import import_file
from tests.helpers.spreadsheets import as_text, as_workbook, many_foods

SMALL, LARGE = 1_000, 10_000
RUNS = 3
_WATCH_PROGRESS = """() => {
  const text = document.getElementById("boot-text");
  window.shown = new Set();
  new MutationObserver(() => text.checkVisibility() && shown.add(text.textContent))
    .observe(text, { childList: true });
}"""


def _page(phone):
    pages = (each for each in phone.processes() if each["type"] == "renderer")
    return max(pages, key=lambda each: each["cpuTime"])


def _megabytes(process, field):
    status = Path(f"/proc/{process['id']}/status").read_text()
    return int(re.search(rf"{field}:\s+(\d+)", status)[1]) / 1000


def _cost(phone, warm_up, file):
    """Processor time, peak memory and its rise, and steps of progress shown. Needs Linux."""
    # Loading the importer costs the same for any table, and would flatter the ratio.
    import_file(phone.close().open("/packs/import"), "Few", warm_up).tap("Back")
    phone.page.evaluate(_WATCH_PROGRESS)
    before = _page(phone)
    Path(f"/proc/{before['id']}/clear_refs").write_text("5")  # Forgets the peak so far.
    resident = _megabytes(before, "VmRSS")
    import_file(phone, "Foods", file).page.get_by_text("Is this right?").first.wait_for()
    seconds, peak = _page(phone)["cpuTime"] - before["cpuTime"], _megabytes(before, "VmHWM")
    return seconds, peak, peak - resident, phone.page.evaluate("() => shown.size")


def run(phone):
    for kind, save in (("CSV", lambda rows: as_text(rows).encode()), ("xlsx", as_workbook)):
        few, *files = (save(many_foods(count)) for count in (100, SMALL, LARGE))
        costs = ([_cost(phone, few, file) for _ in range(RUNS)] for file in files)
        small, large = (map(statistics.median, zip(*runs, strict=True)) for runs in costs)
        names = (f"Importing {LARGE:,} rows of {kind}", "  peak", "  its rise", "  steps shown")
        for name, unit, value, baseline in zip(
            names, ("s", "MB", "MB", ""), large, small, strict=True
        ):
            show(name, value, unit, baseline, f"{SMALL:,} rows", unit and "within 12×")
