"""The app on a phone: launch, downloads, taps, processor and memory. See docs/performance.md."""

import argparse
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.bench.app import importing, launch, screens, sizes, storage, taps, upkeep
from tests.bench.app.figures import show
from tests.bench.app.installing import checkout, get_model, installed
from tests.browser.phone import Phone
from tests.helpers.serving import ROOT

COMPARED = ("storage", "noise", "memory")
PARTS = ("sizes", "launch", "taps", "idle", "importing", "screens", *COMPARED)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--beside", metavar="COMMIT", help=f"the baseline for {COMPARED}")
    parser.add_argument("--runs", type=int, default=7, help="launches of each kind")
    parser.add_argument("--seconds", type=int, default=30, help="of rolling, and of waiting")
    parser.add_argument("--games", type=int, default=3000, help="to restore and back up")
    parser.add_argument("--minutes", type=int, default=10, help="of play with voice on")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary, sync_playwright() as playwright:
        folder, baseline = Path(temporary), {}
        if "sizes" in options.only:
            sizes.run(playwright, folder)
        if options.beside:
            source = checkout(options.beside, folder / "source")
            with installed(playwright, folder / "beside", source) as app:
                baseline = compared(app, options)
        with installed(playwright, folder / "now", ROOT) as app:
            alone(app, options)
            for (name, unit), value in compared(app, options).items():
                show(name, value, unit, baseline.get((name, unit)), options.beside)


def alone(app, options):
    """The parts that bring their own baseline."""
    phone = app.phone
    if "launch" in options.only:
        app.server.start()
        brief = launch.visit_briefly(Phone(phone.playwright, app.folder / "brief", phone.url))
        app.server.stop()
        launch.run(phone, brief, options.runs)
    if "taps" in options.only:
        taps.run(phone, options.seconds)
    if "idle" in options.only:
        upkeep.idle(phone, options.seconds)
    if "importing" in options.only:
        importing.run(phone)
    if "screens" in options.only:
        screens.run(phone, app.folder)


def compared(app, options):
    """Figures, by name and unit, that an earlier commit can give too."""
    figures = {}
    if "storage" in options.only:
        figures |= storage.run(app.phone, app.folder, options.games)
    if {"noise", "memory"} & set(options.only):
        get_model(app)
    if "noise" in options.only:
        figures |= upkeep.noise(app.phone, options.seconds)
    if "memory" in options.only:
        figures |= upkeep.memory(app.phone, options.minutes)
    return figures


if __name__ == "__main__":
    main()
