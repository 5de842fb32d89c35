"""What the microphone and the recogniser report: words, and how loud the room was around them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import log10
from typing import Any

LEVEL_SECONDS = 0.05
LEVELS_KEPT = 160
_SILENT = -100.0


@dataclass(frozen=True)
class Word:
    text: str
    start: float
    end: float
    confidence: float


@dataclass(frozen=True)
class Report:
    """A final result. Times are seconds of audio given to this recogniser; levels end at `now`."""

    words: Sequence[Word]
    now: float
    levels: Sequence[float]

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Report":
        """From Vosk's own JSON, with `now` and `levels` added."""
        found = data.get("result", ())  # Vosk leaves it out when it heard no word.
        words = [Word(each["word"], each["start"], each["end"], each["conf"]) for each in found]
        return cls(words, data["now"], data["levels"])

    def _between(self, start: float, end: float) -> Sequence[float]:
        first, last = (
            max(0, len(self.levels) - round((self.now - time) / LEVEL_SECONDS))
            for time in (start, end)
        )
        return self.levels[first:last]

    @property
    def background(self) -> float:
        """The room's level between words."""
        return sorted(self.levels)[len(self.levels) // 3] if self.levels else _SILENT

    def loudness(self, start: float, end: float, seconds: float = 0.15) -> float:
        """In dB, the mean power of the loudest `seconds` of that time."""
        count = round(seconds / LEVEL_SECONDS)
        power = sum(10 ** (level / 10) for level in sorted(self._between(start, end))[-count:])
        return 10 * log10(power / count) if power else _SILENT
