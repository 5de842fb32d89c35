"""A room's clock as one device sees it, and when that device should post a tick.

The narrator's phone keeps time, so that nothing happens in mid-sentence. The other phones, and last
of all a big screen, wait long enough for it to finish. One that has had to step in goes on at once,
until there is a sign that somebody else is keeping time.
"""

from collections.abc import Collection, Sequence

from wellplayed_engine import Entry, due
from wellplayed_engine.game import Due
from wellplayed_engine.room import Room
from wellplayed_pwa.core.clock import Clock

STAGGER_MS = 150
REST_MS = 200
REST_AFTER_FAILURE_MS = 2000


class Timekeeper:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._latest_entry = self._rest_until = clock()
        self._ticking = self._standing_in = False
        self._ticked_for: Due | None = None

    def now(self, room: Room) -> int:
        return room.game_time(round((self._clock() - self._latest_entry) * 1000))

    def note_entries(self, before: Room, after: Room, entries: Sequence[Entry]) -> None:
        self._latest_entry = self._clock()
        decisions = (entry.event for entry in entries if entry.event.undoable)
        if deciders := {seat for event in decisions for seat in event.seats_named}:
            relieved = not deciders.isdisjoint(before.members.seats_of(before.members.narrator))
        else:
            coming = _due(before)
            was_run = coming and coming.at <= after.at and coming != _due(after)
            relieved = bool(was_run) and coming != self._ticked_for
        self._standing_in &= not relieved

    def note_heartbeat(self, room: Room, now: int) -> None:
        self._latest_entry = self._clock() - (now - room.at) / 1000

    def tick_at(self, room: Room, phone: int | None, away: Collection[int]) -> int | None:
        """None while a tick is on its way: one at a time is enough. A big screen is phone None."""
        if self._ticking or not room.position or not (coming := due(room.position)):
            return None
        here = (each for each in room.members.phones if each not in away or each == phone)
        rank = [*sorted(here, key=lambda each: each != room.members.narrator), None].index(phone)
        waits = rank and not self._standing_in
        grace = room.position.rules.move(coming.type).narration_ms if waits else 0
        rested = self.now(room) + round((self._rest_until - self._clock()) * 1000)
        return max(coming.at + grace + rank * STAGGER_MS, rested)

    def tick_sent(self, room: Room) -> None:
        self._ticking, self._standing_in, self._ticked_for = True, True, _due(room)

    def tick_settled(self, *, failed: bool) -> None:
        self._ticking = False
        self._rest_until = self._clock() + (REST_AFTER_FAILURE_MS if failed else REST_MS) / 1000


def _due(room: Room) -> Due | None:
    return due(room.position) if room.position else None
