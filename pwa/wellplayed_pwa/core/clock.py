"""A clock for timing things, which the device's own cannot be: its owner may set it back."""

from collections.abc import Callable

Clock = Callable[[], float]
"""Seconds."""

_TOLERANCE = 0.5


class SteadyClock:
    """Follows the wall clock, since a monotonic one stops while a phone sleeps, but never back."""

    def __init__(self, wall: Clock, monotonic: Clock) -> None:
        self.wall = wall
        """Seconds since 1970, for dates that are stored."""
        self._monotonic = monotonic
        self._lead, self._offset = wall() - monotonic(), 0.0

    def __call__(self) -> float:
        wall = self.wall()
        lead = wall - self._monotonic()
        if self._lead - lead > _TOLERANCE:
            self._offset += self._lead - lead
        self._lead = lead
        return wall + self._offset
