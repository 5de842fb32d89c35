"""Puts a clip of speech in a room and in noise, as a phone at arm's length would get it."""

import numpy as np

RATE = 16_000
SPEECH_RMS = 0.05
QUIET = 40
"""Decibels of speech over noise."""

_FRAME = RATE // 50
_DIRECT = RATE * 35 // 10_000
_ECHO_DB = -5


def at_arms_length(response):
    """A room's measured response, with its echo 5 dB under a direct sound that is left pure."""
    echo = np.concatenate((np.zeros(_DIRECT), response[_DIRECT:]))
    echo *= 10 ** (_ECHO_DB / 20) / np.linalg.norm(echo)
    echo[0] = 1
    return echo


def in_room(speech, response):
    """With its echo, and with the frames within 30 dB of its loudest at `SPEECH_RMS`."""
    length = len(speech) + len(response) - 1
    size = 1 << length.bit_length()
    heard = np.fft.irfft(np.fft.rfft(speech, size) * np.fft.rfft(response, size))[:length]
    power = frame_powers(heard[: len(speech)])
    return heard * SPEECH_RMS / np.sqrt(power[power > power.max() / 1000].mean())


def frame_powers(samples):
    return (samples[: len(samples) // _FRAME * _FRAME].reshape(-1, _FRAME) ** 2).mean(axis=1)


def under_speech(noise, snr):
    """A whole recording of noise, at `snr` decibels under speech."""
    return noise * SPEECH_RMS / 10 ** (snr / 20) / np.sqrt((noise**2).mean())


def looped(noise, start, length):
    return np.take(noise, np.arange(start, start + length), mode="wrap")


def trimmed(samples):
    """Without the quiet at its ends, so that the clip's ends are the speech's."""
    power = frame_powers(samples)
    audible = np.flatnonzero(power > power.max() / 1000)
    return samples[max(0, audible[0] - 2) * _FRAME : (audible[-1] + 3) * _FRAME]
