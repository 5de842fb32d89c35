"""Asking the server for a seat, in a new room or in somebody else's."""

import secrets
from dataclasses import dataclass
from typing import Any

from wellplayed_engine import Refused
from wellplayed_engine.games import GAMES
from wellplayed_engine.seats import clean_name
from wellplayed_engine.serialization import read_or_none, to_json
from wellplayed_pwa.core import Answer, Redirect, RequestContext
from wellplayed_pwa.storage import rooms
from wellplayed_pwa.storage.games import SavedGames
from wellplayed_pwa.storage.preferences import Preferences
from wellplayed_pwa.storage.rooms import KeptRoom, Ticket
from wellplayed_pwa.storage.store import Store
from wellplayed_pwa.tables.rooms.pending_leaves import PendingLeaves
from wellplayed_pwa.tables.rooms.wire import Reply, Wire
from wellplayed_pwa.tables.session import Session

_TRIES = 4
_KEEP_SECONDS = 7 * 86_400
_REQUEST_KEY = "room-asking"


@dataclass(frozen=True)
class _SeatRequest:
    """Stored until it is granted, so that trying again after a reload takes no second seat."""

    id: str
    code: str = ""
    name: str = ""


@dataclass
class Entrance:
    """What has been typed and chosen on the way in."""

    context: RequestContext
    store: Store
    preferences: Preferences
    session: Session
    wire: Wire
    pending_leaves: PendingLeaves
    saved: SavedGames
    code: str = ""
    name: str = ""
    game: str = next(iter(GAMES))
    packs: tuple[str, ...] = ()
    added: bool = False
    tags: tuple[str, ...] = ()
    problem: str = ""
    offers: tuple[str, ...] = ()
    """The names to choose from, when the host is keeping seats."""
    server: Reply | None = None
    """Its answer to a health check, once there is one."""
    waiting: bool = False

    async def show_at(self, path: str) -> None:
        """On arriving at `path`, it has no problem yet and offers what was last typed."""
        if self.context.path != path:
            asking = await self._stored_request()
            self.problem, self.offers, self.code = "", (), self.code or asking.code
            usual = self.preferences.name or self.preferences.owner or ""
            self.name = self.name or asking.name or usual

    def read_form(self) -> None:
        self.code = tidy_code(self.context.form.get("code", self.code))
        self.name, self.problem, self.offers = self.context.form.get("name", ""), "", ()

    async def open_room(self, choices: dict[str, Any]) -> None:
        await self._ask("", self.name, choices)

    async def join(self, chosen_name: str | None) -> None:
        await self.pending_leaves.resend(tries=1)  # It goes first, and frees the name.
        match = "name" if chosen_name else "ask"
        await self._ask(self.code, chosen_name or self.name, {"match": match})

    async def _ask(self, code: str, typed: str, body: dict[str, Any]) -> None:
        context, asked_at = self.context, self.context.path
        try:
            name = clean_name(typed)
        except Refused as reason:
            self.problem = str(reason)
            return

        async def then(reply: Reply) -> Answer:
            self.waiting, self.offers = False, tuple(reply.data.get("names", ()))
            if reply.error:
                self.problem = "" if self.offers else reply.message
                if reply.final:
                    await self.store.write({_REQUEST_KEY: to_json(_SeatRequest(asking.id))})
                return None
            ticket = Ticket(
                reply.data.get("code", code), reply.data["token"], int(context.clock.wall())
            )
            await self._keep(ticket)
            await self.preferences.change(name=name)
            self.code = ""
            return Redirect(f"/room/{ticket.code}") if context.path == asked_at else None

        if not self.waiting:
            self.waiting, asking = True, _SeatRequest((await self._stored_request()).id, code, name)
            await self.store.write({_REQUEST_KEY: to_json(asking)})
            path = f"rooms/{code}/seats" if code else "rooms"
            request = {**body, "name": name, "id": asking.id}
            self.wire.call(path, request, then=then, tries=_TRIES, queue=code)

    async def _stored_request(self) -> _SeatRequest:
        stored = read_or_none(_SeatRequest, await self.store.get(_REQUEST_KEY))
        return stored or _SeatRequest(secrets.token_hex(16))

    async def _keep(self, ticket: Ticket) -> None:
        """Clear out rooms long expired, and any earlier one that had this code."""
        for old in (await rooms.tickets(self.store)).values():
            replaced = old.code == ticket.code and old.token != ticket.token
            if replaced or ticket.joined - old.joined > _KEEP_SECONDS:
                kept = KeptRoom(self.store, self.saved, old)
                await kept.keep_game_if_unfinished()
                await kept.forget()
        if self.session.follower and self.session.follower.code == ticket.code:
            self.session.close_room()
        await KeptRoom(self.store, self.saved, ticket).keep_ticket()
        await self.store.write({_REQUEST_KEY: None})


def tidy_code(typed: str) -> str:
    """A whole link may be pasted in its place."""
    return "".join(filter(str.isalnum, typed.rpartition("room=")[2])).upper()
