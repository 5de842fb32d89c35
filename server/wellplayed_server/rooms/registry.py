"""The rooms that this process holds in memory, and the background work that keeps them current."""

import logging
import secrets
import threading
from collections.abc import Callable
from contextlib import suppress
from weakref import WeakValueDictionary

from wellplayed_engine.packs import Pack
from wellplayed_engine.room import Room, open_room
from wellplayed_engine.room.events import Configured
from wellplayed_engine.serialization import from_json, to_json
from wellplayed_server.rooms import codes, encoding, limits
from wellplayed_server.rooms.clock import SteadyClock, wall_clock
from wellplayed_server.rooms.errors import ApiError, no_such_room, reading_stored
from wellplayed_server.rooms.live import LiveRoom
from wellplayed_server.rooms.rates import RoomQuota
from wellplayed_server.rooms.writer import Writer
from wellplayed_server.store import RoomRow, Step, Store, StoreUnavailable

log = logging.getLogger(__name__)

_EXPIRY_CHECK = limits.MINUTE
_KEPT_UNUSED = 10 * limits.MINUTE


class Registry:
    def __init__(
        self,
        store: Store,
        clock: Callable[[], int] = wall_clock,
        maintenance_seconds: float | None = limits.MAINTENANCE_SECONDS,
    ) -> None:
        """With no `maintenance_seconds`, `maintain` runs only when it is called."""
        self.store, self.clock = store, SteadyClock(clock)
        self._maintenance_seconds, self._quota = maintenance_seconds, RoomQuota(store)
        self.writer = Writer(store)
        self._packs: WeakValueDictionary[str, Pack] = WeakValueDictionary()
        """By digest, so that rooms with the same pack share one copy."""
        self._by_code: dict[str, LiveRoom] = {}
        self._by_id: dict[int, LiveRoom] = {}
        self._visits: dict[tuple[int, int], int] = {}
        self._up_since = self._ran_at = self._expired_at = self.clock()
        self._stop = threading.Event()
        tasks = (self.writer.run, self._listen, self._keep_maintaining)
        self._workers = [threading.Thread(target=task, daemon=True) for task in tasks]
        for worker in self._workers:
            worker.start()

    def close(self) -> None:
        self._stop.set()
        self.writer.stop()
        for worker in self._workers:
            worker.join()
        self.store.close()

    def create(
        self, chosen: Configured, name: str, pack: Pack, secret: str, address: str
    ) -> RoomRow:
        """Open a room, or find the one that a request with this secret has already opened."""
        entries, key = open_room(chosen, name, pack), codes.sha256(secret)
        stored = encoding.to_stored(encoding.encode(Room(), entry, 0) for entry in entries)
        while (row := self.store.room("key", key)) is None:
            if self.store.count_rooms() >= limits.ROOMS:
                message = "This server has as many rooms as it can hold. Please try again later."
                raise ApiError(429, "server_full", message, retry_after=60)
            seed, now = secrets.token_hex(16), self.clock.wall()
            row = RoomRow(secrets.randbits(63), codes.new_code(), key, seed, pack.digest, now)
            first = Step(
                room=row.id,
                number=1,
                key=key,
                phone=0,
                version=len(entries),
                entries=stored,
                answer="{}",
                stored_at=now,
                token_hash=codes.sha256(codes.token_for(seed, secret)),
            )
            self._quota.take(address, row.id)
            if self.store.add_room(row, first, lambda: to_json(pack)):
                break
        self._packs.setdefault(row.pack, pack)
        return row

    def cached(self, code: str) -> LiveRoom | None:
        """The room as this process last knew it, unless an outage has yet to be allowed for."""
        if live := self._by_code.get(code):
            live.used_at = self._note_running()
        return live if live and live.presence.since == self._up_since else None

    def fresh(self, code: str) -> LiveRoom:
        """The room with all that any process has stored."""
        if (live := self._by_code.get(code)) and not live.refresh():
            self._forget(live)  # It has expired, and its code may be another room's by now.
        live = self._by_code.get(code) or self._load(code)
        live.used_at, up_since = self._note_running(), self._up_since
        if live.presence.since < up_since:
            if request := live.outage_request(up_since):
                with suppress(ApiError):  # A room whose log is full can still be read.
                    self.writer.submit(live, request)
            live.presence.since = up_since
        return live

    def count_streams(self) -> int:
        return sum(len(live.subscribers) for live in tuple(self._by_id.values()))

    def note_visit(self, live: LiveRoom, phone: int) -> None:
        """It is stored with the next maintenance, so that no request waits for it."""
        self._visits[live.row.id, phone] = live.presence.note_visit(phone)

    def maintain(self) -> None:
        """Store visits and snapshots, delete idle rooms, and make up for lost notifications."""
        now = self._note_running()
        visits, self._visits = self._visits, {}
        self.store.save_visits(visits, self.clock.wall())
        if now - self._expired_at >= _EXPIRY_CHECK:
            self._expired_at = now
            self.store.expire(self.clock.wall() - limits.IDLE_ROOM)
        followed = {room: live for room, live in tuple(self._by_id.items()) if live.subscribers}
        latest_steps = self.store.latest_steps([*followed]) if followed else {}
        for room, live in followed.items():
            if room in latest_steps:
                live.note_step_elsewhere(latest_steps[room])
            else:
                self._forget(live)
        for live in list(self._by_code.values()):
            live.save_snapshot_if_due()
            if not live.subscribers and now - live.used_at > _KEPT_UNUSED:
                self._forget(live)

    def _load(self, code: str) -> LiveRoom:
        if not codes.could_be_code(code) or (row := self.store.room("code", code)) is None:
            raise no_such_room()
        loaded = LiveRoom(self.store, row, self._pack_of(row), self.clock)
        live = self._by_id[row.id] = self._by_code.setdefault(code, loaded)
        live.refresh()  # A notification that came before it was listed went unheard.
        return live

    def _note_running(self) -> int:
        """The time. If maintenance has been missed, the process was stopped or its host asleep."""
        now = self.clock()
        if self._maintenance_seconds and now - self._ran_at > limits.OUTAGE:
            self._up_since = now
        self._ran_at = now
        return now

    def _forget(self, live: LiveRoom) -> None:
        live.signal_streams(False)
        self._by_id.pop(live.row.id, None)
        if self._by_code.get(live.row.code) is live:
            del self._by_code[live.row.code]

    def _pack_of(self, row: RoomRow) -> Pack:
        if pack := self._packs.get(row.pack):
            return pack
        if (text := self.store.pack(row.pack)) is None:
            raise no_such_room()
        with reading_stored(row.code, "its pack"):
            return self._packs.setdefault(row.pack, from_json(Pack, text))

    def _listen(self) -> None:
        for change in self.store.changes(self._stop):
            if change is None:
                for each in list(self._by_id.values()):
                    each.note_step_elsewhere(None)
            elif live := self._by_id.get(change[0]):
                live.note_step_elsewhere(change[1])

    def _keep_maintaining(self) -> None:
        while not self._stop.wait(self._maintenance_seconds):
            try:
                self.maintain()
            except StoreUnavailable as error:
                log.warning("Could not maintain the rooms, and will try again: %s", error)
