"""What the app costs while it is simply open: processor time and memory."""

import time

from tests.bench.app import games
from tests.bench.app.figures import show


def share_of_a_core(phone, seconds):
    """In per cent, for the processes that run and draw pages."""

    def used():
        return sum(
            each["cpuTime"] for each in phone.processes() if each["type"] in ("renderer", "GPU")
        )

    phone.page.wait_for_timeout(15_000)  # Let the engine finish optimising and collecting.
    before, start = used(), time.monotonic()
    phone.page.wait_for_timeout(seconds * 1000)
    return 100 * (used() - before) / (time.monotonic() - start)


def idle(phone, seconds):
    path = games.save_rolling_game(phone.open().page, "waiting")
    waiting = share_of_a_core(phone.open(path), seconds)
    phone.page.goto("about:blank")
    blank = share_of_a_core(phone, seconds)
    show("Processor while waiting for a player, voice off", waiting, "%", target="under 1%")
    show("  a blank page", blank, "%")
