"""Follows a room's log. This is all that a big screen does, and half of what a player does."""

import math
from dataclasses import dataclass
from typing import Any

from wellplayed_engine import Entry, Seat
from wellplayed_engine.packs import Pack
from wellplayed_engine.room import Room, read
from wellplayed_engine.serialization import Malformed, from_data
from wellplayed_pwa.core import RequestContext
from wellplayed_pwa.tables import Connection, Reach
from wellplayed_pwa.tables.rooms.timekeeper import Timekeeper
from wellplayed_pwa.tables.rooms.wire import Callback, Reply, Wire

# The server's refusals that no retry will mend, by what they mean for the player.
_ENDINGS = {
    "no_such_room": "expired",
    "bad_token": "expired",
    "removed": "removed",
    "room_locked": "locked",
    "update_app": "update_app",
    "update_server": "update_server",
}
_PRESENCE_SECONDS = 8
"""Less than the time between a stream's heartbeats, so that each brings one."""


@dataclass(frozen=True)
class Heartbeat:
    type: str
    protocol: int
    version: int
    now: int
    phone: int | None
    host_away: bool


@dataclass(frozen=True)
class Delivery:
    """What one request for events has brought so far, having asked for those `after` a version."""

    after: int
    events: list[Any]
    heartbeat: Any


class Follower:
    def __init__(self, context: RequestContext, wire: Wire, code: str, token: str = "") -> None:
        self.context, self.wire, self.code, self._token = context, wire, code, token
        self.room, self.time = Room(), Timekeeper(context.clock)
        self.pack: Pack | None = None
        self.reach: Reach = "connecting"
        self.ending = ""
        """Why the room is over for this phone, if it is."""
        self.tag = ""
        """Marks the deliveries now expected, so that any from an earlier request are dropped."""
        self.attended = True
        """False once its player has gone Home, so that the room does not count on them."""
        self.away: list[int] = []
        """The other phones that the server has not heard from lately."""
        self.dates: dict[Any, int] = {}
        """When each event of the latest delivery happened, in milliseconds since 1970."""
        self._asked_presence = -math.inf
        self._invitation: str | None = None
        self._asked: set[str] = set()
        self._rereading = False

    @property
    def number(self) -> int | None:
        """A big screen has no number in the room."""
        return None

    @property
    def ready(self) -> bool:
        return bool(self.pack and self.room.game)

    @property
    def connected(self) -> bool:
        return self.reach in ("streaming", "polling")

    @property
    def connection(self) -> Connection:
        gone = self.away if self.connected else []
        seats = zip(self.seats, self.room.members.places, strict=True)
        away = {
            number: seat.name
            for number, (seat, place) in enumerate(seats)
            if place.phone in gone and not seat.computer
        }
        return Connection(self.code, self.reach, away)

    @property
    def seats(self) -> tuple[Seat, ...]:
        room = self.room
        return room.position.state.seats if room.position else room.members.seats

    @property
    def under_way(self) -> bool:
        return bool(self.room.position and not self.room.position.state.over)

    @property
    def link(self) -> str:
        return f"{self._invitation or self.context.device.get('url', './')}?room={self.code}"

    def now(self) -> int:
        return self.time.now(self.room)

    def tick_at(self) -> int | None:
        following = self.connected and self.ready and not self.ending
        return self.time.tick_at(self.room, self.number, self.away) if following else None

    def tick(self) -> None:
        """Have the server run what has fallen due, if that is this device's job by now."""
        if (at := self.tick_at()) is not None and at <= self.now():
            self.time.tick_sent(self.room)
            self._post_tick()

    def connect(self) -> None:
        self.reach = "connecting"
        self.tag = self.wire.follow(self.code, self._token, self.room.version)

    async def receive(self, deliveries: list[Delivery], reach: Reach) -> None:
        try:
            for delivery in deliveries:
                await self._receive(delivery)
        except Malformed:
            await self._start_again()
        else:
            self.reach = reach
            if self.connected and not self.ending:
                self._ask_for_the_rest()

    def note_refusal(self, reply: Reply) -> None:
        if reply.error in _ENDINGS:
            self.end(_ENDINGS[reply.error])

    def end(self, ending: str) -> None:
        if self.tag:
            self.wire.unfollow()
        if ending == "update_app":
            self.context.effect("look_for_update")
        self.ending, self.tag = self.ending or ending, ""

    async def on_entries(self, before: Room, entries: list[Entry]) -> None:
        self.time.note_entries(before, self.room, entries)

    async def on_heartbeat(self, heartbeat: Heartbeat) -> None:
        if heartbeat.version == self.room.version:
            self.time.note_heartbeat(self.room, heartbeat.now)
        if self.attended and self.context.clock() - self._asked_presence >= _PRESENCE_SECONDS:
            # A dead stream looks open, so only a request shows the server that this phone is here.
            self._asked_presence = self.context.clock()
            self.wire.call(
                f"rooms/{self.code}/presence", then=self._take_presence, token=self._token
            )

    async def on_pack(self, pack: Pack) -> None:
        self.pack = pack

    async def on_log_dropped(self) -> None:
        self.room = Room()

    def _post_tick(self) -> None:
        async def then(reply: Reply) -> None:
            self.time.tick_settled(failed=bool(reply.error))

        self.wire.call(f"rooms/{self.code}/tick", {}, then=then)

    async def _receive(self, delivery: Delivery) -> None:
        before = self.room
        now = round(self.context.clock.wall() * 1000)
        self.dates = {
            event.get("version"): now - from_data(int, event.pop("age", 0))
            for event in delivery.events
            if isinstance(event, dict)
        }
        self.room, entries = read(before, delivery.events)
        if entries:
            await self.on_entries(before, entries)
        if delivery.heartbeat is not None:
            heartbeat = from_data(Heartbeat, delivery.heartbeat)
            if heartbeat.version < delivery.after:
                raise Malformed("the server has gone back to a backup")
            self._rereading = False
            await self.on_heartbeat(heartbeat)

    async def _start_again(self) -> None:
        """A log that cannot be read even from its start is beyond this build."""
        if self._rereading:
            self.end("update_app")
        else:
            self._rereading = True
            await self.on_log_dropped()
            self.connect()

    def _ask_for_the_rest(self) -> None:
        if not self.pack:
            self._ask(f"rooms/{self.code}/pack", self._take_pack)
        self._ask("health", self._take_invitation)

    def _ask(self, path: str, take: Callback) -> None:
        """Once, unless it fails: then the next delivery asks again."""

        async def then(reply: Reply) -> None:
            if reply.error:
                self._asked.discard(path)
                self.note_refusal(reply)
            else:
                await take(reply)

        if path not in self._asked:
            self._asked.add(path)
            self.wire.call(path, then=then, token=self._token, tries=3)

    async def _take_pack(self, reply: Reply) -> None:
        try:
            await self.on_pack(from_data(Pack, reply.data))
        except Malformed:
            self.end("update_app")

    async def _take_presence(self, reply: Reply) -> None:
        self.away = reply.data.get("away", self.away)

    async def _take_invitation(self, reply: Reply) -> None:
        self._invitation = reply.data.get("invitation")
