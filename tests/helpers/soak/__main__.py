"""The long soak: `make soak`, or `make soak ARGS="--seed 7 --taps 500"`."""

import tempfile
import time
from collections import Counter
from pathlib import Path

import click
from playwright.sync_api import sync_playwright

from tests.browser.phone import Phone
from tests.helpers.serving import Server
from tests.helpers.soak import chromium, headless
from tests.helpers.soak.commands import Fuzzer
from tests.helpers.soak.party import Party

STEPS = 1000


def report(title, monkeys, began):
    done = sum((monkey.done for monkey in monkeys), Counter())
    screens = set().union(*(monkey.screens for monkey in monkeys))
    finished = sum(len(monkey.finished) for monkey in monkeys)
    print(f"\n{title}, in {time.monotonic() - began:.0f} s: {finished} games finished")
    print(", ".join(f"{name.replace('_', ' ')} {count:,}" for name, count in done.most_common()))
    print(f"{len(screens)} screens: {' '.join(sorted(screens))}", flush=True)


def each_seed(title, option, seeds, run):
    began, monkeys = time.monotonic(), []
    for seed in seeds:
        try:
            with tempfile.TemporaryDirectory() as folder:
                monkeys.append(run(seed, Path(folder, "rooms.db")))
        except Exception as error:
            error.add_note(f"To see it again: --seed {seed} --{option} 1, with the rest at 0")
            raise
    report(title, monkeys, began)


def alone(seed, _):
    whims = headless.EVERYDAY | headless.MISHAPS[seed % len(headless.MISHAPS)]
    return headless.Monkey(seed, whims).run(STEPS)


def together(seed, database):
    return Party(seed, database).run(STEPS)


def fuzz(seed, database):
    return Fuzzer(seed, database).run(STEPS)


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
@click.option("--devices", default=60, help=f"Runs of {STEPS} steps without a browser.")
@click.option("--parties", default=10, help="The same, of three phones in rooms.")
@click.option("--fuzzes", default=20, help="The same, of commands to the room API.")
@click.option("--taps", default=3000, help="Taps in Chromium.")
def main(seed, taps, **counts):
    for option, title, run in (
        ("devices", "Without a browser", alone),
        ("parties", "In rooms", together),
        ("fuzzes", "Room commands", fuzz),
    ):
        if counts[option]:
            each_seed(title, option, range(seed, seed + counts[option]), run)
    if taps:
        in_chromium(seed, taps)


if __name__ == "__main__":
    main()
