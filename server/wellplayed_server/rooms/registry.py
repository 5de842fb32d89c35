"""The rooms that this process holds in memory, and the chores that keep them in step."""

import logging
import threading
import time
from weakref import WeakValueDictionary

from wellplayed_engine.packs import Pack
from wellplayed_engine.serialization import from_json
from wellplayed_server.rooms import codes, limits
from wellplayed_server.rooms.clock import SteadyClock
from wellplayed_server.rooms.errors import Rejected, no_such_room, reading_stored
from wellplayed_server.rooms.live import LiveRoom
from wellplayed_server.store import RoomRow, Store, StoreUnavailable

log = logging.getLogger(__name__)

_EXPIRY_CHECK = limits.MINUTE
_KEPT_UNUSED = 10 * limits.MINUTE


class Registry:
    def __init__(self, store: Store, clock: SteadyClock, chores_seconds: float | None) -> None:
        self._store, self._clock, self._chores_seconds = store, clock, chores_seconds
        self._by_code: dict[str, LiveRoom] = {}
        self._by_id: dict[int, LiveRoom] = {}
        self._packs: WeakValueDictionary[str, Pack] = WeakValueDictionary()
        self._visited: dict[tuple[int, int], int] = {}
        self._visited_by_host: set[int] = set()
        self._up_since = self._ran_at = self._expired_at = clock()
        self._stop = threading.Event()
        self._workers = [
            threading.Thread(target=work, daemon=True) for work in (self._listen, self._do_chores)
        ]
        for worker in self._workers:
            worker.start()

    def close(self) -> None:
        self._stop.set()
        for worker in self._workers:
            worker.join()

    def cached(self, code: str) -> LiveRoom | None:
        """The room as this process last knew it."""
        if live := self._by_code.get(code):
            live.used_at = self._note_running()
            if live.presence.since < self._up_since:
                try:
                    live.excuse_outage(self._up_since)
                except Rejected:
                    self._forget(live)
                    return None
        return live

    def fresh(self, code: str) -> LiveRoom:
        """The room with all that any process has stored."""
        if live := self.cached(code):
            try:
                live.refresh()
                return live
            except Rejected:
                self._forget(live)  # Its code may be another room's by now.
        if not codes.could_be_code(code) or (row := self._store.room_by_code(code)) is None:
            raise no_such_room()
        loaded = LiveRoom(self._store, row, self._pack_of(row), self._clock)
        self._note_running()
        loaded.excuse_outage(self._up_since)
        live = self._by_id[row.id] = self._by_code.setdefault(code, loaded)
        live.refresh()  # A notification that came before it was listed went unheard.
        return live

    def share(self, pack: Pack) -> None:
        self._packs.setdefault(pack.digest, pack)

    def note_visit(self, live: LiveRoom, phone: int) -> None:
        """Stored with the next chores, so that no command waits for it."""
        self._visited[live.row.id, phone] = self._clock.wall()
        live.presence.note(phone, now := self._clock())
        if phone == live.room.members.host:
            live.host_seen_at = now
            self._visited_by_host.add(live.row.id)

    def tidy(self) -> None:
        now = self._note_running()
        visited, self._visited = self._visited, {}
        by_host, self._visited_by_host = self._visited_by_host, set()
        self._store.note_visits({room for room, _ in visited}, by_host, self._clock.wall())
        self._store.note_phones_seen(visited)
        if now - self._expired_at >= _EXPIRY_CHECK:
            self._expired_at = now
            self._store.expire(self._clock.wall() - limits.IDLE_ROOM)
        self._check_followed_rooms()
        for live in list(self._by_code.values()):
            if live.save_snapshot_if_due():
                time.sleep(limits.YIELD_SECONDS)
            if not live.listeners and now - live.used_at > _KEPT_UNUSED:
                self._forget(live)

    def _check_followed_rooms(self) -> None:
        """In one query, which saves each room's heartbeat from making its own."""
        followed = {room: live for room, live in tuple(self._by_id.items()) if live.listeners}
        for row, steps in self._store.heads([*followed]) if followed else ():
            followed[row.id].note_row(row)
            followed[row.id].note_step_elsewhere(steps)

    def _note_running(self) -> int:
        """The time. If chores have been missed, the process was stopped or its computer asleep."""
        now = self._clock()
        if self._chores_seconds and now - self._ran_at > limits.OUTAGE:
            self._up_since = now
        self._ran_at = now
        return now

    def _forget(self, live: LiveRoom) -> None:
        self._by_id.pop(live.row.id, None)
        if self._by_code.get(live.row.code) is live:
            del self._by_code[live.row.code]

    def _pack_of(self, row: RoomRow) -> Pack:
        if pack := self._packs.get(row.pack):
            return pack
        if (text := self._store.pack(row.pack)) is None:
            raise no_such_room()
        with reading_stored(row.code, "its pack"):
            return self._packs.setdefault(row.pack, from_json(Pack, text))

    def _listen(self) -> None:
        for change in self._store.changes(self._stop):
            if change is None:
                for each in list(self._by_id.values()):
                    each.note_step_elsewhere(None)
            elif live := self._by_id.get(change.room):
                live.note_step_elsewhere(change.number)

    def _do_chores(self) -> None:
        while not self._stop.wait(self._chores_seconds):
            try:
                self.tidy()
            except StoreUnavailable as error:
                log.warning("Could not tidy the rooms, and will try again: %s", error)
