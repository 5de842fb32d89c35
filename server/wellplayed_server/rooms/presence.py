"""When a room's phones were last heard from, by this process or any other."""

from collections.abc import Callable, Collection, Mapping

from wellplayed_server.rooms.clock import SteadyClock


class Presence:
    def __init__(self, clock: SteadyClock, read_stored: Callable[[], Mapping[int, int]]) -> None:
        self._clock, self._read_stored = clock, read_stored
        self._seen: dict[int, int] = {}
        self._counted: dict[int, int] = {}
        self.since = 0
        """Before this the server was down, so nobody had a way to be heard."""

    def note(self, phone: int, at: int) -> None:
        self._seen[phone] = max(self._seen.get(phone, 0), at)

    def note_visit(self, phone: int) -> int:
        """It has just made a request. Returns the wall time, to be stored for other processes."""
        self._seen[phone], self._counted[phone] = self._clock(), self._clock.wall()
        return self._counted[phone]

    def silent(self, phones: Collection[int], duration: int) -> list[int]:
        """Those of the phones that no process has heard from for that long."""
        cutoff = self._clock() - duration
        if self.since >= cutoff or all(self._seen.get(phone, 0) >= cutoff for phone in phones):
            return []
        # Each counts once: a time from before the clock was set back would always seem new.
        for phone, at in self._read_stored().items() - self._counted.items():
            self._counted[phone] = at
            self.note(phone, self._clock.from_wall(at))
        return [phone for phone in phones if self._seen.get(phone, 0) < cutoff]
