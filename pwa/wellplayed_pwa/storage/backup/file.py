"""The backup's format: JSON in plain ASCII, so that no change of encoding can alter it.

There may be any number of games, so they are written and read a few at a time.
"""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, TypeVar

from wellplayed_engine import Refused, Save
from wellplayed_engine.packs import Pack, PackError, pack_from_data
from wellplayed_engine.plan import Plan
from wellplayed_engine.saves import check_format
from wellplayed_engine.serialization import Malformed, from_data, to_data, to_json
from wellplayed_pwa.storage.backup.json_stream import Broken, JsonStream
from wellplayed_pwa.storage.setups import Draft

KIND = "Well Played backup"
FORMAT = 1
BATCH = 25

T = TypeVar("T")


@dataclass(frozen=True)
class SavedGame:
    id: str
    save: Save
    pack: Pack
    played: int
    challenge: str = ""


@dataclass(frozen=True)
class SavedSetup:
    name: str
    draft: Draft


@dataclass(frozen=True)
class Backup:
    """A backup's contents, or one batch of them."""

    games: tuple[SavedGame, ...] = ()
    packs: tuple[Pack, ...] = ()
    plans: tuple[Plan, ...] = ()
    setups: tuple[SavedSetup, ...] = ()

    @property
    def counts(self) -> Counter[str]:
        sizes = {"game": self.games, "pack": self.packs, "plan": self.plans, "set-up": self.setups}
        return Counter({noun: len(items) for noun, items in sizes.items()})


class Checksum:
    """Of the data and not its layout. It notices a changed digit, which would still parse."""

    def __init__(self, all_but_games: dict[str, Any]) -> None:
        text = json.dumps(all_but_games | {"games": []}, sort_keys=True)
        before, games, self._after = text.partition('"games": [')
        self._hash, self._comma = hashlib.sha256((before + games).encode()), ""

    def add(self, game: Any) -> None:
        self._hash.update((self._comma + json.dumps(game, sort_keys=True)).encode())
        self._comma = ", "

    def end(self) -> str:
        self._hash.update(self._after.encode())
        return self._hash.hexdigest()


class Writer:
    """The file is its `opening`, each `game`, and its `closing`."""

    def __init__(self, all_but_games: Backup, game_packs: list[Pack]) -> None:
        contents = {
            "game_packs": to_data(game_packs),
            "packs": to_data(all_but_games.packs),
            "plans": [plan.to_data() for plan in all_but_games.plans],
            "setups": to_data(all_but_games.setups),
        }
        self._checksum, self._comma = Checksum(contents), ""
        empty = {"kind": KIND, "format": FORMAT, "contents": contents | {"games": []}}
        self.opening = to_json(empty).removesuffix("]}}")

    def game(self, game: SavedGame) -> str:
        self._checksum.add(data := _game_data(game))
        text, self._comma = self._comma + to_json(data), ","
        return text

    def closing(self) -> str:
        return f']}},"checksum":"{self._checksum.end()}"}}\n'


class Reader:
    """Raises Malformed, with a clause that says why, unless the whole file is as it was saved."""

    def __init__(self, chunks: Callable[[], Iterable[bytes]]) -> None:
        self._chunks = chunks
        self._heading: dict[str, Any] = {}
        self._contents: dict[str, Any] = {}
        self.game_count = sum(1 for _ in self._games())
        check_format(self._heading, FORMAT, "a backup")
        checksum = Checksum(self._contents)
        for game in self._games():
            checksum.add(game)
        if self._heading.get("checksum") != checksum.end():
            raise Malformed("it has been damaged or edited since it was saved")

    def batches(self) -> Iterator[Backup]:
        """The first also has all that is not a game."""
        game_packs = self._section("game_packs", lambda data: from_data(Pack, data))
        by_digest = {pack.digest: pack for pack in game_packs}
        games = _each(self._games(), "games", lambda data: _game(data, by_digest))
        yield Backup(
            tuple(islice(games, BATCH)),
            self._section("packs", pack_from_data),
            self._section("plans", Plan.from_data),
            self._section("setups", _setup),
        )
        while batch := tuple(islice(games, BATCH)):
            yield Backup(batch)

    def _section(self, name: str, read_one: Callable[[Any], T]) -> tuple[T, ...]:
        if not isinstance(self._contents.get(name), list):
            raise Malformed(f"it has no list of {name}")
        return tuple(_each(self._contents[name], name, read_one))

    def _games(self) -> Iterator[Any]:
        """One pass through the file, which notes everything else on its way."""
        try:
            yield from self._walk(JsonStream(self._chunks()))
        except Broken:
            if self._heading.get("kind") == KIND or "checksum" in self._heading:
                raise Malformed("it is cut short or damaged, so try another copy") from None
        if self._heading.get("kind") != KIND:
            raise Malformed(f"it is not a {KIND}")

    def _walk(self, stream: JsonStream) -> Iterator[Any]:
        for key in stream.keys():  # noqa: SIM118
            if key != "contents" or stream.peek() != "{":
                self._heading[key] = stream.value()
                continue
            for section in stream.keys():  # noqa: SIM118
                if section == "games":
                    yield from (stream.value() for _ in stream.items())
                else:
                    self._contents[section] = stream.value()


def _each(items: Iterable[Any], section: str, read_one: Callable[[Any], T]) -> Iterator[T]:
    for number, data in enumerate(items, 1):
        try:
            yield read_one(data)
        except (Malformed, Refused, PackError) as error:
            reason = str(error).partition("\n")[0].rstrip(".")
            raise Malformed(f"number {number} of its {section} is unreadable: {reason}") from None


def _game_data(game: SavedGame) -> dict[str, Any]:
    about = {"id": game.id, "played": game.played, "challenge": game.challenge}
    return {**about, **game.save.to_data()}


def _game(data: Any, packs: dict[str, Pack]) -> SavedGame:
    save = Save.from_data(data)
    game_id, challenge = (from_data(str, data.get(name), name) for name in ("id", "challenge"))
    if not re.fullmatch(r"[\w-]{1,40}", game_id, re.ASCII):
        raise Malformed("its id should be up to 40 letters and digits")
    if save.pack not in packs:
        raise Malformed("its pack is missing")
    save.position(packs[save.pack])  # Raises unless the log replays.
    played = from_data(int, data.get("played"), "played")
    return SavedGame(game_id, save, packs[save.pack], played, challenge)


def _setup(data: Any) -> SavedSetup:
    if not isinstance(data, dict):
        raise Malformed("a set-up should be an object")
    return SavedSetup(from_data(str, data.get("name"), "name"), Draft.from_data(data.get("draft")))
