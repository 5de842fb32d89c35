"""Photograph the real app for the README. Run `make screenshots`."""

import base64
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser import playing
from tests.browser.phone import Phone
from tests.serving import ROOT, Server
from tests.speech_model import model_folder

PICTURE = ROOT / "docs/screens.png"
FRAME = "width: 390px; border-radius: 32px; box-shadow: 0 0 0 1px #8886"


def photograph(phone):
    page = phone.page
    page.get_by_text("Ready offline").wait_for()
    shots = [page.screenshot()]
    playing.start(phone, "Caloric Consequences", names=["Ana", "Sam", "Kit"])
    playing.play_to(phone, "#card-7 .revealed")
    card = page.screenshot()
    shots += [playing.play_to(phone, ".board").page.screenshot(), card]
    playing.start(phone.tap("Home"), "Healthy Years", names=["Ana", "Sam"])
    playing.play_to(phone, "#scored-4")
    shots.append(playing.play_to(phone, ".pad.hit").page.screenshot())
    shots.append(playing.play_to(phone, ".score").page.screenshot())
    return shots


def main():
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        server = Server(Path(scratch, "data")).start("--voice-model", model_folder())
        phone = Phone(playwright, Path(scratch, "profile"), server.url, reduced_motion="reduce")
        try:
            sources = (base64.b64encode(shot).decode() for shot in photograph(phone.open()))
            images = "".join(
                f'<img style="{FRAME}" src="data:image/png;base64,{s}">' for s in sources
            )
            sheet = phone.context.new_page()
            sheet.set_viewport_size({"width": 2040, "height": 860})
            sheet.set_content(
                f'<body style="display: flex; justify-content: space-between">{images}'
            )
            sheet.screenshot(path=PICTURE, omit_background=True)
        finally:
            phone.close()
            server.stop()


if __name__ == "__main__":
    main()
