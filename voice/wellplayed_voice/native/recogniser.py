"""Native Vosk, fed as a phone feeds its own."""

import json
from collections import deque
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import vosk

from wellplayed_voice.heard import LEVELS_KEPT
from wellplayed_voice.listener import Listener
from wellplayed_voice.menu import Menu
from wellplayed_voice.native.denoise import BLOCK, RATE, Denoiser, Samples
from wellplayed_voice.outcomes import Outcome

_FULL_SCALE = 32768


class BadModel(ValueError):
    pass


class Recogniser:
    def __init__(self, model_folder: Path) -> None:
        vosk.SetLogLevel(-2)
        try:
            self._model = vosk.Model(str(model_folder))
        except Exception as error:  # Vosk raises nothing more precise.
            raise BadModel(f"Vosk cannot load the speech model in {model_folder}.") from error

    def hear(self, samples: Samples, menu: Menu) -> list[Outcome]:
        """What the app would make of a recording, with this menu throughout."""
        listener = Listener(menu)
        results = self.results(cleaned(samples), listener.grammar)
        return [outcome for result in results for outcome in listener.hear(result)]

    def results(
        self, blocks: Iterable[tuple[Samples, float]], grammar: str | None
    ) -> Iterator[dict[str, Any]]:
        """The final results for these blocks and their levels, as `Listener.hear` takes them."""
        if grammar:
            recogniser = vosk.KaldiRecognizer(self._model, RATE, grammar)
        else:  # The model's whole vocabulary, as the benchmark's baseline.
            recogniser = vosk.KaldiRecognizer(self._model, RATE)
        recogniser.SetWords(True)
        levels: deque[float] = deque(maxlen=LEVELS_KEPT)
        now = 0.0
        for count, (block, level) in enumerate(blocks, 1):
            levels.append(level)
            now = count * BLOCK / RATE
            pcm = np.clip(block * _FULL_SCALE, -_FULL_SCALE, _FULL_SCALE - 1).astype(np.int16)
            if recogniser.AcceptWaveform(pcm.tobytes()):
                yield json.loads(recogniser.Result()) | {"now": now, "levels": list(levels)}
        yield json.loads(recogniser.FinalResult()) | {"now": now, "levels": list(levels)}


def cleaned(samples: Samples) -> Iterator[tuple[Samples, float]]:
    """A recording through the denoiser, block by block."""
    padding = -len(samples) % BLOCK + BLOCK  # One block more, as the denoiser runs late.
    blocks = np.pad(samples, (0, padding)).reshape(-1, BLOCK)
    denoiser = Denoiser()
    # A phone has heard the room before anyone speaks, and a recording may start on a word.
    # The quietest fifth of its first five seconds stands in for the room.
    unpadded = blocks[:-2]
    opening = unpadded[: 5 * RATE // BLOCK]
    by_power = np.argsort((opening**2).sum(axis=1))
    quietest = opening[by_power[: len(opening) // 5]]
    for block in np.resize(quietest, (10, BLOCK)):
        denoiser.process(block)
    return map(denoiser.process, blocks)
