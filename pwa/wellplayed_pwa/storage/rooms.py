"""The rooms that this device has a seat in, with enough of each to play on without the server.

room/CODE                   a Ticket
room-pack/CODE              the room's pack
room-log/CODE/LAST-FIRST    its events with those versions, as the server sent them
room-snapshot/CODE          a recent Room: only a cache, trusted by the build that wrote it
room-left/CODE              the token of a seat that was given up, until the server has heard
room-asking                 the latest request for a seat, until it has been granted
"""

import hashlib
import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from wellplayed_engine import Entry, Save
from wellplayed_engine.log import Paused, entry_parts, numbered
from wellplayed_engine.packs import Pack
from wellplayed_engine.room import Room, current_game, read
from wellplayed_engine.room.events import entry_from_data
from wellplayed_engine.saves import BEGUN_ELSEWHERE
from wellplayed_engine.serialization import Malformed, parse_json, read_or_none, to_json
from wellplayed_pwa.storage.games import SavedGames, read_log
from wellplayed_pwa.storage.store import Conflict, Store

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
    stored = (read_or_none(Ticket, text) for text in (await store.scan("room/")).values())
    found = sorted(filter(None, stored), key=lambda ticket: -ticket.joined)
    return {ticket.code: ticket for ticket in found if ticket.format == FORMAT}


class KeptRoom:
    """Everything but the ticket can be fetched again, so whatever is damaged counts as missing."""

    def __init__(self, store: Store, saved: SavedGames, ticket: Ticket) -> None:
        self._store, self._saved, self.ticket, self._code = store, saved, ticket, ticket.code
        self._log = f"room-log/{ticket.code}/"
        self._snapshot = f"room-snapshot/{ticket.code}"

    async def keep_ticket(self) -> None:
        await self._store.write({f"room/{self._code}": to_json(self.ticket)})

    async def keep_pack(self, pack: Pack) -> None:
        await self._store.write({f"room-pack/{self._code}": to_json(pack)})

    async def append(self, room: Room, entries: Sequence[Entry]) -> None:
        """Both ends are in the key, since two tabs may receive the same events in other batches."""
        first, last = entries[0].version, room.version
        changes = {f"{self._log}{last:09}-{first}": to_json([each.to_data() for each in entries])}
        if (first - 1) // _SNAPSHOT_EVERY < last // _SNAPSHOT_EVERY:
            changes[self._snapshot] = f"{self._saved.build} {to_json(room)}"
        await self._store.write(changes)

    async def pack(self) -> Pack | None:
        return read_or_none(Pack, await self._store.get(f"room-pack/{self._code}"))

    async def room(self) -> Room:
        room = Room()
        build, _, text = (await self._store.get(self._snapshot) or "").partition(" ")
        with suppress(Malformed):
            room = Room.from_data(parse_json(text)) if build == self._saved.build else room
        try:
            return read(room, await self._events_after(room.version))[0]
        except Malformed:
            await self.forget_log()
            return Room()

    async def keep_game(self, room: Room, played: int = 0) -> str:
        """Make a saved game, which outlives the room. Gives its id, or raises Malformed.

        One position is kept once, however it has gone on since.
        """
        events, pack, position = await self._game_log(room), await self.pack(), room.position
        if not (room.setup and position and pack and len(events) == position.version):
            raise Malformed("it is not all on this phone")
        game_id = self._game_id(room, "result" if position.state.over else position.version)
        if not (position.state.over or position.state.paused):
            events += numbered([Paused()], position.version, position.at)
        # The room's own seed never leaves the server.
        save = Save(room.setup, BEGUN_ELSEWHERE + secrets.token_hex(8), pack.digest, tuple(events))
        if position.state.over:
            save = replace(save, own=room.members.seats_of(self.ticket.phone))
        with suppress(Conflict):
            await self._saved.add(save, pack, game_id, played)
        return game_id

    async def keep_game_if_unfinished(self) -> bool:
        room = await self.room()
        with suppress(Malformed):
            if room.position and not room.position.state.over:
                return bool(await self.keep_game(room))
        return False

    async def withdraw_result(self, room: Room) -> None:
        await self._store.write(await self._saved.removal(self._game_id(room, "result")))

    async def forget_log(self) -> None:
        await self._store.write(dict.fromkeys([*await self._store.scan(self._log), self._snapshot]))

    async def forget(self) -> None:
        await self.forget_log()
        await self._store.write({f"room/{self._code}": None, f"room-pack/{self._code}": None})

    def _game_id(self, room: Room, moment: int | str) -> str:
        name = f"{self.ticket.token} {room.started} {moment}"
        return hashlib.sha256(name.encode()).hexdigest()[:12]

    async def _game_log(self, room: Room) -> list[Entry]:
        """The entries of the room's latest game, up to where `room` stands."""
        events = await self._events_after(room.started)
        by_version = {entry_parts(event)[0]: event for event in events}
        versions = range(room.started + 1, room.version + 1)
        entries = (entry_from_data(room.game, by_version.get(version)) for version in versions)
        return current_game(room, entries)

    async def _events_after(self, version: int) -> list[Any]:
        return await read_log(self._store, self._log, f"{self._log}{version + 1:09}")
