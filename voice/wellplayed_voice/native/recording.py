"""Reads a sound file as the recogniser wants it, a little at a time."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile

from wellplayed_voice.hearing.pipeline import BLOCKS_A_SECOND
from wellplayed_voice.native.recogniser import Block

MAX_MINUTES = 120
LOWEST_RATE, HIGHEST_RATE = 4_000, 768_000


class BadRecording(ValueError):
    pass


def read_recording(path: Path) -> Iterator[Block]:
    """A WAV file of any rate and channels, as mono blocks."""
    try:
        with path.open("rb") as file, soundfile.SoundFile(file) as sound:
            if sound.samplerate < LOWEST_RATE:
                raise BadRecording(f"{path} has too few samples a second to hold speech.")
            if sound.samplerate > HIGHEST_RATE:
                raise BadRecording(f"{path} has more than {HIGHEST_RATE:,} samples a second.")
            if sound.frames > MAX_MINUTES * 60 * sound.samplerate:
                raise BadRecording(f"{path} is longer than {MAX_MINUTES} minutes.")
            size = sound.samplerate // BLOCKS_A_SECOND
            for block in sound.blocks(size, always_2d=True, fill_value=0):
                yield np.nan_to_num(block).clip(-1, 1).mean(axis=1)
    except soundfile.LibsndfileError as error:
        raise BadRecording(f"{path} is not a WAV file: {error.error_string}") from None
    except OSError as error:
        raise BadRecording(f"{path} cannot be read: {error.strerror}.") from None
