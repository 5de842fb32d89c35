"""Restoring, counting, backing up and deleting thousands of games, and a tenth as many."""

import functools
import json
import time
from dataclasses import replace
from pathlib import Path

from wellplayed_engine import Match, Save, Seat, Setup, packs
from wellplayed_engine.games import GAMES
from wellplayed_engine.packs.model import digest_of
from wellplayed_engine.recordbook import results
from wellplayed_engine.serialization import to_data, to_json
from wellplayed_pwa.storage.backup.file import KIND, Library, Writer
from wellplayed_pwa.storage.games import RawGame, Summary
from wellplayed_pwa.storage.recordbook import to_cache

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


def saved_games(count):
    """A game an hour, up to now."""
    matches = finished_games()
    for number in range(count):
        match = matches[number % len(matches)]
        save = Save(match.setup, f"seed {number}", match.pack.digest, tuple(match.log))
        summary = Summary.of(match.position, round(1000 * (time.time() - 3600 * number)))
        counted = to_cache(f"g{number}", summary, results(match.position.state))
        yield RawGame(f"g{number}", summary, save.to_data(), results=counted)


def backup_file(path, games, own_packs=0, plans=()):
    deck, writer = packs.builtin("everyday"), Writer()
    own = (replace(deck, name=f"Deck {n}", cards=deck.cards[n : n + 50]) for n in range(own_packs))
    with path.open("w") as file:
        file.write(writer.opening(Library(tuple(own), tuple(plans), ())))
        file.writelines(map(writer.game_pack, {to_json(each.pack) for each in finished_games()}))
        file.writelines(map(writer.game, saved_games(games)))
        file.write(writer.closing())
    return path


def backup_file_in_format_1(path, games):
    contents = {"packs": [], "plans": [], "setups": []}
    contents["game_packs"] = to_data([*{each.pack for each in finished_games()}])
    contents["games"] = [
        {"id": game.id, "played": game.summary.played, "challenge": "", **game.save}
        for game in saved_games(games)
    ]
    checksum = digest_of(json.dumps(contents, sort_keys=True))
    path.write_text(
        to_json({"kind": KIND, "format": 1, "contents": contents, "checksum": checksum})
    )
    return path


def restore(phone, file):
    phone.page.evaluate(ASK, ["GET", "/backup"])
    phone.page.set_input_files("#backup-file", file)
    phone.page.locator("#outcome").get_by_text("is restored").wait_for()


def back_up(phone):
    with phone.page.expect_download() as download:
        phone.page.evaluate(ASK, ["POST", "/backup/save"])
    return download.value


def costs(phone, file):
    """Seconds of processor time in all of the browser's processes, by job."""

    def used():
        return sum(each["cpuTime"] for each in phone.processes())

    def back_up_all():
        assert Path(back_up(phone).path()).stat().st_size > file.stat().st_size / 2

    jobs = {
        "Restoring": lambda: restore(phone, file),
        "Backing up": back_up_all,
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


def run(phone, folder, games):
    """Each app restores the format that it writes."""
    writes_lines = back_up(phone.open("/")).suggested_filename.endswith(".jsonl")
    write, figures = backup_file if writes_lines else backup_file_in_format_1, {}
    for count in (games // 10, games):
        for name, seconds in costs(phone, write(folder / "backup", count)).items():
            figures[f"{name} {count:,} games", "ms"] = 1000 * seconds
    phone.page.evaluate(ASK, ["POST", "/backup/erase"])
    return figures
