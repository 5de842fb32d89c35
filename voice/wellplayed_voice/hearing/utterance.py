"""One stretch of a player's speech, as Vosk wrote it down."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import inf
from typing import Any


@dataclass(frozen=True)
class Word:
    text: str
    """It is "[unk]" for speech like nothing in the grammar."""
    confidence: float
    seconds: float


@dataclass(frozen=True)
class Utterance:
    words: tuple[Word, ...]
    seconds: float
    quiet_before: float = inf
    """Seconds since anybody but the narrator spoke."""
    line: str = ""
    """What the narrator was saying, if this interrupted it."""
    stands_out: bool = True
    """From the sound on both sides of it, as a scrap of somebody's talk does not."""

    @property
    def texts(self) -> list[str]:
        return [word.text for word in self.words]

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Utterance":
        """The reverse of `dataclasses.asdict`."""
        return cls(**{**data, "words": tuple(Word(**word) for word in data["words"])})
