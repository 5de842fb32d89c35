"""What the API does, apart from HTTP."""

import hashlib
import hmac
import secrets
import time
from collections.abc import Callable

from wellplayed_engine import Command, Entry, Refused, due
from wellplayed_engine import room as rules
from wellplayed_engine.packs import Pack
from wellplayed_engine.referee import TICK
from wellplayed_engine.room import Configure, Room
from wellplayed_engine.room.management import Matching, WhichOffer
from wellplayed_engine.room.referee import require_not_overtaken
from wellplayed_engine.serialization import to_json
from wellplayed_server.rooms import codes, encoding, limits
from wellplayed_server.rooms.clock import SteadyClock, wall_clock
from wellplayed_server.rooms.errors import ApiError, removed
from wellplayed_server.rooms.live import NO_PHONE, Answer, LiveRoom, Request
from wellplayed_server.rooms.rates import RoomQuota
from wellplayed_server.rooms.registry import Registry
from wellplayed_server.store import RoomRow, Step, Store

_SILENCE_NEEDED = {"hand_over": limits.AWAY, "take_over": limits.HOST_AWAY}
"""The commands that act against a phone, and how long it must have been silent."""


def sha256(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


class RoomService:
    def __init__(
        self,
        store: Store,
        clock: Callable[[], int] = wall_clock,
        maintenance_seconds: float | None = limits.MAINTENANCE_SECONDS,
    ) -> None:
        """With no `maintenance_seconds`, `registry.maintain` runs only when it is called."""
        self.store, self.clock = store, SteadyClock(clock)
        self.registry = Registry(store, self.clock, maintenance_seconds)
        self._quota, self._submit = RoomQuota(store), self.registry.writer.submit

    def close(self) -> None:
        self.registry.close()
        self.store.close()

    def create(
        self, choice: Configure, name: str, pack: Pack, request_id: str, address: str
    ) -> Answer:
        entries = rules.open_room(choice, name, pack)
        stored = encoding.to_stored(encoding.encode(Room(), entry, 0) for entry in entries)
        secret = to_json(["create", request_id, name, choice.game])
        key = sha256(secret)
        while (row := self.store.room("key", key)) is None:
            if self.store.count_rooms() >= limits.ROOMS:
                message = "This server has as many rooms as it can hold. Please try again later."
                raise ApiError(429, "server_full", message, retry_after=60)
            now = self.clock.wall()
            row = RoomRow(
                id=secrets.randbits(63),
                code=codes.new_code(),
                key=key,
                seed=secrets.token_hex(16),
                pack=pack.digest,
                active_at=now,
            )
            first = Step(
                room=row.id,
                number=1,
                key=key,
                phone=0,
                version=len(entries),
                entries=stored,
                answer="{}",
                stored_at=now,
                token_hash=sha256(token_for(row, secret)),
            )
            self._quota.take(address, row.id)
            if self.store.add_room(row, first, lambda: to_json(pack)):
                break
        self.registry.packs.setdefault(row.pack, pack)
        return {"code": row.code, "seat": 0, "token": token_for(row, secret)}

    def join(self, live: LiveRoom, name: str, request_id: str, match: Matching = "any") -> Answer:
        def decide(room: Room, now: int) -> tuple[list[Entry], Answer]:
            try:
                if room.members.admitted >= limits.PHONES_EVER:
                    message = "Too many phones have come and gone. Please start a new room."
                    raise Refused(message, "room_full")
                seat, entries = rules.admit(room, name, now, match)
            except WhichOffer as question:
                raise ApiError(409, question.code, str(question), names=question.names) from None
            except Refused as reason:
                raise ApiError(409, reason.code, str(reason)) from None
            return entries, {"seat": seat}

        secret = to_json(["join", request_id, name])
        token = token_for(live.row, secret)
        answer = self._submit(live, Request(sha256(secret), None, decide, sha256(token)))
        self.registry.note_visit(live, live.phones[sha256(token)])
        return {**answer, "token": token}

    def play(
        self,
        live: LiveRoom,
        phone: int,
        key: str,
        command: Command | Configure,
        seen: int | None = None,
    ) -> Answer:
        """A refusal is stored too: a late copy of the request must not succeed behind its back."""

        def decide(room: Room, now: int) -> tuple[list[Entry], Answer]:
            if phone not in room.members.phones:
                raise removed()
            try:
                if seen is not None:
                    require_not_overtaken(room, command, seen, now)
                entries = rules.decide(room, phone, command, live.pack, live.row.seed, now, away)
            except Refused as reason:
                return [], {"error": reason.code, "message": str(reason)}
            return entries, {"version": room.version + len(entries)}

        away: list[int] = []
        if command.type == TICK.type and (wait := _due_in(live)):
            # A phone's clock is never quite ours. This also paces a program that ticks in a loop.
            time.sleep(min(wait + 1, limits.EARLY_TICK) / limits.SECOND)
        elif silence := _SILENCE_NEEDED.get(command.type):
            live.refresh()
            away = live.presence.silent(live.room.members.phones, silence)
        return self._submit(live, Request(f"{phone}/{key}", phone, decide))

    def run_due(self, live: LiveRoom) -> Answer:
        """A tick from no phone, such as a big screen's. An early one is not stored."""

        def decide(room: Room, now: int) -> tuple[list[Entry], Answer]:
            entries = []
            if room.position:
                entries = rules.decide(room, NO_PHONE, TICK, live.pack, live.row.seed, now)
            return entries, {"version": room.version + len(entries)}

        if _due_in(live) != 0:
            return {"version": live.room.version}
        return self._submit(live, Request(f"tick/{secrets.token_hex(8)}", NO_PHONE, decide))

    def heartbeat(self, live: LiveRoom, phone: int | None, version: int) -> str:
        return to_json(
            {
                "type": "heartbeat",
                "protocol": rules.PROTOCOL,
                "version": version,
                "now": live.room_and_time()[1],
                "phone": phone,
                "host_away": bool(live.presence.silent([live.room.members.host], limits.HOST_AWAY)),
            }
        )


def token_for(row: RoomRow, secret: str) -> str:
    """Derived, so that a retried request gets the same token though only its hash is kept."""
    return hmac.new(row.seed.encode(), secret.encode(), "sha256").hexdigest()


def _due_in(live: LiveRoom) -> int | None:
    """The milliseconds until the game next does something by itself, if it will."""
    room, now = live.room_and_time()
    coming = due(room.position) if room.position else None
    return max(coming.at - now, 0) if coming else None
