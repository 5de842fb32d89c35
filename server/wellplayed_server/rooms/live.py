"""One room in one process's memory: a cache of its log, and the streams that follow it."""

import hashlib
import json
import math
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Any, NamedTuple

import wellplayed_engine
from wellplayed_engine import Entry, due
from wellplayed_engine import room as rules
from wellplayed_engine.packs import Pack
from wellplayed_engine.room import Room
from wellplayed_engine.serialization import Malformed, from_data, parse_json, to_json
from wellplayed_server.rooms import encoding, limits
from wellplayed_server.rooms.clock import SteadyClock
from wellplayed_server.rooms.encoding import EncodedEntry
from wellplayed_server.rooms.errors import ApiError, no_such_room, reading_stored
from wellplayed_server.rooms.presence import Presence
from wellplayed_server.store import RoomRow, Step, Store

Answer = dict[str, Any]
NO_PHONE = -1

_RECENT = 64
_PAGE = 500
_SNAPSHOT_STEPS = 200
_OUTAGE = "outage/"
_SOURCES = sorted(Path(wellplayed_engine.__file__).parent.rglob("*.py"))
_ENGINE = hashlib.sha256(b"".join(map(Path.read_bytes, _SOURCES))).hexdigest()
"""A snapshot is trusted only by the rules that wrote it: others may read it differently."""


class Request(NamedTuple):
    key: str
    """Its idempotency key: a room stores one step for each."""
    phone: int | None
    """None for the phone that is joining, whose token has `token_hash`."""
    decide: Callable[[Room, int], tuple[list[Entry], Answer]]
    """From the room and its game time, the entries to add and the answer to give."""
    token_hash: str | None = None


class State(NamedTuple):
    """A room after some number of steps. It is replaced whole, so reading it takes no lock."""

    room: Room
    steps: int = 0
    entry_wall_time: int = 0
    """When the latest entry was stored, plus any outage since. Game time runs on from there."""
    entry_steady_time: int = 0
    recent: tuple[EncodedEntry, ...] = ()


class LiveRoom:
    def __init__(self, store: Store, row: RoomRow, pack: Pack, clock: SteadyClock) -> None:
        self.row, self.pack, self.state = row, pack, State(Room())
        self.phones: dict[str, int] = {}  # By token hash.
        self.used_at, self.presence = clock(), Presence(clock, lambda: store.visits(row.id))
        self.subscribers: dict[SimpleQueue[bool], int | None] = {}
        """Each stream's queue, with its phone. True wakes the stream, and False ends it."""
        self._store, self.clock = store, clock
        self._lock, self._catching_up = threading.Lock(), threading.Lock()
        self._step_wall_time = 0
        self._notified: float = 0  # The latest step that another process is said to have stored.
        self._restore(store.snapshot(row.id))
        self._snapshot_steps = self.state.steps
        self._catch_up()

    @property
    def room(self) -> Room:
        return self.state.room

    def room_and_time(self, state: State | None = None) -> tuple[Room, int]:
        """The room, and its game time now."""
        state = state or self.state
        return state.room, state.room.game_time(self.clock() - state.entry_steady_time)

    def due_in(self) -> int | None:
        """The milliseconds until the game next does something by itself, if it will."""
        room, now = self.room_and_time()
        coming = due(room.position) if room.position else None
        return max(coming.at - now, 0) if coming else None

    def heartbeat(self, phone: int | None, version: int) -> str:
        heartbeat = {
            "type": "heartbeat",
            "protocol": rules.PROTOCOL,
            "version": version,
            "now": self.room_and_time()[1],
            "phone": phone,
            "host_away": bool(self.presence.silent([self.room.members.host], limits.HOST_AWAY)),
        }
        return to_json(heartbeat)

    def draft(self, state: State, request: Request) -> tuple[Step, State, Answer]:
        """Decide a request, and change nothing yet: its step, the state after that, its answer."""
        room, now = self.room_and_time(state)
        if room.version >= limits.EVENTS or state.steps >= limits.REQUESTS:
            raise ApiError(409, "log_full", "This room's log is full. Please start a new room.")
        entries, answer = request.decide(room, now)
        stored_at = self.clock.wall()
        encoded = [encoding.encode(room, entry, stored_at) for entry in entries]
        step = Step(
            room=self.row.id,
            number=state.steps + 1,
            key=request.key,
            phone=room.members.admitted if request.phone is None else request.phone,
            version=room.version + len(entries),
            entries=encoding.to_stored(encoded),
            answer=to_json(answer),
            stored_at=stored_at,
            token_hash=request.token_hash,
        )
        for entry in entries:
            room = rules.apply(room, entry)
        return step, self._state_after(state, step, room, encoded), answer

    def advance(self, step: Step, state: State) -> None:
        """Move on to the state after a step that is on the disk, unless it is there already."""
        with self._lock:
            if step.number != self.state.steps + 1:
                return
            if step.token_hash:
                self.phones[step.token_hash] = step.phone
            self.state, self._step_wall_time = state, step.stored_at
        self.presence.note(step.phone, self.clock.from_wall(step.stored_at))
        if step.entries != "[]":
            self.signal_streams(True)

    def signal_streams(self, stay_open: bool) -> None:
        for signals in tuple(self.subscribers):
            if signals.empty() or not stay_open:
                signals.put(stay_open)

    def refresh(self) -> bool:
        """Read what other processes have stored. False if the room has expired."""
        if row := self._store.room("id", self.row.id):
            self.row = row
            self._catch_up()
        return row is not None

    def note_step_elsewhere(self, number: int | None) -> None:
        """Another process has stored that step, or with None may have stored any."""
        if number is None or number > self.state.steps:
            self._notified = max(self._notified, number or math.inf)
            self.signal_streams(True)

    def catch_up_if_notified(self) -> None:
        """If another caller is already reading the news, this waits for it."""
        with self._catching_up:
            if self._notified > self.state.steps:
                self._catch_up()

    def has_moved_on(self, steps: int) -> bool:
        """Whether any process has stored more steps than that."""
        self.note_step_elsewhere(steps + 1)
        self.catch_up_if_notified()
        return self.state.steps > steps

    def answer_to(self, key: str) -> Answer | None:
        """The answer that an earlier copy of a request was given."""
        if (step := self._store.step(self.row.id, key)) is None:
            return None
        if step.number > self.state.steps:
            self._catch_up()
        with reading_stored(self.row.code, f"step {step.number}"):
            return dict(json.loads(step.answer))

    def outage_request(self, ended_at: int) -> Request | None:
        """The request that gives a game back the time for which the server was down, if any.

        It is stored like any other, so that every process puts the game's clock back, and once.
        """
        last_heard = max(self.row.active_at, self.state.entry_wall_time, self._step_wall_time)
        playing = self.room.position and not self.room.position.state.over
        if not playing or self.clock.from_wall(last_heard) >= ended_at - limits.OUTAGE:
            return None
        answer = {"lost": self.clock.wall() - last_heard}
        return Request(f"{_OUTAGE}{last_heard}", NO_PHONE, lambda *_: ([], answer))

    def entries_after(self, version: int) -> tuple[int, list[EncodedEntry]]:
        """The log's version, and its entries past the one given."""
        self.catch_up_if_notified()
        state = self.state
        latest, recent = state.room.version, state.recent
        if latest - version <= len(recent):
            return latest, list(recent[len(recent) - latest + version :])
        older: list[EncodedEntry] = []
        while version < latest:
            if not (page := self._store.steps_past_version(self.row.id, version, _PAGE)):
                raise no_such_room()
            with reading_stored(self.row.code, f"an event after {version}"):
                stored = (entry for step in page for entry in encoding.from_stored(step))
                wanted = [entry for entry in stored if version < entry.version <= latest]
                if any(entry.version != at for at, entry in enumerate(wanted, version + 1)):
                    raise Malformed("the events are out of order")
                version = wanted[-1].version
            older += wanted
            time.sleep(limits.YIELD_SECONDS)
        return latest, older

    def save_snapshot_if_due(self) -> None:
        state = self.state
        if state.steps - self._snapshot_steps >= _SNAPSHOT_STEPS:
            self._snapshot_steps = state.steps
            snapshot = {
                "engine": _ENGINE,
                "counters": (state.steps, state.entry_wall_time),
                "phones": dict(self.phones),
                "room": state.room,
            }
            self._store.save_snapshot(self.row.id, to_json(snapshot))

    def _restore(self, snapshot: str | None) -> None:
        """A snapshot only saves replaying the log, so one that cannot be read is passed over."""
        with suppress(Malformed):
            data = parse_json(snapshot or "null")
            if isinstance(data, dict) and data.get("engine") == _ENGINE:
                steps, wall_time = from_data(tuple[int, int], data.get("counters"))
                room = Room.from_data(data.get("room"))
                self.phones = from_data(dict[str, int], data.get("phones"))
                self.state = State(room, steps, wall_time, self.clock.from_wall(wall_time))

    def _catch_up(self) -> None:
        self._notified, state = 0, self.state
        for step in self._store.steps_after(self.row.id, state.steps):
            with reading_stored(self.row.code, f"step {step.number}"):
                encoded = encoding.from_stored(step)
                room, _ = rules.read(state.room, (json.loads(each.whole) for each in encoded))
                if (step.number, step.version) != (state.steps + 1, room.version):
                    raise Malformed("a step or an event is missing")
                state = self._state_after(state, step, room, encoded)
            self.advance(step, state)

    def _state_after(self, state: State, step: Step, room: Room, new: list[EncodedEntry]) -> State:
        if new:
            wall_time = step.stored_at
        elif step.key.startswith(_OUTAGE):
            wall_time = state.entry_wall_time + json.loads(step.answer)["lost"]
        else:
            return state._replace(steps=step.number)
        recent = (*state.recent, *new)[-_RECENT:]
        return State(room, step.number, wall_time, self.clock.from_wall(wall_time), recent)
