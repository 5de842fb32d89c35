"""The long soak: `make soak`, or `make soak ARGS="--seed 7 --taps 500"`."""

import tempfile
import time
from collections import Counter
from pathlib import Path

import click
from playwright.sync_api import sync_playwright

from tests.browser.phone import Phone
from tests.serving import Server
from tests.soak import chromium, headless

STEPS_A_DEVICE = 1000


def report(title, monkeys, began):
    done = sum((monkey.done for monkey in monkeys), Counter())
    screens = set().union(*(monkey.screens for monkey in monkeys))
    finished = sum(len(monkey.finished) for monkey in monkeys)
    print(f"\n{title}, in {time.monotonic() - began:.0f} s: {finished} games finished")
    print(", ".join(f"{name.replace('_', ' ')} {count:,}" for name, count in done.most_common()))
    print(f"{len(screens)} screens: {' '.join(sorted(screens))}", flush=True)


def without_a_browser(seed, devices):
    began, monkeys = time.monotonic(), []
    for number in range(seed, seed + devices):
        whims = headless.EVERYDAY | headless.MISHAPS[number % len(headless.MISHAPS)]
        try:
            monkeys.append(headless.Monkey(number, whims).run(STEPS_A_DEVICE))
        except Exception as error:
            error.add_note(f"To see it again: --seed {number} --devices 1 --taps 0")
            raise
    report("Without a browser", monkeys, began)


def in_chromium(seed, taps):
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = Server(Path(folder, "data")).start()
        phone = Phone(playwright, Path(folder, "profile"), server.url)
        monkey = chromium.Monkey(phone.open().wait_until_installed(), seed)
        began = time.monotonic()
        try:
            monkey.run(taps)
        except Exception as error:
            error.add_note(f"The screen is in {phone.screenshot('soak')}")
            raise
        finally:
            report("In Chromium", [monkey], began)
            phone.close()
            server.stop()


@click.command()
@click.option("--seed", default=0)
@click.option("--devices", default=60, help=f"Runs of {STEPS_A_DEVICE} steps without a browser.")
@click.option("--taps", default=3000, help="Taps in Chromium.")
def main(seed, devices, taps):
    if devices:
        without_a_browser(seed, devices)
    if taps:
        in_chromium(seed, taps)


if __name__ == "__main__":
    main()
