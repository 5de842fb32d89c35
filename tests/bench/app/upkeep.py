"""What the app costs while it is simply open: processor time and memory."""

import re
import statistics
import time
from pathlib import Path

from tests.bench.app import games
from tests.bench.app.figures import show
from tests.bench.hearing import made_up
from tests.browser import playing, talking
from wellplayed_engine import years

HANDS_FREE = years.Settings(dice="auto", beat=500, auto_call=True, auto_target=True)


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
    phone.open(path).touch(phone.page.locator("#pad-0"))  # Wakes the sounds, as play would.
    waiting = share_of_a_core(phone, seconds)
    phone.page.goto("about:blank")
    blank = share_of_a_core(phone, seconds)
    show("Processor while waiting for a player, voice off", waiting, "%", target="under 1%")
    show("  a blank page", blank, "%")


def noise(phone, seconds):
    """Listening for a move that nobody says, among machines and then among other people's talk."""
    figures = {}
    for name in ("rumble", "babble"):
        path = games.save_rolling_game(phone.close().open().page, name)
        talking.make_noise(talking.listen(phone.open(path)), made_up.surroundings()[name][1])
        figures[f"Processor while listening to {name}", "%"] = share_of_a_core(phone, seconds)
        assert phone.page.get_attribute("#voice", "data-mic") == "on"
    return figures


def megabytes(phone):
    """The proportional set size of the page's process, workers included. Needs Linux."""
    pages = [each["id"] for each in phone.processes() if each["type"] == "renderer"]
    reports = [Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in pages]
    return max(int(re.search(r"^Pss: +(\d+)", text, re.MULTILINE)[1]) for text in reports) / 1000


def memory(phone, minutes):
    """Four seats play on auto dice, game after game, narrated, while somebody asks the status."""
    path = games.save_rolling_game(phone.close().open().page, "voice", settings=HANDS_FREE)
    page = talking.listen(phone.open(path)).page
    by_minute, heard, finished, start = [], set(), 0, time.monotonic()
    for minute in range(1, minutes + 1):
        samples = []
        while not samples or time.monotonic() < start + 60 * minute:
            talking.utter(phone, "status", after=5)
            heard.add(page.get_attribute("#voice", "data-heard"))
            samples.append(megabytes(phone))
            if playing.is_over(phone):
                finished += 1
                playing.press(phone, page.get_by_role("button", name="Play again"))
            playing.press_if_shown(phone, ".go[data-main]")
        by_minute.append(samples)
        print(f"  minute {minute}: {statistics.median(samples):.0f} MB", flush=True)
    assert page.get_attribute("#voice", "data-mic") == "on"
    print(f"  {finished} games were finished and {len(heard) - 1} phrases were heard.")
    return {
        (f"Memory with voice on, in minute {minutes}", "MB"): statistics.median(by_minute[-1]),
        ("  at its peak", "MB"): max(map(max, by_minute)),
    }
