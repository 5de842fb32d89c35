"""One microphone that stays open, in one room and one noise."""

from itertools import count

import numpy as np

from tests.helpers import staging
from wellplayed_voice.hearing.pipeline import BLOCKS_A_SECOND
from wellplayed_voice.native.session import ListeningSession

CONDITIONS = (staging.QUIET, 10, 5)
_BLOCK = staging.RATE // BLOCKS_A_SECOND


class Stream:
    def __init__(self, recogniser, room, noise, snr, gain=0, seed=0):
        """`gain` is the microphone's, in decibels."""
        self.room, self.noise, self.snr = room, noise, snr
        self.chance = np.random.default_rng(seed)
        self.session = ListeningSession(recogniser, None)
        self.last_answer = None
        """As a clip of its own, with the same noise round it."""
        self._gain = 10 ** (gain / 20)
        self._response = staging.at_arms_length(room.samples)
        self._bed = staging.under_speech(noise.samples, snr)
        self._place = self.chance.integers(len(self._bed))
        self._ahead = np.zeros(0)
        self._line_numbers = count()

    @property
    def now(self):
        return self.session.pipeline.now

    def add(self, samples, after=0.0, decibels=0):
        """Speech that begins so many seconds from now. Gives the seconds until it ends."""
        start, speech = round(after * staging.RATE), staging.trimmed(samples)
        heard = staging.in_room(speech, self._response) * 10 ** (decibels / 20)
        self._ahead = np.pad(self._ahead, (0, max(0, start + len(heard) - len(self._ahead))))
        self._ahead[start : start + len(heard)] += heard
        return after + len(speech) / staging.RATE

    def listen(self, seconds, line=""):
        """The outcomes. `line` is what the narrator says meanwhile."""
        narration = (next(self._line_numbers), line) if line else None
        blocks = (self._next_block() for _ in range(round(seconds * BLOCKS_A_SECOND)))
        return [outcome for block in blocks for outcome in self.session.hear(block, narration)]

    def answer(self, samples):
        """The app has just asked, and a player speaks. Gives the app's first response."""
        self.session.listener.invite(self.now)
        seconds = self.add(samples, after=self.chance.uniform(0.4, 1.2))
        voice = np.pad(self._ahead, staging.RATE)[: round((seconds + 2) * staging.RATE)]
        self.last_answer = voice + staging.looped(self._bed, self._place - staging.RATE, len(voice))
        ends, outcomes = self.now + seconds, []
        while self.now < ends + (0.2 if outcomes else 2.5):
            outcomes += self.listen(1 / BLOCKS_A_SECOND)
        return outcomes

    def reply(self):
        """The app speaks into the player's earbuds for a second, and listens meanwhile."""
        return self.listen(1, line="A reply.")

    def _next_block(self):
        block = staging.looped(self._bed, self._place, _BLOCK)
        self._place += _BLOCK
        voice, self._ahead = self._ahead[:_BLOCK], self._ahead[_BLOCK:]
        block[: len(voice)] += voice
        return block * self._gain
