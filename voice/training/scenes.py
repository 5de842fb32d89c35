"""What the network learns from: speech in a gym, and what the stock network made of it dry."""

import zlib
from collections import deque
from collections.abc import Callable, Sequence
from math import sqrt
from pathlib import Path

import numpy as np
import soxr
from numpy.random import Generator

from training import noises
from training.corpus import RATE, Clip, Sound
from training.features import HOP, WINDOW, cepstra
from training.noises import LENGTH, gain, pick

STEP = 3 * HOP
"""Samples from one of the network's outputs to the next."""
BEFORE, AFTER = 26, 26
"""The frames round each output that the network hears."""
_MARGIN = 7 * STEP
_SPEEDS = (0.9, 1.0, 1.12)
_LEVEL = 0.06
_OUTPUTS = ((LENGTH - WINDOW) // HOP - BEFORE - AFTER) // 3 + 1
_REPEATS = {"word": 5, "digit": 3, "other-word": 3}
"""Real people's single words are few, and are most of what players say."""


def _levelled(sound: Sound) -> Sound:
    power = (sound[: len(sound) // 320 * 320].reshape(-1, 320) ** 2).mean(axis=1)
    return sound * (_LEVEL / sqrt(power[power > power.max() / 1000].mean()))


class Scenes:
    def __init__(
        self, clips: Sequence[Clip], teacher: Callable[[Sound], Sound], cache: Path, rng: Generator
    ) -> None:
        self._teacher, self._cache, self._rng = teacher, cache, rng
        self._rooms = [clip for clip in clips if clip.kind == "room"]
        self._recorded = [clip for clip in clips if clip.kind == "noise"]
        spoken = [clip for clip in clips if clip.kind not in ("noise", "room")]
        self._speech = [clip for clip in spoken for _ in range(_REPEATS.get(clip.kind, 1))]
        self._talk = [clip for clip in spoken if len(clip.samples) > 2 * RATE]
        self._noises = deque((self._new_noise() for _ in range(40)), maxlen=400)
        self._echoes = deque((noises.echo(rng, self._rooms) for _ in range(40)), maxlen=400)
        self._silence = self._taught(np.zeros(LENGTH, np.float32)).mean(axis=0)

    def _new_noise(self) -> Sound:
        return noises.noise(self._rng, self._talk, self._recorded, self._rooms)

    def _taught(self, dry: Sound) -> Sound:
        """A target for each STEP of that sound."""
        padded = np.pad(dry, (BEFORE * HOP, AFTER * HOP + WINDOW))
        floor = noises.hiss(self._rng, len(padded)) * _LEVEL * gain(-55)
        return self._teacher(cepstra(padded + floor))[: len(dry) // STEP]

    def _utterance(self) -> tuple[Sound, Sound]:
        clip = pick(self._rng, self._speech)
        speed = pick(self._rng, _SPEEDS)
        dry = _levelled(soxr.resample(clip.samples, speed, 1))
        dry = np.pad(dry, (_MARGIN, _MARGIN + -len(dry) % STEP))
        kept = self._cache / f"{clip.path.stem}-{zlib.crc32(clip.samples.tobytes())}-{speed}.npy"
        if not kept.exists():
            np.save(kept, self._taught(dry).astype(np.float16))
        return dry, np.load(kept)

    def _dry(self) -> tuple[Sound, Sound]:
        """Utterances with pauses between them, cut off anywhere by the scene's two ends."""
        rng = self._rng
        sounds: list[Sound] = []
        targets: list[Sound] = []
        while sum(map(len, sounds)) < LENGTH + RATE:
            pause = int(rng.exponential(40 if rng.random() < 0.15 else 4))
            sound, target = self._utterance()
            sounds += [np.zeros(pause * STEP, np.float32), sound * gain(rng.uniform(-3, 3))]
            targets += [np.tile(self._silence, (pause, 1)), target]
        first = rng.integers((sum(map(len, sounds)) - LENGTH) // STEP - 1)
        start = first * STEP + -BEFORE * HOP % STEP
        first += -(-BEFORE // 3)
        return np.concatenate(sounds)[start:][:LENGTH], np.concatenate(targets)[first:][:_OUTPUTS]

    def _background(self) -> Sound:
        rng = self._rng
        if rng.random() < 0.25:  # They are slow to make, so each is heard a few times.
            self._noises.append(self._new_noise())
            self._echoes.append(noises.echo(rng, self._rooms))
        mix = np.zeros(LENGTH, np.float32)
        for level in (0, *rng.uniform(-15, 0, rng.integers(3))):
            noise = pick(rng, self._noises)
            mix += np.roll(noise, rng.integers(LENGTH)) * gain(level)
        return noises.unit(mix)

    def draw(self) -> tuple[Sound, Sound]:
        """The cepstra of one scene, and their targets."""
        rng = self._rng
        sound, targets = self._dry()
        if rng.random() < 0.88:
            tail = pick(rng, self._echoes)
            sound = noises.in_room(sound, tail, rng.triangular(-2, 4, 16))
        ratio = rng.uniform(0, 13) if rng.random() < 0.72 else rng.uniform(13, 48)
        sound = sound / _LEVEL + self._background() * gain(-ratio)
        if rng.random() < 0.6:  # Another microphone, a pocket, or a raised voice.
            sound = noises.unit(noises.coloured(rng, sound, 3, rng.uniform(-1.5, 2)))
        if rng.random() < 0.07:  # A Bluetooth headset's narrow band.
            sound = soxr.resample(soxr.resample(sound, 2, 1), 1, 2)
        sound = np.clip(sound * gain(rng.uniform(-54, -10)), -1, 1)
        dither = noises.hiss(rng) / 32768
        return cepstra(sound + dither, round(rng.triangular(0.88, 1, 1.14), 2)), targets
