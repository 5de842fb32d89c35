"""The rooms that this device has a seat in, with enough of each to play on without the server.

room/CODE                   a Ticket
room-pack/CODE              the room's pack
room-log/CODE/LAST-FIRST    its events with those versions, as the server sent them
room-snapshot/CODE          a recent Room: only a cache, trusted by the build that wrote it
room-left/CODE              the token of a seat that was given up, until the server has heard
room-asking                 the latest request for a seat, until it has been granted
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from wellplayed_engine import Entry
from wellplayed_engine.log import entry_parts
from wellplayed_engine.packs import Pack
from wellplayed_engine.room import Room, current_game, read
from wellplayed_engine.room.events import entry_from_data
from wellplayed_engine.serialization import Malformed, from_json, parse_json, to_json
from wellplayed_pwa.storage.games import read_log
from wellplayed_pwa.storage.store import Store

FORMAT = 1
_SNAPSHOT_EVERY = 100


@dataclass(frozen=True)
class Ticket:
    """What gets this device back into its seat."""

    code: str
    token: str
    joined: int
    """In seconds since 1970."""
    phone: int | None = None
    """This device's number in the room, once the server has said."""
    format: int = FORMAT


async def tickets(store: Store) -> dict[str, Ticket]:
    """By code, the latest first."""
    found = []
    for text in (await store.scan("room/")).values():
        with suppress(Malformed):
            found.append(from_json(Ticket, text))
    found.sort(key=lambda ticket: -ticket.joined)
    return {ticket.code: ticket for ticket in found if ticket.format == FORMAT}


class KeptRoom:
    """Everything but the ticket can be fetched again, so whatever is damaged counts as missing."""

    def __init__(self, store: Store, code: str, build: str = "") -> None:
        self._store, self._code, self._build = store, code, build
        self._log = f"room-log/{code}/"
        self._snapshot = f"room-snapshot/{code}"

    async def keep_ticket(self, ticket: Ticket) -> None:
        await self._store.write({f"room/{self._code}": to_json(ticket)})

    async def keep_pack(self, pack: Pack) -> None:
        await self._store.write({f"room-pack/{self._code}": to_json(pack)})

    async def append(self, room: Room, entries: Sequence[Entry]) -> None:
        """Both ends are in the key, since two tabs may receive the same events in other batches."""
        first, last = entries[0].version, room.version
        changes = {f"{self._log}{last:09}-{first}": to_json([each.to_data() for each in entries])}
        if (first - 1) // _SNAPSHOT_EVERY < last // _SNAPSHOT_EVERY:
            changes[self._snapshot] = f"{self._build} {to_json(room)}"
        await self._store.write(changes)

    async def pack(self) -> Pack | None:
        with suppress(Malformed):
            return from_json(Pack, await self._store.get(f"room-pack/{self._code}") or "")
        return None

    async def room(self) -> Room:
        room = Room()
        build, _, text = (await self._store.get(self._snapshot) or "").partition(" ")
        with suppress(Malformed):
            room = Room.from_data(parse_json(text)) if build == self._build else room
        try:
            return read(room, await self._events_after(room.version))[0]
        except Malformed:
            await self.forget_log()
            return Room()

    async def game_log(self, room: Room) -> list[Entry]:
        """The entries of the room's latest game, up to where `room` stands."""
        events = await self._events_after(room.started)
        by_version = {entry_parts(event)[0]: event for event in events}
        versions = range(room.started + 1, room.version + 1)
        entries = (entry_from_data(room.game, by_version.get(version)) for version in versions)
        return current_game(room, entries)

    async def forget_log(self) -> None:
        await self._store.write(dict.fromkeys([*await self._store.scan(self._log), self._snapshot]))

    async def forget(self) -> None:
        await self.forget_log()
        await self._store.write({f"room/{self._code}": None, f"room-pack/{self._code}": None})

    async def _events_after(self, version: int) -> list[Any]:
        return await read_log(self._store, self._log, f"{self._log}{version + 1:09}")
