"""Reads a sound file as the recogniser wants it."""

import math
from pathlib import Path

import numpy as np
import soundfile

from wellplayed_voice.native.denoise import RATE, Samples

MAX_MINUTES = 120
LOWEST_RATE = 4_000


class BadRecording(ValueError):
    pass


def read_recording(path: Path) -> Samples:
    """A WAV file of any rate and channels, as mono at `RATE`."""
    try:
        with path.open("rb") as file, soundfile.SoundFile(file) as sound:
            if sound.samplerate < LOWEST_RATE:
                raise BadRecording(f"{path} has too few samples a second to hold speech.")
            if sound.frames > MAX_MINUTES * 60 * sound.samplerate:
                raise BadRecording(f"{path} is longer than {MAX_MINUTES} minutes.")
            mono = sound.read(dtype="float32", always_2d=True).mean(axis=1)
            return resampled(np.nan_to_num(mono).astype(np.float64), sound.samplerate)
    except soundfile.LibsndfileError as error:
        raise BadRecording(f"{path} is not a WAV file: {error.error_string}") from None
    except OSError as error:
        raise BadRecording(f"{path} cannot be read: {error.strerror}.") from None


def resampled(samples: Samples, rate: int) -> Samples:
    if rate == RATE or not len(samples):
        return samples
    seconds = math.ceil(len(samples) / rate)  # Whole seconds keep the ratio exact.
    spectrum = np.fft.rfft(samples, seconds * rate)
    return np.fft.irfft(spectrum, seconds * RATE)[: len(samples) * RATE // rate] * (RATE / rate)
