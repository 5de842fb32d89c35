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
import secrets
import zlib
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from wellplayed_engine import Entry, Position, Save
from wellplayed_engine.errors import Refused
from wellplayed_engine.games import GAMES
from wellplayed_engine.log import replay
from wellplayed_engine.match import pack_for
from wellplayed_engine.packs import Pack
from wellplayed_engine.packs.model import digest_of
from wellplayed_engine.serialization import Malformed, added_later, from_json, parse_json, to_json
from wellplayed_pwa.storage import challenges
from wellplayed_pwa.storage.store import Changes, Store

RECORDBOOK = "recordbook"
_SNAPSHOT_EVERY = 50
_PACKS_HELD = 5


class Unreadable(Exception):
    """A save that cannot be opened. It is left as it is, and the message says why."""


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

    @classmethod
    def of(cls, position: Position, played: int) -> "Summary":
        state = position.state
        names = tuple(seat.name for seat in state.seats)
        nobody_won = state.over and not state.winners
        return cls(position.game, names, state.winners, position.version, played, nobody_won)

    @property
    def over(self) -> bool:
        return bool(self.winners) or self.nobody_won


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
        summary = _summary(self.head or "")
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

    async def headers(self) -> AsyncIterator[tuple[str, Save]]:
        """Every game's id and its save without its events, where that much can be read."""
        for key, text in (await self._store.scan("game/")).items():
            with suppress(Malformed):
                yield key.removeprefix("game/"), Save.from_data(parse_json(text))

    async def packs(self) -> list[Pack]:
        """One copy of each readable pack that some game uses."""
        packs: dict[str, Pack] = {}
        async for _, header in self.headers():
            with suppress(Malformed):
                packs[header.pack] = packs.get(header.pack) or await self._pack(header)
        return list(packs.values())

    async def add(
        self,
        save: Save,
        pack: Pack,
        game_id: str = "",
        played: int = 0,
        position: Position | None = None,
    ) -> OpenGame:
        """Store a new game, or a whole one that comes from a backup or a room."""
        header = replace(save, events=())
        game = OpenGame(game_id or secrets.token_hex(6), header, pack, position or save.position())
        changes = {f"game/{game.id}": json.dumps(header.to_data())}
        if await self._pack_text(pack.digest) is None:
            changes[f"pack/{pack.digest}"] = to_json(pack)
        await self._write(game, game.position, save.events, changes, played)
        return game

    async def append(self, game: OpenGame, entries: Sequence[Entry]) -> None:
        """Store the entries and then apply them, or raise Conflict if another tab got in first."""
        await self._write(game, replay(game.position, entries), entries, {}, 0)

    async def open(self, game_id: str) -> OpenGame:
        """Resume from the snapshot if it is sound, and otherwise from the first event."""
        try:
            head, header = await self._store.get(f"head/{game_id}"), await self._header(game_id)
            snapshot = await self._snapshot(game_id) or Position.before(header.setup)
            tail = await self._entries(game_id, header.setup.game, snapshot.version)
            pack = await self._pack(header)
            position = replay(snapshot, tail, pack)
            _check_length(position.version, head)
        except (Malformed, Refused) as error:
            raise Unreadable(str(error)) from error
        return OpenGame(game_id, header, pack, position, head, snapshot.version)

    async def whole(self, game_id: str) -> tuple[Save, Pack]:
        """The save with all its events, and its pack."""
        try:
            head, header = await self._store.get(f"head/{game_id}"), await self._header(game_id)
            events = await self._entries(game_id, header.setup.game, 0)
            _check_length(len(events), head)
            return replace(header, events=tuple(events)), await self._pack(header)
        except Malformed as error:
            raise Unreadable(str(error)) from error

    async def removal(self, *game_ids: str) -> Changes:
        """What deletes these games, and each of their packs that no other game names."""
        keys, digests, others = [RECORDBOOK], set(), await self._store.scan("game/")
        for game_id in game_ids:
            keys += (f"{kind}/{game_id}" for kind in ("game", "head", "snapshot", "results"))
            keys += (challenges.key(game_id), *await self._store.scan(f"log/{game_id}/"))
            with suppress(Malformed):
                # Taken from the scan, so that a scan that failed never passes for "no other game".
                digests.add(Save.from_data(parse_json(others.pop(f"game/{game_id}", ""))).pack)
        unused = (each for each in digests if not any(each in text for text in others.values()))
        return dict.fromkeys([*keys, *(f"pack/{digest}" for digest in unused)])

    async def _write(
        self,
        game: OpenGame,
        position: Position,
        entries: Sequence[Entry],
        changes: dict[str, str],
        played: int,
    ) -> None:
        head_key = f"head/{game.id}"
        head = to_json(Summary.of(position, played or round(self._clock() * 1000)))
        changes[head_key] = head
        if entries:
            batch = [entry.to_data() for entry in entries]
            changes[_log_key(game.id, position.version)] = json.dumps(batch)
        snapshot_version = game.snapshot_version
        if position.version - snapshot_version >= _SNAPSHOT_EVERY:
            text, snapshot_version = to_json(position), position.version
            changes[f"snapshot/{game.id}"] = f"{self._seal(text)} {text}"
        await self._store.write(changes, expect={head_key: game.head})
        game.position, game.head, game.snapshot_version = position, head, snapshot_version

    async def _header(self, game_id: str) -> Save:
        if (text := await self._store.get(f"game/{game_id}")) is None:
            raise Malformed("it is no longer on this device")
        return Save.from_data(parse_json(text))

    async def _entries(self, game_id: str, game: str, after: int) -> list[Entry]:
        entries: list[Entry] = []
        for text in (await self._store.scan(f"log/{game_id}/", _log_key(game_id, after))).values():
            if not isinstance(batch := parse_json(text), list):
                raise Malformed("part of its log is not a list of events")
            entries += (Entry.from_data(game, item) for item in batch)
        return entries

    async def _snapshot(self, game_id: str) -> Position | None:
        seal, _, text = (await self._store.get(f"snapshot/{game_id}") or "").partition(" ")
        with suppress(Malformed, Refused):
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
        if (text := await self._pack_text(header.pack)) is None:
            raise Malformed("its pack is missing or damaged")
        return from_json(Pack, text, "its pack")

    async def _pack_text(self, digest: str) -> str | None:
        """None if it is damaged too, so that the next game with this pack stores it afresh."""
        text = await self._store.get(f"pack/{digest}")
        return text if text and digest_of(text) == digest else None


@functools.lru_cache(maxsize=10_000)
def _summary(text: str) -> Summary | None:
    with suppress(Malformed):
        summary = from_json(Summary, text)
        if summary.game in GAMES and set(summary.winners) <= set(range(len(summary.names))):
            return summary
    return None


def _check_length(version: int, head: str | None) -> None:
    """A log that was cut short, or could not be read at all, would replay without complaint."""
    summary = _summary(head or "")
    if version < (summary.version if summary else 1):
        raise Malformed(f"event {version + 1} is missing")


def _log_key(game_id: str, version: int) -> str:
    return f"log/{game_id}/{version:09}"
