"""What the network learns from: speech in a gym, and what the stock network made of it dry."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import soxr

from training import noises
from training.corpus import RATE, Clip, Sound
from training.features import FORMANTS, HOP, WINDOW, cepstra
from training.lexicon import Integers
from training.noises import LENGTH, gain, pick
from training.teacher import AFTER, BEFORE, LEVEL, STEP, Teacher, dry

_SPEEDS = (0.9, 1.0, 1.12)
_OUTPUTS = ((LENGTH - WINDOW) // HOP - BEFORE - AFTER) // 3 + 1
_REPEATS = {"word": 5, "digit": 3, "other-word": 3}
"""Real people's single words are few, and are most of what players say."""
_LONG = 8 * RATE
"""Longer clips are heard three times as often: prose has the sounds of words that commands lack."""
_NEARBY = 5
"""Steps beyond a scene's ends, within which a phone may still be in it."""


@dataclass(frozen=True)
class Scene:
    cepstra: Sound
    targets: Sound
    phones: Integers


class Scenes:
    def __init__(self, clips: Sequence[Clip], teacher: Teacher) -> None:
        self._teacher = teacher
        self._rooms = [clip for clip in clips if clip.kind == "room"]
        self._recorded = [clip for clip in clips if clip.kind == "noise"]
        spoken = [clip for clip in clips if clip.kind not in ("noise", "room")]
        spoken = [clip for clip in spoken if len(teacher.phones(clip)) > 2]
        self.speech = [clip for clip in spoken for _ in range(_REPEATS.get(clip.kind, 1))]
        self.speech += [clip for clip in spoken if len(clip.samples) > _LONG] * 2
        self._talk = [clip for clip in spoken if len(clip.samples) > 2 * RATE]

    def reseed(self) -> None:
        """Call it before drawing, in each process."""
        rng = self._rng = np.random.default_rng()
        self._noises = deque((self._new_noise() for _ in range(40)), maxlen=400)
        self._echoes = deque((noises.echo(rng, self._rooms) for _ in range(40)), maxlen=400)

    def _new_noise(self) -> Sound:
        return noises.noise(self._rng, self._talk, self._recorded, self._rooms)

    def _dry(self) -> tuple[Sound, Sound, Integers]:
        """Utterances with pauses between them, cut off anywhere by the scene's two ends."""
        rng, teacher = self._rng, self._teacher
        sounds: list[Sound] = []
        targets: list[Sound] = []
        alignments: list[Integers] = []
        while sum(map(len, sounds)) < LENGTH + RATE:
            pause = int(rng.exponential(40 if rng.random() < 0.15 else 4))
            clip, speed = pick(rng, self.speech), pick(rng, _SPEEDS)
            # Its first silence is the last one's, going on.
            own = teacher.phones(clip, speed)[len(alignments) > 0 :]
            own[own[:, 1] > 0, 1] += sum(map(len, targets)) + pause
            alignments.append(own)
            sound = dry(clip, speed) * gain(rng.uniform(-3, 3))
            sounds += [np.zeros(pause * STEP, np.float32), sound]
            targets += [np.tile(teacher.silence, (pause, 1)), teacher.targets(clip, speed)]
        first = rng.integers((sum(map(len, sounds)) - LENGTH) // STEP - 1)
        start = first * STEP + -BEFORE * HOP % STEP
        first += -(-BEFORE // 3)
        phones = np.concatenate(alignments)
        phones[:, 1] -= first
        earliest, latest = np.searchsorted(phones[:, 1], (-_NEARBY, _OUTPUTS + _NEARBY))
        return (
            np.concatenate(sounds)[start:][:LENGTH],
            np.concatenate(targets)[first:][:_OUTPUTS],
            phones[max(earliest - 2, 0) : latest],
        )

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

    def draw(self) -> Scene:
        rng = self._rng
        sound, targets, phones = self._dry()
        if rng.random() < 0.88:
            tail = pick(rng, self._echoes)
            dry_level = float(sound.std()) + 1e-9
            sound = noises.in_room(sound, tail, rng.triangular(0, 4, 13))
            sound *= dry_level / (float(sound.std()) + 1e-9)
        ratio = rng.uniform(2, 14) if rng.random() < 0.55 else rng.uniform(14, 48)
        sound = sound / LEVEL + self._background() * gain(-ratio)
        if rng.random() < 0.6:  # Another microphone, a pocket, or a raised voice.
            sound = noises.unit(noises.coloured(rng, sound, 3, rng.uniform(-1.5, 2)))
        if rng.random() < 0.07:  # A Bluetooth headset's narrow band.
            sound = soxr.resample(soxr.resample(sound, 2, 1), 1, 2)
        sound = np.clip(sound * gain(rng.uniform(-54, -10)), -1, 1)
        dither = noises.hiss(rng) / 32768
        warp = rng.triangular(0.88, 1, 1.14) * rng.normal(1, 0.03, len(FORMANTS))
        return Scene(cepstra(sound + dither, warp), targets.astype(np.float32), phones)
