"""What the stock network makes of each dry recording: its scores, and when each phone begins."""

import zlib
from collections.abc import Callable
from math import sqrt
from pathlib import Path
from typing import Any

import numpy as np
import soxr
import torch
from numpy.typing import NDArray

from training import kaldi, lexicon, network, noises
from training.alignment import aligned, words_of
from training.corpus import Clip, Sound
from training.features import HOP, WINDOW, cepstra
from training.lexicon import Integers

STEP = 3 * HOP
"""Samples from one of the network's outputs to the next."""
BEFORE, AFTER = 26, 26
"""The frames round each output that the network hears."""
LEVEL = 0.06
_MARGIN = 7
"""Steps of silence at each end of a recording."""


def dry(clip: Clip, speed: float) -> Sound:
    sound = soxr.resample(clip.samples, speed, 1)
    power = (sound[: len(sound) // 320 * 320].reshape(-1, 320) ** 2).mean(axis=1)
    sound = sound * (LEVEL / sqrt(power[power > power.max() / 1000].mean()))
    return np.pad(sound, (_MARGIN * STEP, _MARGIN * STEP + -len(sound) % STEP))


class Teacher:
    def __init__(self, model: Path, cache: Path) -> None:
        self._model, self._cache = model, cache
        stock = kaldi.read((model / "am/final.mdl").read_bytes())
        self.weights = {name: torch.tensor(values) for name, values in stock.items()}
        self.lexicon = lexicon.read(model)
        self.silence = self._taught(np.zeros(noises.LENGTH, np.float32)).mean(axis=0)
        cache.mkdir(parents=True, exist_ok=True)

    def targets(self, clip: Clip, speed: float) -> Sound:
        """The network's bottleneck, at each step."""
        return self._kept(clip, speed, lambda: self._taught(dry(clip, speed)).astype(np.float16))

    def phones(self, clip: Clip, speed: float = 1) -> Integers:
        """Rows of a phone and the step at which it begins."""

        def align() -> Integers:
            scores = network.scores(self.weights, torch.tensor(self.targets(clip, 1.0)).float())
            return aligned(words_of(clip, self._model, self.lexicon), scores.numpy(), self.lexicon)

        phones = self._kept(clip, "phones", align)
        phones[1:, 1] = np.round(_MARGIN + (phones[1:, 1] - _MARGIN) / speed)
        return phones

    def _taught(self, sound: Sound) -> Sound:
        padded = np.pad(sound, (BEFORE * HOP, AFTER * HOP + WINDOW))
        floor = noises.hiss(np.random.default_rng(0), len(padded)) * LEVEL * noises.gain(-55)
        heard = torch.from_numpy(cepstra(padded + floor))
        return np.asarray(network.bottleneck(self.weights, heard))[: len(sound) // STEP]

    def _kept(self, clip: Clip, name: object, make: Callable[[], NDArray[Any]]) -> NDArray[Any]:
        path = self._cache / f"{clip.path.stem}-{zlib.crc32(clip.samples.tobytes())}-{name}.npy"
        if not path.exists():
            np.save(path, make())
        return np.asarray(np.load(path))
