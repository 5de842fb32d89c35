"""Time in milliseconds, which for a room never runs backwards."""

import time
from collections.abc import Callable


def wall_clock() -> int:
    return time.time_ns() // 1_000_000


class SteadyClock:
    """The wall clock, plus all that it has been set back by since this process began.

    Unlike `time.monotonic`, it counts the hours for which a laptop sleeps. The database holds wall
    times, since those are all that processes share.
    """

    def __init__(self, wall: Callable[[], int]) -> None:
        self.wall, self._latest_and_lead = wall, (0, 0)

    def __call__(self) -> int:
        latest, lead = self._latest_and_lead
        wall = self.wall()
        now = max(latest, wall + lead)
        self._latest_and_lead = now, now - wall  # Together, so that it needs no lock.
        return now

    def from_wall(self, stored: int) -> int:
        """A time that seems still to come was stored before the clock was set back."""
        return min(self(), stored + self._latest_and_lead[1])
