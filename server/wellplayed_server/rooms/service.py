"""What the API does, apart from HTTP."""

import hashlib
import hmac
import secrets
import time
from collections.abc import Callable
from typing import Any

from wellplayed_engine import Command, Entry, Refused, due
from wellplayed_engine import room as rules
from wellplayed_engine.referee import TICK
from wellplayed_engine.room import Configure, Room
from wellplayed_engine.room.errors import RoomFull, WhichOffer
from wellplayed_engine.room.management import Matching
from wellplayed_engine.room.referee import require_not_overtaken
from wellplayed_engine.serialization import to_json
from wellplayed_server.rooms import codes, encoding, limits
from wellplayed_server.rooms.clock import SteadyClock, wall_clock
from wellplayed_server.rooms.errors import Rejected, removed
from wellplayed_server.rooms.live import LiveRoom
from wellplayed_server.rooms.packs import RoomPack
from wellplayed_server.rooms.rates import RoomQuota
from wellplayed_server.rooms.registry import Registry
from wellplayed_server.store import RoomRow, Step, Store

Answer = dict[str, Any]


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


class Rooms:
    def __init__(
        self,
        store: Store,
        clock: Callable[[], int] = wall_clock,
        chores_seconds: float | None = limits.CHORES_SECONDS,
    ) -> None:
        """With no `chores_seconds`, rooms are tidied only by calling `registry.tidy`."""
        self.store, self.clock = store, SteadyClock(clock)
        self.registry = Registry(store, self.clock, chores_seconds)
        self._quota = RoomQuota(store)

    def close(self) -> None:
        self.registry.close()
        self.store.close()

    def create(
        self,
        choice: Configure,
        name: str,
        pack: RoomPack,
        request_id: str,
        address: str | None = None,
    ) -> Answer:
        """With an `address`, the room counts towards those that one address may have open."""
        entries = rules.open_room(choice, name, pack.pack)
        stored = encoding.to_stored(encoding.encode(Room(), entry) for entry in entries)
        secret = to_json(["create", request_id, name, choice.game])
        key = hashed(secret)
        while (row := self.store.room_by_key(key)) is None:
            if self.store.count_rooms() >= limits.ROOMS:
                message = "This server has as many rooms as it can hold. Please try again later."
                raise Rejected(429, "server_full", message, retry_after=60)
            now = self.clock.wall()
            row = RoomRow(
                id=secrets.randbits(63),
                code=codes.new_code(),
                key=key,
                seed=secrets.token_hex(16),
                pack=pack.pack.digest,
                active_at=now,
                host_seen_at=now,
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
                token_hash=hashed(_token(row, secret)),
            )
            if address is not None:
                self._quota.take(address, row.id)
            if self.store.add_room(row, first, pack.text):
                break
        self.registry.share(pack.pack)
        return {"code": row.code, "seat": 0, "token": _token(row, secret)}

    def join(self, live: LiveRoom, name: str, request_id: str, match: Matching = "any") -> Answer:
        def judge(room: Room, now: int) -> tuple[list[Entry], Answer]:
            try:
                if room.members.admitted >= limits.PHONES_EVER:
                    raise RoomFull("Too many phones have come and gone. Please start a new room.")
                seat, entries = rules.admit(room, name, now, match)
            except WhichOffer as question:
                raise Rejected(409, question.code, str(question), names=question.names) from None
            except Refused as reason:
                raise Rejected(409, reason.code, str(reason)) from None
            return entries, {"seat": seat}

        secret = to_json(["join", request_id, name])
        token = _token(live.row, secret)
        answer = live.submit(hashed(secret), None, judge, hashed(token))
        self.registry.note_visit(live, live.phones[hashed(token)])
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

        def judge(room: Room, now: int) -> tuple[list[Entry], Answer]:
            if phone not in room.members.phones:
                raise removed()
            try:
                if seen is not None:
                    require_not_overtaken(room, command, seen, now)
                entries = rules.decide(
                    room,
                    phone,
                    command,
                    live.pack,
                    live.row.seed,
                    now,
                    host_away=self.host_away(live),
                    away=away,
                )
            except Refused as reason:
                return [], {"error": reason.code, "message": str(reason)}
            return entries, {"version": room.version + len(entries)}

        away = live.away() if command.type == "hand_over" else []
        if command.type == TICK.type:
            _wait_if_early(live)
        elif command.type == "take_over":
            live.refresh()
        answer = live.submit(f"{phone}/{key}", phone, judge)
        self.registry.note_visit(live, phone)
        return answer

    def host_away(self, live: LiveRoom) -> bool:
        return self.clock() - live.host_seen_at > limits.HOST_AWAY

    def heartbeat(self, live: LiveRoom, phone: int | None, version: int) -> str:
        return to_json(
            {
                "type": "heartbeat",
                "protocol": rules.PROTOCOL,
                "version": version,
                "now": live.room_and_time()[1],
                "phone": phone,
                "host_away": self.host_away(live),
            }
        )


def _token(row: RoomRow, secret: str) -> str:
    """Derived, so that a retried request gets the same token though only its hash is kept."""
    return hmac.new(row.seed.encode(), secret.encode(), "sha256").hexdigest()


def _wait_if_early(live: LiveRoom) -> None:
    """A phone's clock is never quite ours. This also paces a program that ticks in a loop."""
    room, now = live.room_and_time()
    if room.position and (coming := due(room.position)) and coming.at > now:
        time.sleep(min(coming.at - now + 1, limits.EARLY_TICK) / limits.SECOND)
