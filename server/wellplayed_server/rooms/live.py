"""One room in one process's memory: a cache of its log, and the streams that follow it."""

import json
import math
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from wellplayed_engine import Entry
from wellplayed_engine.packs import Pack
from wellplayed_engine.room import PROTOCOL, Room, apply, read
from wellplayed_engine.serialization import Malformed, from_data, parse_json, to_json
from wellplayed_server.rooms import encoding, limits
from wellplayed_server.rooms.clock import SteadyClock
from wellplayed_server.rooms.encoding import EncodedEntry
from wellplayed_server.rooms.errors import Rejected, no_such_room, reading_stored
from wellplayed_server.rooms.listeners import Listeners
from wellplayed_server.rooms.presence import Presence
from wellplayed_server.store import RoomRow, Step, Store

Judge = Callable[[Room, int], tuple[list[Entry], dict[str, Any]]]
"""From the room and its game time, the entries to add and the answer to give."""

_RECENT = 64
_PAGE = 500
_SNAPSHOT_STEPS = 200
_OUTAGE = "outage/"
_NO_PHONE = -1


class LiveRoom:
    def __init__(self, store: Store, row: RoomRow, pack: Pack, clock: SteadyClock) -> None:
        self.row, self.pack, self.room = row, pack, Room()
        self.phones: dict[str, int] = {}  # By token hash.
        self.used_at = self.checked_at = clock()
        self.host_seen_at = clock.from_wall(row.host_seen_at)
        self.presence, self.listeners = Presence(clock), Listeners()
        self._store, self._clock, self._lock = store, clock, threading.RLock()
        self._steps = self._saved_steps = 0
        self._entry_stored_at = self._entry_wall_time = self._step_wall_time = 0
        self._announced: float = 0  # The latest step that the store is said to hold.
        self._recent: list[EncodedEntry] = []
        self._restore(store.snapshot(row.id))
        self._restored_version = self.room.version
        self._catch_up()

    def room_and_time(self) -> tuple[Room, int]:
        """The room, and its game time now."""
        with self._lock:
            return self.room, self.room.game_time(self._clock() - self._entry_stored_at)

    def away(self) -> list[int]:
        """The phones that no process has heard from lately."""
        if not self.presence.silent(self.room.members.phones):
            return []
        self.presence.note_stored(self._store.phones_seen(self.row.id))
        return self.presence.silent(self.room.members.phones)

    def excuse_outage(self, until: int) -> None:
        """The server was down until then, which costs nobody their place or their game its time."""
        with self._lock:
            self.refresh()
            last_heard = max(self.row.active_at, self._entry_wall_time, self._step_wall_time)
            unheard = self._clock.from_wall(last_heard) < until - limits.OUTAGE
            if unheard and self.room.position and not self.room.position.state.over:
                # A step, so that every process puts the game's clock back, and only once.
                answer = {"lost": self._clock.wall() - last_heard}
                with suppress(Rejected):
                    self.submit(f"{_OUTAGE}{last_heard}", _NO_PHONE, lambda *_: ([], answer))
            self.presence.since, self.host_seen_at = until, max(self.host_seen_at, until)

    def submit(
        self, key: str, phone: int | None, judge: Judge, token_hash: str | None = None
    ) -> dict[str, Any]:
        """Judge a request once, whatever else reaches this or any process, and return its answer.

        With a `token_hash` and no phone, the request is the next phone's, to join.
        """
        with self._lock:
            while True:
                room, now = self.room_and_time()
                try:
                    self._require_space()
                    entries, answer = judge(room, now)
                except Rejected:
                    if earlier := self._answer_to(key):
                        return earlier
                    raise
                encoded = [encoding.encode(room, entry) for entry in entries]
                step = Step(
                    room=self.row.id,
                    number=self._steps + 1,
                    key=key,
                    phone=room.members.admitted if phone is None else phone,
                    version=room.version + len(entries),
                    entries=encoding.to_stored(encoded),
                    answer=to_json(answer),
                    stored_at=self._clock.wall(),
                    token_hash=token_hash,
                )
                for entry in entries:
                    room = apply(room, entry)
                if self._store.add_step(step):
                    self._advance(step, room, encoded)
                    return answer
                self.refresh()
                if earlier := self._answer_to(key):
                    return earlier

    def refresh(self) -> None:
        """Read what other processes have stored."""
        with self._lock:
            if (row := self._store.room(self.row.id)) is None:
                raise no_such_room()
            self.note_row(row)
            self._catch_up()

    def note_row(self, row: RoomRow) -> None:
        if row.host_seen_at != self.row.host_seen_at:
            self.host_seen_at = max(self.host_seen_at, self._clock.from_wall(row.host_seen_at))
        self.row, self.checked_at = row, self._clock()

    def entries_after(self, version: int) -> tuple[int, list[EncodedEntry]]:
        """The log's version, and its entries past the one given."""
        if self._announced > self._steps:
            with self._lock:
                if self._announced > self._steps:  # Or it was this process's own, and is done.
                    self._catch_up()
        recent = self._recent  # It is replaced whole, so a stream never waits for a write.
        latest = recent[-1].version if recent else self._restored_version
        if latest - version <= len(recent):
            return latest, recent[len(recent) - latest + version :]
        older: list[EncodedEntry] = []
        while version < latest:
            if not (page := self._store.entries_after(self.row.id, version, _PAGE)):
                raise no_such_room()
            with reading_stored(self.row.code, f"an event after {version}"):
                stored = (entry for text in page for entry in encoding.from_stored(text))
                wanted = [entry for entry in stored if version < entry.version <= latest]
                if any(entry.version != due for due, entry in enumerate(wanted, version + 1)):
                    raise Malformed("the events are out of order")
                version = wanted[-1].version
            older += wanted
            time.sleep(limits.YIELD_SECONDS)
        return latest, older

    def note_step_elsewhere(self, step: int | None) -> None:
        """Another process has stored that step, or with None may have stored any."""
        if step is None or step > self._steps:
            self._announced = max(self._announced, step or math.inf)
            self.listeners.wake()

    def save_snapshot_if_due(self) -> bool:
        with self._lock:
            if self._steps - self._saved_steps < _SNAPSHOT_STEPS:
                return False
            self._saved_steps = self._steps
            snapshot = {
                "protocol": PROTOCOL,
                "counters": (self._steps, self._entry_wall_time),
                "phones": dict(self.phones),
                "room": self.room,
            }
        self._store.save_snapshot(self.row.id, to_json(snapshot))
        return True

    def _answer_to(self, key: str) -> dict[str, Any] | None:
        if (step := self._store.step(self.row.id, key)) is None:
            return None
        if step.number > self._steps:
            self._catch_up()
        with reading_stored(self.row.code, f"step {step.number}"):
            return dict(json.loads(step.answer))

    def _restore(self, snapshot: str | None) -> None:
        """A snapshot only saves replaying the log, so one that cannot be read is passed over."""
        with suppress(Malformed):
            data = parse_json(snapshot or "null")
            if isinstance(data, dict) and data.get("protocol") == PROTOCOL:
                counters = from_data(tuple[int, int], data.get("counters"))
                phones = from_data(dict[str, int], data.get("phones"))
                self.room, self.phones = Room.from_data(data.get("room")), phones
                self._steps = self._saved_steps = counters[0]
                self._note_entry_stored(counters[1])

    def _catch_up(self) -> None:
        self._announced = 0
        for step in self._store.steps_after(self.row.id, self._steps):
            with reading_stored(self.row.code, f"step {step.number}"):
                encoded = encoding.from_stored(step.entries)
                room, _ = read(self.room, (json.loads(each.whole) for each in encoded))
                if room.version != step.version:
                    raise Malformed("an event is missing")
            self._advance(step, room, encoded)

    def _advance(self, step: Step, room: Room, encoded: list[EncodedEntry]) -> None:
        self.room, self._steps, self._step_wall_time = room, step.number, step.stored_at
        if step.token_hash:
            self.phones[step.token_hash] = step.phone
        self.presence.note(step.phone, self._clock.from_wall(step.stored_at))
        if step.key.startswith(_OUTAGE):
            self._note_entry_stored(self._entry_wall_time + json.loads(step.answer)["lost"])
        if encoded:
            self._note_entry_stored(step.stored_at)
            self._recent = (self._recent + encoded)[-_RECENT:]
            self.listeners.tell(encoded, room.members.phones)

    def _note_entry_stored(self, wall_time: int) -> None:
        self._entry_wall_time, self._entry_stored_at = wall_time, self._clock.from_wall(wall_time)

    def _require_space(self) -> None:
        if self.room.version >= limits.EVENTS or self._steps >= limits.REQUESTS:
            raise Rejected(409, "log_full", "This room's log is full. Please start a new room.")
