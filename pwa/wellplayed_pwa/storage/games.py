"""Saved games. Each is kept under several keys, so that a move writes only what is new.

game/ID             the save without its events: format, set-up, seed and the pack's digest
log/ID/VERSION      the events of one command, up to that version
head/ID             a Summary; each write expects the last one, which keeps other tabs out
snapshot/ID         a recent position: only a cache, trusted by the build that wrote it
challenge/ID        the link that the game was started from, if any
pack/DIGEST         a pack that some game uses
"""

import functools
import json
import re
import secrets
import zlib
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from wellplayed_engine import Entry, Position, Save, saves
from wellplayed_engine.games import GAMES
from wellplayed_engine.log import replay
from wellplayed_engine.match import pack_for
from wellplayed_engine.packs import Pack
from wellplayed_engine.packs.model import digest_of
from wellplayed_engine.serialization import (
    Malformed,
    added_later,
    from_data,
    from_json,
    from_stored,
    parse_json,
    read_or_none,
    to_json,
)
from wellplayed_pwa.storage.store import Changes, Store

RECORDBOOK = "recordbook"
_SNAPSHOT_EVERY = 50
_PACKS_HELD = 5
_DELETED_AT_ONCE = 100
_ONE_KEY_EACH = ("game", "head", "snapshot", "challenge", "results")
_DIGEST = re.compile(r"[0-9a-f]{64}")


@dataclass(frozen=True)
class Summary:
    """Enough of a game to list it."""

    game: str
    names: tuple[str, ...]
    winners: tuple[int, ...]
    version: int
    played: int
    """When it last changed, in milliseconds since 1970."""
    nobody_won: bool = added_later(False)

    def __post_init__(self) -> None:
        if self.game not in GAMES or not set(self.winners) <= set(range(len(self.names))):
            raise Malformed("its summary does not describe a game")

    @classmethod
    def of(cls, position: Position, played: int) -> "Summary":
        state = position.state
        names = tuple(seat.name for seat in state.seats)
        nobody_won = state.over and not state.winners
        return cls(position.game, names, state.winners, position.version, played, nobody_won)

    @property
    def over(self) -> bool:
        return bool(self.winners) or self.nobody_won


@dataclass(frozen=True)
class RawGame:
    """A game as JSON data. A backup copies thousands, so only opening one replays it."""

    id: str
    summary: Summary
    save: dict[str, Any]
    challenge: str = ""
    results: str = ""
    """What `recordbook` has cached for it, so that another device need not replay it to count."""

    def __post_init__(self) -> None:
        saves.check_format(self.save, saves.FORMAT, "a save")
        if not re.fullmatch(r"[\w-]{1,40}", self.id, re.ASCII):
            raise Malformed("its id should be up to 40 letters and digits")
        for name in ("seed", "pack"):
            from_data(str, self.save.get(name), name)
        if not isinstance(events := self.save.get("events"), list):
            raise Malformed("a save should have a list of events")
        for version, event in enumerate(events, 1):
            if not isinstance(event, dict) or event.get("version") != version:
                raise Malformed(f"event {version} is missing")
        _check_length(len(events), self.summary)

    @classmethod
    def from_data(cls, data: Any) -> "RawGame":
        return from_stored(cls, data, "game", save=lambda save, where: save)


@dataclass
class OpenGame:
    id: str
    header: Save
    """Without its events."""
    pack: Pack
    position: Position
    head: str | None = None
    snapshot_version: int = 0

    @property
    def played(self) -> int | None:
        summary = _summary(self.head)
        return summary.played if summary else None


class SavedGames:
    def __init__(self, store: Store, clock: Callable[[], float]) -> None:
        self._store = store
        self._clock = clock
        self._recent_packs: dict[str, Pack] = {}
        self.build = ""

    async def summaries(self) -> dict[str, Summary | None]:
        """Every game by id, the latest first; None where even the summary is damaged."""
        heads = await self._store.scan("head/")
        found = {key.removeprefix("head/"): _summary(text) for key, text in heads.items()}
        return dict(sorted(found.items(), key=lambda item: -item[1].played if item[1] else 0))

    async def has(self, game_id: str) -> bool:
        return await self._store.get(f"head/{game_id}") is not None

    async def challenge(self, game_id: str) -> str:
        """The code of the link that the game was started from, or ""."""
        return await self._store.get(f"challenge/{game_id}") or ""

    async def set_challenge(self, game_id: str, code: str) -> None:
        await self._store.write({f"challenge/{game_id}": code})

    async def headers(self) -> dict[str, dict[str, Any]]:
        """By id, each game's save without its events, as JSON data, where that can be read."""
        found = {}
        for key, text in (await self._store.scan("game/")).items():
            with suppress(Malformed):
                if isinstance(header := parse_json(text), dict):
                    found[key.removeprefix("game/")] = header
        return found

    async def raw_games(self) -> AsyncIterator[RawGame]:
        """All but those that are plainly damaged."""
        headers = await self.headers()
        extras = await self._store.scan("challenge/") | await self._store.scan("results/")
        for game_id, listed in (await self.summaries()).items():
            with suppress(Malformed):
                summary = listed or Summary.of((await self.open(game_id)).position, 0)
                save = headers.get(game_id, {}) | {"events": await self.log(game_id)}
                texts = (extras.get(f"{kind}/{game_id}", "") for kind in ("challenge", "results"))
                yield RawGame(game_id, summary, save, *texts)

    async def add_raw(self, games: Iterable[RawGame], packs: dict[str, str]) -> None:
        """Store new games, and those packs by digest, in one write."""
        changes, heads = {f"pack/{digest}": text for digest, text in packs.items()}, []
        for game in games:
            heads.append(f"head/{game.id}")
            changes[f"head/{game.id}"] = to_json(game.summary)
            changes[f"game/{game.id}"] = to_json(game.save | {"events": []})
            if events := game.save["events"]:
                changes[_log_key(game.id, len(events))] = to_json(events)
            extras = {f"challenge/{game.id}": game.challenge, f"results/{game.id}": game.results}
            changes |= {key: text for key, text in extras.items() if text}
        await self._store.write(changes, expect=dict.fromkeys(heads))

    async def add(self, save: Save, pack: Pack, game_id: str = "", played: int = 0) -> OpenGame:
        """Store a new game, or a whole one that comes from a room."""
        header = replace(save, events=())
        game = OpenGame(game_id or secrets.token_hex(6), header, pack, header.position())
        changes = {f"game/{game.id}": json.dumps(header.to_data())}
        if await self.pack_text(pack.digest) is None:
            changes[f"pack/{pack.digest}"] = to_json(pack)
        await self.append(game, save.events, played, changes)
        return game

    async def append(
        self, game: OpenGame, entries: Sequence[Entry], played: int = 0, also: Changes | None = None
    ) -> None:
        """Store the entries and then apply them, or raise Conflict if another tab got in first."""
        position, head_key = replay(game.position, entries), f"head/{game.id}"
        head = to_json(Summary.of(position, played or round(self._clock() * 1000)))
        changes = {**(also or {}), head_key: head}
        if entries:
            batch = [entry.to_data() for entry in entries]
            changes[_log_key(game.id, position.version)] = json.dumps(batch)
        snapshot_version = game.snapshot_version
        if position.version - snapshot_version >= _SNAPSHOT_EVERY:
            text, snapshot_version = to_json(position), position.version
            changes[f"snapshot/{game.id}"] = f"{self._seal(text)} {text}"
        await self._store.write(changes, expect={head_key: game.head})
        game.position, game.head, game.snapshot_version = position, head, snapshot_version

    async def open(self, game_id: str) -> OpenGame:
        """Resume from the snapshot if it is sound, and otherwise from the first event.

        Raises Malformed, with a clause that says why, and leaves the save as it is.
        """
        head, text = [await self._store.get(f"{kind}/{game_id}") for kind in ("head", "game")]
        if text is None:
            raise Malformed("it is no longer on this device")
        header = Save.from_data(parse_json(text))
        snapshot = await self._snapshot(game_id) or Position.before(header.setup)
        tail = await self._entries(game_id, header.setup.game, snapshot.version)
        pack = await self._pack(header)
        position = replay(snapshot, tail, pack)
        _check_length(position.version, _summary(head))
        return OpenGame(game_id, header, pack, position, head, snapshot.version)

    async def whole(self, game_id: str) -> tuple[Save, Pack]:
        """The save with all its events, and its pack. It fails where `open` does."""
        game = await self.open(game_id)
        events = await self._entries(game_id, game.header.setup.game, 0)
        _check_length(len(events), _summary(game.head))
        return replace(game.header, events=tuple(events)), game.pack

    async def removals(self, game_ids: Sequence[str]) -> AsyncIterator[Changes]:
        """The writes that delete these games, and then each of their packs that no other names."""
        headers, digests = await self._store.scan("game/"), set()
        for first in range(0, len(game_ids), _DELETED_AT_ONCE):
            keys = [RECORDBOOK]
            for game_id in game_ids[first : first + _DELETED_AT_ONCE]:
                keys += (f"{kind}/{game_id}" for kind in _ONE_KEY_EACH)
                keys += await self._store.scan(f"log/{game_id}/")
                # Taken from the scan, so that a scan that failed never passes for "no other game".
                digests.update(_DIGEST.findall(headers.pop(f"game/{game_id}", "")))
            if first + _DELETED_AT_ONCE >= len(game_ids):
                others = "".join(headers.values())
                keys += (f"pack/{digest}" for digest in digests if digest not in others)
            yield dict.fromkeys(keys)

    async def removal(self, game_id: str) -> Changes:
        [changes] = [changes async for changes in self.removals([game_id])]
        return changes

    async def log(self, game_id: str, after: int = 0) -> list[Any]:
        """As JSON data."""
        return await read_log(self._store, f"log/{game_id}/", _log_key(game_id, after))

    async def pack_text(self, digest: str) -> str | None:
        """None if it is damaged too, so that the next game with this pack stores it afresh."""
        text = await self._store.get(f"pack/{digest}")
        return text if text and digest_of(text) == digest else None

    async def _entries(self, game_id: str, game: str, after: int) -> list[Entry]:
        return [Entry.from_data(game, item) for item in await self.log(game_id, after)]

    async def _snapshot(self, game_id: str) -> Position | None:
        seal, _, text = (await self._store.get(f"snapshot/{game_id}") or "").partition(" ")
        with suppress(Malformed):
            return Position.from_data(parse_json(text)) if seal == self._seal(text) else None
        return None

    def _seal(self, snapshot: str) -> str:
        return str(zlib.crc32((self.build + snapshot).encode()))

    async def _pack(self, header: Save) -> Pack:
        """Many games share a pack, and counting the records opens them all."""
        pack = self._recent_packs.pop(header.pack, None) or await self._read_pack(header)
        self._recent_packs = dict([*self._recent_packs.items(), (header.pack, pack)][-_PACKS_HELD:])
        return pack

    async def _read_pack(self, header: Save) -> Pack:
        if (built_in := pack_for(header.setup)).digest == header.pack:
            return built_in
        if (text := await self.pack_text(header.pack)) is None:
            raise Malformed("its pack is missing or damaged")
        return from_json(Pack, text, "its pack")


@functools.lru_cache(maxsize=10_000)
def _summary(text: str | None) -> Summary | None:
    return read_or_none(Summary, text)


async def read_log(store: Store, prefix: str, after: str) -> list[Any]:
    """The events under a prefix, each of whose keys holds a list of them."""
    batches = [parse_json(text) for text in (await store.scan(prefix, after)).values()]
    if not all(isinstance(batch, list) for batch in batches):
        raise Malformed("part of its log is not a list of events")
    return [event for batch in batches for event in batch]


def _check_length(version: int, summary: Summary | None) -> None:
    """A log that was cut short, or could not be read at all, would replay without complaint."""
    if version < (summary.version if summary else 1):
        raise Malformed(f"event {version + 1} is missing")


def _log_key(game_id: str, version: int) -> str:
    return f"log/{game_id}/{version:09}"
