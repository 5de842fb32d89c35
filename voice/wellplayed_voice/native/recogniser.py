"""Native Vosk, which takes the audio pipeline's steps as vosk.worker.js does on a phone."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import vosk
from numpy.typing import NDArray

from wellplayed_voice.hearing.pipeline import BLOCKS_A_SECOND, Step

Block = NDArray[np.float64]
"""A tenth of a second of sound, from -1 to 1, at any rate."""


class BadModel(ValueError):
    pass


class Recogniser:
    def __init__(self, model_folder: Path) -> None:
        vosk.SetLogLevel(-2)
        try:
            self._model = vosk.Model(str(model_folder))
        except Exception as error:  # Vosk raises nothing more precise.
            raise BadModel(f"Vosk cannot load the speech model in {model_folder}.") from error
        self._kaldi: Any = None

    def decode(self, step: Step, recent: Sequence[Block]) -> list[str]:
        """Vosk's replies."""
        if step.grammar:
            rate = len(recent[-1]) * BLOCKS_A_SECOND
            self._kaldi = vosk.KaldiRecognizer(self._model, rate, step.grammar)
            self._kaldi.SetWords(True)
        kaldi, replies = self._kaldi, []
        for place in range(-step.blocks, 0):
            ended = kaldi.AcceptWaveform((recent[place].clip(-1, 1) * 32767).astype("h").tobytes())
            replies.append(kaldi.Result() if ended else kaldi.PartialResult())
        return [*replies, kaldi.FinalResult()] if step.finish else replies
