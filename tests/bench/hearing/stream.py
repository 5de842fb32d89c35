"""One microphone that stays open, in one room and one noise."""

import numpy as np

from tests.helpers import staging
from wellplayed_voice.native.ear import Ear
from wellplayed_voice.native.voice_filter import BLOCK

CONDITIONS = (staging.QUIET, 10, 5)


class Stream:
    def __init__(self, recogniser, room, noise, snr, seed=0):
        self.room, self.noise, self.snr = room, noise, snr
        self.chance = np.random.default_rng(seed)
        self.ear = Ear(recogniser, None)
        self._response = staging.at_arms_length(room.samples)
        self._bed = staging.under_speech(noise.samples, snr)
        self._place = self.chance.integers(len(self._bed))
        self._ahead = np.zeros(0)
        self.ear.settle(self._next_block() for _ in range(40))

    def add(self, samples, after=0.0, decibels=0):
        """Speech that begins so many seconds from now. Gives the seconds until it ends."""
        start, speech = round(after * staging.RATE), staging.trimmed(samples)
        heard = staging.in_room(speech, self._response) * 10 ** (decibels / 20)
        self._ahead = np.pad(self._ahead, (0, max(0, start + len(heard) - len(self._ahead))))
        self._ahead[start : start + len(heard)] += heard
        return after + len(speech) / staging.RATE

    def listen(self, seconds, line=""):
        """Each outcome as it comes."""
        for _ in range(round(seconds * staging.RATE / BLOCK)):
            yield from self.ear.hear(self._next_block(), line)

    def answer(self, samples):
        """The app has just asked, and a player speaks. Gives the app's first response."""
        ear = self.ear
        ear.listener.invite(ear.now)
        ends = ear.now + self.add(samples, after=self.chance.uniform(0.4, 1.2))
        outcomes = []
        while ear.in_speech or ear.now < ends + (0.2 if outcomes else 2.5):
            outcomes += self.listen(BLOCK / staging.RATE)
        return outcomes

    def reply(self):
        """The app speaks into the player's earbuds for a second, and listens meanwhile."""
        outcomes = [*self.listen(1, line="A reply.")]
        while self.ear.in_speech:
            outcomes += self.listen(BLOCK / staging.RATE)
        return outcomes

    def _next_block(self):
        block = staging.looped(self._bed, self._place, BLOCK)
        self._place += BLOCK
        voice, self._ahead = self._ahead[:BLOCK], self._ahead[BLOCK:]
        block[: len(voice)] += voice
        return block


def streams(recogniser, corpus, snr, seed=0):
    """Each noise in two of the rooms, so that every room has two noises."""
    rooms = corpus.of("room")
    noises = [clip for clip in corpus.of("noise") if clip.text]
    for number, noise in enumerate(noises * 2):
        room = rooms[(number + seed + number // len(noises) * 3) % len(rooms)]
        yield Stream(recogniser, room, noise, snr, [seed, number, snr])
