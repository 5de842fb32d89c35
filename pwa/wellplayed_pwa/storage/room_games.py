"""Turns a room's game into a saved game, which outlives the room."""

import hashlib
import secrets
from contextlib import suppress
from dataclasses import dataclass, replace

from wellplayed_engine import Save
from wellplayed_engine.log import Paused, apply, numbered
from wellplayed_engine.room import Room
from wellplayed_engine.saves import BEGUN_ELSEWHERE
from wellplayed_engine.serialization import Malformed
from wellplayed_pwa.storage.games import SavedGames
from wellplayed_pwa.storage.rooms import KeptRoom, Ticket
from wellplayed_pwa.storage.store import Conflict, Store


@dataclass
class RoomGames:
    store: Store
    saved: SavedGames

    async def keep(self, ticket: Ticket, room: Room, played: int = 0) -> str:
        """The game's id, or Malformed. One position is kept once, however it has gone on since."""
        kept, position = KeptRoom(self.store, ticket.code), room.position
        events, pack = await kept.game_log(room), await kept.pack()
        if not (room.setup and position and pack and len(events) == position.version):
            raise Malformed("it is not all on this phone")
        game_id = _game_id(ticket, room, "result" if position.state.over else position.version)
        if not (position.state.over or position.state.paused):
            events += numbered([Paused()], position.version, position.at)
            position = apply(position, events[-1])
        # The room's own seed never leaves the server.
        save = Save(room.setup, BEGUN_ELSEWHERE + secrets.token_hex(8), pack.digest, tuple(events))
        if position.state.over:
            save = replace(save, own=room.members.seats_of(ticket.phone))
        with suppress(Conflict):
            await self.saved.add(save, pack, game_id, played, position)
        return game_id

    async def withdraw_result(self, ticket: Ticket, room: Room) -> None:
        await self.store.write(await self.saved.removal(_game_id(ticket, room, "result")))

    async def keep_if_unfinished(self, ticket: Ticket) -> bool:
        room = await KeptRoom(self.store, ticket.code, self.saved.build).room()
        with suppress(Malformed):
            if room.position and not room.position.state.over:
                return bool(await self.keep(ticket, room))
        return False


def _game_id(ticket: Ticket, room: Room, moment: int | str) -> str:
    return hashlib.sha256(f"{ticket.token} {room.started} {moment}".encode()).hexdigest()[:12]
