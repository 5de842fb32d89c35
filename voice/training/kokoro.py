"""Kokoro, a synthetic speaker whose voices can be blended, so that no two clips need be alike."""

import json
import random
from pathlib import Path

import numpy as np
import onnxruntime
from piper.phonemize_espeak import EspeakPhonemizer

from training.corpus import Sound

RATE = 24_000
_ACCENTS = {
    "en-us": 8,
    "en-gb-x-rp": 4,
    "en": 3,
    "en-gb-scotland": 2,
    "en-gb-x-gbclan": 1,
    "en-gb-x-gbcwmd": 1,
    "en-029": 1,
}
"""eSpeak's, which spell out each sentence's sounds; and how often each is used."""


class Kokoro:
    def __init__(self, folder: Path) -> None:
        """The folder has model.onnx, tokenizer.json and voices/*.bin."""
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # Several runs side by side make more.
        self._model = onnxruntime.InferenceSession(folder / "model.onnx", options)
        self._tokens = json.loads((folder / "tokenizer.json").read_bytes())["model"]["vocab"]
        self._phonemizer = EspeakPhonemizer()
        # Voices of other languages give foreign accents. English ones begin with a or b.
        self._voices = [
            np.fromfile(path, "<f4").reshape(-1, 256)
            for path in folder.glob("voices/*.bin")
            for _ in range({"a": 2, "b": 4}.get(path.name[0], 1))
        ]

    def say(self, text: str, pace: float) -> Sound:
        (accent,) = random.choices([*_ACCENTS], [*_ACCENTS.values()])
        sounds = " ".join(map("".join, self._phonemizer.phonemize(accent, text)))
        tokens = [self._tokens[sound] for sound in sounds if sound in self._tokens]
        # A voice has a style for each length of sentence.
        one, other = (voice[len(tokens)] for voice in random.sample(self._voices, 2))
        style = one + random.uniform(-0.25, 0.5) * (other - one)
        inputs = {"input_ids": [[0, *tokens, 0]], "style": [style], "speed": [1 / pace]}
        return np.asarray(self._model.run(None, inputs)[0][0])
