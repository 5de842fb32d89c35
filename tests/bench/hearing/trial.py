"""Which speakers, rooms and noises a run of the benchmark uses, and how much of them."""

from dataclasses import dataclass
from functools import cache
from itertools import product

import numpy as np

from tests.bench.hearing.stream import Stream
from tests.helpers import speech_model
from wellplayed_voice.native.recogniser import Recogniser

_SURROUNDINGS = {
    "held-out": ("held-out",),
    "tuning": ("tuning", "training"),
    "all": ("held-out", "tuning", "training"),
}


@cache
def _recogniser():
    return Recogniser(speech_model.phone_model().folder)


@dataclass(frozen=True)
class Trial:
    clips: list
    split: str
    """That of the speakers: "held-out", "tuning", or "all"."""
    plays: float
    """How many times each clip is played, each time somewhere else. Under 1, some are left out."""
    gain: float = 0

    def spoken(self, *kinds):
        return [c for c in self.clips if c.kind in kinds and self.split in (c.split, "all")]

    def streams(self, snr):
        """Every noise in every room."""
        allowed = _SURROUNDINGS[self.split]
        rooms, noises = (
            [c for c in self.clips if c.kind == kind and c.text and c.split in allowed]
            for kind in ("room", "noise")
        )
        return [
            Stream(_recogniser(), room, noise, snr, self.gain, seed=[number, snr])
            for number, (room, noise) in enumerate(product(rooms, noises))
        ]

    def dealt(self, items, snr):
        """Each stream in turn, with its share of the items."""
        streams = self.streams(snr)
        order = np.random.default_rng(snr).permutation(len(items))
        shares = [[] for _ in streams]
        for number in range(round(len(items) * self.plays)):
            play, place = divmod(number, len(items))
            shares[(place + play) % len(streams)].append(items[order[place]])
        return [(stream, share) for stream, share in zip(streams, shares, strict=True) if share]
