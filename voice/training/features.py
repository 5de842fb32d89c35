"""Kaldi's cepstra, as the model's mfcc.conf asks for them."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike
from scipy import fft

from training.corpus import RATE, Sound

HOP = 160
WINDOW = 400
FORMANTS = np.array((300, 700, 1400, 2600, 5000))
"""In hertz: the places where a throat can be made to seem another."""
_FFT = 512
_BANDS = 40
_POVEY = (np.hanning(WINDOW) ** 0.85).astype(np.float32)
_LIFTER = 1 + 11 * np.sin(np.pi * np.arange(_BANDS) / 22)
_TO_CEPSTRA = (fft.dct(np.eye(_BANDS), norm="ortho") * _LIFTER).astype(np.float32)


def _mel_filters(warp: ArrayLike) -> Sound:
    hertz = fft.rfftfreq(_FFT, 1 / RATE)
    warped = np.interp(hertz, (0, *FORMANTS, RATE / 2), (0, *FORMANTS * warp, RATE / 2))
    edges = np.linspace(np.log1p(20 / 700), np.log1p(7600 / 700), _BANDS + 2)
    distance = abs(np.log1p(warped / 700)[:, None] - edges[1:-1]) / (edges[1] - edges[0])
    return np.asarray(np.maximum(1 - distance, 0), np.float32)


def cepstra(sound: Sound, warp: ArrayLike = 1) -> Sound:
    """A row for every 10 ms. `warp` multiplies all the `FORMANTS`, or each of them."""
    emphasised = 32768 * (sound - 0.97 * np.roll(sound, 1))
    spectra = fft.rfft(sliding_window_view(emphasised, WINDOW)[::HOP] * _POVEY, _FFT)
    bands = (spectra.real**2 + spectra.imag**2) @ _mel_filters(warp)
    return np.asarray(np.log(bands + 1e-7) @ _TO_CEPSTRA, np.float32)
