"""A phone with a place in a room: it follows the log, keeps it, and posts commands."""

import math
from contextlib import suppress
from dataclasses import replace

from wellplayed_engine import Command, Entry, Refused
from wellplayed_engine.game import Won
from wellplayed_engine.log import Undone
from wellplayed_engine.packs import Pack
from wellplayed_engine.referee import TICK
from wellplayed_engine.room import Room, apply, current_game, refusal
from wellplayed_engine.room.management import RoomCommand
from wellplayed_engine.serialization import Malformed
from wellplayed_pwa.core import RequestContext
from wellplayed_pwa.storage.rooms import KeptRoom
from wellplayed_pwa.tables import Connection, Reach
from wellplayed_pwa.tables.rooms.follower import Delivery, Follower, Heartbeat
from wellplayed_pwa.tables.rooms.outbox import Outbox, Sent
from wellplayed_pwa.tables.rooms.wire import UNREACHABLE, Reply, Wire


class Member(Follower):
    def __init__(self, context: RequestContext, wire: Wire, kept: KeptRoom) -> None:
        super().__init__(context, wire, kept.ticket.code, kept.ticket.token)
        self.kept, self.outbox = kept, Outbox(wire, kept.ticket, self._answered)
        self.host_away = self._deposed = False
        self.news: list[Entry] = []

    async def restore(self) -> None:
        """Show the room as it was last seen, until the server says more."""
        self.room, self.pack = await self.kept.room(), await self.kept.pack()
        self._notice_removal()

    @property
    def ready(self) -> bool:
        return super().ready and self.number in self.room.members.phones

    @property
    def number(self) -> int:
        """This phone's number in the room, which is nobody's until the server has said."""
        return -1 if self.kept.ticket.phone is None else self.kept.ticket.phone

    @property
    def is_host(self) -> bool:
        return self.number == self.room.members.host

    @property
    def connection(self) -> Connection:
        members, seats = self.room.members, self.seats
        own = [seats[seat] for seat in members.seats_of(self.number)]
        not_others = (None, self.number, *self.away)
        places = enumerate(members.places)
        return replace(
            super().connection,
            elsewhere=tuple(seat for seat, place in places if place.phone not in not_others),
            may_take_over=self.connected and self.host_away and not self.is_host,
            deposed=self._deposed and members.former_host == self.number,
            stood_in_for=self.under_way and bool(own) and all(seat.computer for seat in own),
        )

    def refusal(self, command: RoomCommand) -> Refused | None:
        # The server waits longer before it lets a guest take over than for anything else.
        away = (
            [self.room.members.host] * self.host_away if command.type == "take_over" else self.away
        )
        return refusal(self.room, self.number, command, self.now(), away)

    def post(self, command: RoomCommand) -> None:
        """Send a command unless it is on its way already, or raise the reason to refuse it."""
        if command in self.outbox.awaited:
            return
        if reason := self.refusal(command):
            raise reason
        self.outbox.post(command, seen=self.room.version)

    async def receive(self, deliveries: list[Delivery], reach: Reach) -> None:
        self.news = []
        await super().receive(deliveries, reach)

    async def on_entries(self, before: Room, entries: list[Entry]) -> None:
        await super().on_entries(before, entries)
        await self.kept.append(self.room, entries)
        await self._keep_finished_games(before, entries)
        if before.started != self.room.started:
            self._deposed = False
        if before.members.host != self.room.members.host:
            self._notice_new_host(before.members.host)
        self._settle(self.room.version)
        self._notice_removal()
        # What was missed while out of touch is history, not news.
        if self.connected:
            self.news += current_game(self.room, entries)

    async def on_heartbeat(self, heartbeat: Heartbeat) -> None:
        await super().on_heartbeat(heartbeat)
        self.host_away = heartbeat.host_away
        if heartbeat.phone != self.kept.ticket.phone:
            self.kept.ticket = replace(self.kept.ticket, phone=heartbeat.phone)
            await self.kept.keep_ticket()

    async def on_pack(self, pack: Pack) -> None:
        await super().on_pack(pack)
        await self.kept.keep_pack(pack)

    async def on_log_dropped(self) -> None:
        await super().on_log_dropped()
        await self.kept.forget_log()
        self._settle(math.inf)

    def _post_tick(self) -> None:
        self.outbox.post(TICK, urgent=True)

    async def _answered(self, sent: Sent, reply: Reply) -> None:
        self._settle(self.room.version)
        if not reply.error:
            return
        self.note_refusal(reply)
        repeated = sent.urgent and reply.error in ("too_fast", "not_now")
        if sent.command == TICK:
            self.time.tick_settled(failed=True)
        elif reply.error == UNREACHABLE and not sent.urgent:
            self.context.tell("The server never answered, so your last move may not have counted.")
        elif not (self.ending or repeated):
            self.context.tell(reply.message)

    def _settle(self, version: float) -> None:
        for command in self.outbox.settle(version):
            match command:
                case Command("tick"):
                    self.time.tick_settled(failed=False)
                case Command("join", int(seat), str(name)) if seat < len(self.seats):
                    self.context.tell(f"{name.strip()} has joined {self.seats[seat].name}.")

    async def _keep_finished_games(self, room: Room, entries: list[Entry]) -> None:
        """A phone that was out of touch hears of a win together with all that came after it."""
        if not any(isinstance(entry.event, Won | Undone) for entry in entries):
            return
        for entry in entries:
            if isinstance(entry.event, Undone) and room.position and room.position.state.over:
                await self.kept.withdraw_result(room)
            room = apply(room, entry)
            if isinstance(entry.event, Won) and self.number in room.members.phones:
                with suppress(Malformed):
                    await self.kept.keep_game(room, self.dates[entry.version])

    def _notice_new_host(self, old_host: int) -> None:
        chosen = any(command.type == "make_host" for command in self.outbox.awaited)
        self.host_away, self._deposed = False, old_host == self.number and not chosen
        if self.is_host:
            self.context.tell("You are the host now.")
        elif old_host == self.number:
            self.context.tell("Another phone is the host now.")

    def _notice_removal(self) -> None:
        members = self.room.members
        if 0 <= self.number < members.admitted and self.number not in members.phones:
            self.end("removed")
