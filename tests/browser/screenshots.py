"""Photograph the real app for the README. Run `make screenshots`."""

import base64
import tempfile
import time
from operator import itemgetter
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.phone import Phone
from tests.helpers.serving import ROOT, Server
from tests.helpers.speech_model import model_folder
from tests.pwa.player import Player

PICTURE = ROOT / "docs/screens.png"
FRAME = "width: 390px; border-radius: 32px; box-shadow: 0 0 0 1px #8886"


def positions():
    """Each is reached without a browser, in a game of its own."""
    day = Player(time=time.time()).start("calories", names=["Ana", "Sam"], add=["computer"])
    yield day.play_until(
        lambda: (day.state.phase, day.state.active) == ("roll", 0) and len(day.state.drawn) > 6
    )
    six = Player(time=time.time()).start("six", names=["Ana"], add=["computer"] * 2)
    yield six.play_until(lambda: six.state.number > 2 and six.find("Why"), pick=itemgetter(-1))
    race = Player(time=time.time()).start("years", names=["Ana", "Sam"])
    yield race.play_until(lambda: race.state.calls > 3 and race.page.texts(".pad.hit"))
    workout = Player(time=time.time()).start("workout")
    while workout.state.phase != "work":
        workout.tap("Skip")
    yield workout


def photograph(phone):
    phone.page.get_by_text("Ready offline").wait_for()
    yield phone.page.screenshot()
    for player in positions():
        yield phone.take_over(player).page.screenshot()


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
