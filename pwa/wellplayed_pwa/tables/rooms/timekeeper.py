"""A room's clock as one phone sees it, and when that phone should post a tick."""

from collections.abc import Sequence

from wellplayed_engine import Entry, due
from wellplayed_engine.room import Room
from wellplayed_pwa.core.phone import Clock

# The narrator keeps time, so that nothing happens in mid-sentence. Every other phone gives it long
# enough to read out what comes first; or, having stood in for it, a moment in case it is back.
USUAL_GRACE_MS = 4000
STAGGER_MS = 300
REST_MS = 200
REST_AFTER_FAILURE_MS = 2000


class Timekeeper:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._latest_entry = self._rest_until = clock()
        self._ticking = self._standing_in = False

    def now(self, room: Room) -> int:
        return room.game_time(round((self._clock() - self._latest_entry) * 1000))

    def note_entries(self, before: Room, entries: Sequence[Entry]) -> None:
        self._latest_entry = self._clock()
        coming = due(before.position) if before.position else None
        time_was_kept = coming and coming.at <= entries[-1].at and not self._ticking
        narrators = before.members.seats_of(before.members.narrator)
        deciding = (
            seat for entry in entries if entry.event.undoable for seat in entry.event.seats_named
        )
        if time_was_kept or any(seat in narrators for seat in deciding):
            self._standing_in = False

    def note_heartbeat(self, room: Room, now: int) -> None:
        self._latest_entry = self._clock() - (now - room.at) / 1000

    def tick_at(self, room: Room, phone: int) -> int | None:
        """None while a tick is on its way: one at a time is enough."""
        if self._ticking or not room.position or not (coming := due(room.position)):
            return None
        members = room.members
        narrator_first = sorted(members.phones, key=lambda each: each != members.narrator)
        rank = narrator_first.index(phone)
        narration = room.position.rules.move(coming.type).narration_ms or USUAL_GRACE_MS
        grace = narration if rank and not self._standing_in else 0
        rested = self.now(room) + round((self._rest_until - self._clock()) * 1000)
        return max(coming.at + grace + rank * STAGGER_MS, rested)

    def tick_sent(self) -> None:
        self._ticking = self._standing_in = True

    def tick_settled(self, *, failed: bool) -> None:
        self._ticking = False
        self._rest_until = self._clock() + (REST_AFTER_FAILURE_MS if failed else REST_MS) / 1000
