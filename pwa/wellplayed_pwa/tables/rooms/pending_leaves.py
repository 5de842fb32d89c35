"""Tells a room that this phone has left it, however long the server takes to be reached."""

from dataclasses import dataclass

from wellplayed_engine import Command
from wellplayed_pwa.storage.rooms import Ticket
from wellplayed_pwa.storage.store import Store
from wellplayed_pwa.tables.rooms.outbox import TRIES
from wellplayed_pwa.tables.rooms.wire import Reply, Wire

_KEY = "room-left/"


@dataclass
class PendingLeaves:
    store: Store
    wire: Wire

    async def add(self, ticket: Ticket) -> None:
        await self.store.write({_KEY + ticket.code: ticket.token})
        self._send(ticket.code, ticket.token, TRIES)

    async def resend(self, tries: int = TRIES) -> None:
        for key, token in (await self.store.scan(_KEY)).items():
            self._send(key.removeprefix(_KEY), token, tries)

    def _send(self, code: str, token: str, tries: int) -> None:
        async def then(reply: Reply) -> None:
            if reply.final:
                await self.store.write({_KEY + code: None})

        body = {"id": "farewell", "command": Command("leave")}
        path = f"rooms/{code}/commands"
        self.wire.call(path, body, then=then, token=token, tries=tries, queue=code)
