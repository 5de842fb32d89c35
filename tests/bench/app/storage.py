"""Restoring, counting, backing up and deleting thousands of games, beside a tenth as many."""

import functools
import time
from dataclasses import replace
from pathlib import Path

from tests.bench.app.figures import show
from wellplayed_engine import Match, Save, Seat, Setup, packs
from wellplayed_engine.games import GAMES
from wellplayed_engine.serialization import to_json
from wellplayed_pwa.storage.backup.file import Library, Writer
from wellplayed_pwa.storage.games import RawGame, Summary

SEATS = (Seat("Ana"), Seat("Robin", computer=True))
ASK = "([method, path]) => htmx.ajax(method, path, {})"


@functools.cache
def finished_games():
    """Three of each game that a computer can play, in which Ana makes the first move on offer."""
    matches = []
    for game in ("calories", "years", "six"):
        for seed in "abc":
            matches.append(match := Match(Setup(game, SEATS), seed))
            while not (state := match.position.state).over:
                moves = (*match.legal(0), *match.legal(None))
                onward = [move for move in moves if not GAMES[game].is_detour(state, move)]
                match.now += 300
                if onward and not match.due():
                    match.play(onward[0])
                else:
                    match.wait()
    return matches


def backup_file(path, games, own_packs=0, plans=()):
    """A game an hour, up to now."""
    deck, matches, writer = packs.builtin("everyday"), finished_games(), Writer()
    own = (replace(deck, name=f"Deck {n}", cards=deck.cards[n : n + 50]) for n in range(own_packs))
    with path.open("w") as file:
        file.write(writer.opening(Library(tuple(own), tuple(plans), ())))
        file.writelines(map(writer.game_pack, {to_json(match.pack) for match in matches}))
        for number in range(games):
            match = matches[number % len(matches)]
            save = Save(match.setup, f"seed {number}", match.pack.digest, tuple(match.log))
            summary = Summary.of(match.position, round(1000 * (time.time() - 3600 * number)))
            file.write(writer.game(RawGame(f"g{number}", summary, save.to_data())))
        file.write(writer.closing())
    return path


def restore(phone, file):
    phone.page.evaluate(ASK, ["GET", "/backup"])
    phone.page.set_input_files("#backup-file", file)
    phone.page.locator("#outcome").get_by_text("is restored").wait_for()


def costs(phone, file):
    """Seconds of processor time in all of the browser's processes, by job."""

    def used():
        return sum(each["cpuTime"] for each in phone.processes())

    def back_up():
        with phone.page.expect_download() as download:
            phone.page.evaluate(ASK, ["POST", "/backup/save"])
        assert Path(download.value.path()).stat().st_size > file.stat().st_size / 2

    jobs = {
        "Restoring": lambda: restore(phone, file),
        "Backing up": back_up,
        "Counting the records of": lambda: phone.page.evaluate(ASK, ["GET", "/records"]),
        "Home with": lambda: phone.page.evaluate(ASK, ["GET", "/"]),
        "Deleting all but 20 of": lambda: phone.page.evaluate(ASK, ["POST", "/games/old"]),
    }
    phone.page.evaluate(ASK, ["POST", "/backup/erase"])
    seconds = {}
    for name, job in jobs.items():
        before = used()
        job()
        seconds[name] = used() - before
    return seconds


def run(phone, folder, games=3000):
    phone.open("/")
    few, many = (costs(phone, backup_file(folder / "backup", n)) for n in (games // 10, games))
    for name, seconds in many.items():
        show(f"{name} {games:,} games", 1000 * seconds, "ms", 1000 * few[name], "a tenth")
    phone.page.evaluate(ASK, ["POST", "/backup/erase"])
