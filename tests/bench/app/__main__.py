"""The app on a phone: launch, downloads, taps, processor and memory. See docs/performance.md."""

import argparse
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.bench.app import importing, launch, screens, sizes, storage, taps, upkeep
from tests.browser import talking
from tests.browser.phone import Phone
from tests.helpers import speech_model
from tests.helpers.serving import Server

PARTS = ("sizes", "launch", "taps", "idle", "importing", "storage", "screens", "memory")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--runs", type=int, default=7, help="launches of each kind")
    parser.add_argument("--seconds", type=int, default=30, help="of rolling, and of waiting")
    parser.add_argument("--minutes", type=int, default=6, help="of play with voice on")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary, sync_playwright() as playwright:
        folder = Path(temporary)
        if "sizes" in options.only:
            sizes.run(playwright, folder)
        server = Server(folder / "data").start()
        phone = Phone(playwright, folder / "profile", server.url)
        try:
            phone.open().wait_until_installed()
            if "launch" in options.only:
                brief = launch.visit_briefly(Phone(playwright, folder / "brief", server.url))
                server.stop()
                launch.run(phone, brief, options.runs)
            server.stop()
            if "taps" in options.only:
                taps.run(phone, options.seconds)
            if "idle" in options.only:
                upkeep.idle(phone, options.seconds)
            if "importing" in options.only:
                importing.run(phone)
            if "storage" in options.only:
                storage.run(phone, folder)
            if "screens" in options.only:
                screens.run(phone, folder)
            if "memory" in options.only:
                server.start("--voice-model", speech_model.model_folder())
                phone.close().scripts.append(talking.AUDIO)
                talking.get_model(phone.open("/"))
                server.stop()
                upkeep.memory(phone, options.minutes)
        finally:
            phone.close()
            server.stop()
        assert not phone.problems, phone.problems


if __name__ == "__main__":
    main()
