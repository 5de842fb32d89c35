"""Quietens steady noise and evens out the volume, ahead of the recogniser.

A phone runs the same arithmetic in the app's denoise.js, as its Python has no NumPy and no place
on the audio thread. A test holds the two to the same output.
"""

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float64]

RATE = 16_000
BLOCK = 800
_HOP, _WINDOW, _FFT = 160, 480, 512
_TAPER = np.sin(np.pi * np.arange(_WINDOW) / _WINDOW) / np.sqrt(_WINDOW / _HOP / 2)
_TO_MEAN_SQUARE = 2 / (_FFT * _HOP)
_SPEECH_BINS = slice(6, 128)  # 190 Hz to 4 kHz.
_TINY = 1e-12

_NOISE_STEP_DB = 0.08
_MEAN_OVER_MEDIAN = 1.5
_SMOOTHING = 0.9
_FLOOR = 0.35
_NOISE_RMS, _PEAK_RMS, _MAX_GAIN = 0.02, 0.25, 16
_PEAK_DECAY = 0.9985


class Denoiser:
    """A Wiener filter, with each frequency's running median as its noise."""

    def __init__(self) -> None:
        self._input = np.zeros(_WINDOW)
        self._output = np.zeros(_WINDOW)
        self._median = np.zeros(_FFT // 2 + 1)
        self._speech = np.zeros(_FFT // 2 + 1)
        self._frames = 0
        self._peak = _TINY

    def process(self, block: Samples) -> tuple[Samples, float]:
        """`BLOCK` samples from -1 to 1, cleaned and 20 ms late, and their speech's level in dB."""
        cleaned, power = [], 0.0
        for hop in block.reshape(-1, _HOP):
            self._input = np.concatenate((self._input[_HOP:], hop))
            self._output = np.concatenate((self._output[_HOP:], np.zeros(_HOP)))
            if hop.any():  # A muted microphone says nothing about the room.
                spectrum = np.fft.rfft(self._input * _TAPER, _FFT)
                gains = self._gains(np.abs(spectrum) ** 2 + _TINY)
                self._output += np.fft.irfft(spectrum * gains)[:_WINDOW] * _TAPER
                power += self._speech[_SPEECH_BINS].sum() * _TO_MEAN_SQUARE
            cleaned.append(self._output[:_HOP])
        return np.concatenate(cleaned), float(10 * np.log10(power / len(cleaned) + _TINY))

    def _gains(self, power: Samples) -> Samples:
        self._frames += 1
        step = 10 ** (max(_NOISE_STEP_DB, 10 / self._frames) / 10)  # Long strides at first.
        moved = self._median * np.where(power > self._median, step, 1 / step)
        self._median = power if self._frames <= _WINDOW // _HOP else moved
        noise = self._median * _MEAN_OVER_MEDIAN
        above = _SMOOTHING * self._speech + (1 - _SMOOTHING) * np.maximum(power - noise, 0)
        gains: Samples = above / (above + noise)
        self._speech = gains**2 * power
        gains = np.maximum(gains, _FLOOR)
        loudness = np.sqrt((gains**2 * power).sum() * _TO_MEAN_SQUARE)
        self._peak = max(self._peak * _PEAK_DECAY, loudness)
        noise_left = np.sqrt(noise.sum() * _TO_MEAN_SQUARE) * _FLOOR
        volume: float = min(_NOISE_RMS / noise_left, _PEAK_RMS / self._peak, _MAX_GAIN)
        return gains * volume
