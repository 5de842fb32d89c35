"""Tells the narrator's words, come back through a loudspeaker, from a player's.

It goes by the loudest word heard during each of the last few lines. With earbuds there is none.
"""

from collections import deque
from dataclasses import dataclass
from math import inf
from statistics import median_low

_LINES_COMPARED = 5
_LINES_KEPT = 30
_TOO_SOON_SECONDS = 0.6
"""Nobody answers a line this soon after it begins, so a voice by then is the line's own."""
# How many times as loud as the narrator a player must be. Its own lines differ by half.
_LOUDER, _A_LITTLE_LOUDER = 1.75, 1.25


@dataclass(eq=False)
class Narration:
    """One line, as the microphone hears it."""

    number: int
    text: str
    began: float
    loudest: float = 0
    turned_up: bool = False
    """It began louder than the lines before it, so they are no guide."""
    interrupted: bool = False
    """The last word that was heard during it was a player's."""


class Echoes:
    def __init__(self) -> None:
        self._lines: deque[Narration] = deque(maxlen=_LINES_KEPT)

    def narration(self, number: int, text: str, now: float) -> Narration:
        """The line with that number, which begins now if it is new."""
        if not self._lines or self._lines[-1].number != number:
            self._lines.append(Narration(number, text, now))
        return self._lines[-1]

    def usual_level(self, line: Narration) -> float:
        """How loud the narrator was before that line. Until it has spoken, it could be anything."""
        earlier = [each.loudest for each in self._lines if each.began < line.began]
        return median_low(earlier[-_LINES_COMPARED:] or [inf])

    def is_one(self, line: Narration, began: float, level: float, *, near: bool) -> bool:
        """Give it each word that is heard during a line, in order. `near` is above the room."""
        usual = self.usual_level(line)
        line.loudest = max(line.loudest, level)
        too_soon = began - line.began < _TOO_SOON_SECONDS
        line.turned_up |= too_soon and near and level > usual * _A_LITTLE_LOUDER
        needed = _A_LITTLE_LOUDER if line.interrupted else _LOUDER
        line.interrupted = not line.turned_up and level > usual * needed
        return not line.interrupted
