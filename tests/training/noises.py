"""Endless noise from a few recordings: sped up, slowed down, mixed, and made from nothing."""

import numpy as np
from scipy import signal

from tests.helpers.staging import RATE, looped


def at_speed(samples, speed):
    return signal.resample_poly(samples, 20, round(20 * speed)).astype(np.float32)


def any_room(chance):
    """A made-up response, from a small room to a hall."""
    seconds = chance.uniform(0.2, 1.6)
    times = np.arange(round(seconds * RATE)) / RATE
    return coloured(chance.normal(size=len(times)), chance) * 10 ** (-3 * times / seconds)


def coloured(samples, chance, strength=0.375):
    """Through a random filter, as another microphone or loudspeaker would be."""
    zeros, poles = chance.uniform(-strength, strength, (2, 2))
    return signal.lfilter([1, *zeros], [1, *poles], samples)


def any_noise(chance, length, recordings, talk):
    makers = {
        lambda: _recorded(chance, length, recordings): 0.5,
        lambda: _babble(chance, length, talk): 0.15,
        lambda: _music(chance, length): 0.15,
        lambda: _clatter(chance, length): 0.08,
        lambda: _hum(chance, length): 0.12,
    }
    total = np.zeros(length)
    for share in (1, *chance.uniform(0.1, 0.9, chance.choice([0, 0, 1, 2]))):
        part = coloured(chance.choice(list(makers), p=list(makers.values()))(), chance, 0.49)
        total += share * part / (part.std() + 1e-9)
    return total


def _recorded(chance, length, recordings):
    bed = recordings[chance.integers(len(recordings))]
    piece = looped(bed, chance.integers(len(bed)), 2 * length)
    return at_speed(piece, np.exp(chance.uniform(-0.4, 0.4)))[:length]


def _babble(chance, length, talk):
    voices = [talk[each] for each in chance.integers(len(talk), size=chance.integers(4, 12))]
    crowd = sum(looped(one, chance.integers(len(one)), length) / one.std() for one in voices)
    return signal.fftconvolve(crowd, any_room(chance))[:length] if chance.random() < 0.7 else crowd


def _struck(chance, pitch, seconds, overtones):
    """One note, drum or clank."""
    times = np.arange(round(seconds * RATE), dtype=np.float32) / RATE
    partials = [each for each in overtones if each * pitch < RATE / 2]
    tone = sum(np.sin(np.float32(2 * np.pi * pitch * each) * times) / each for each in partials)
    hiss = coloured(chance.normal(size=len(times)), chance, 0.49) * chance.choice([0, 0, 0.3, 2])
    return (tone + hiss) * np.exp(-chance.uniform(1, 8) * times / seconds)


def _add(total, sound, start):
    total[start : start + len(sound)] += sound[: len(total) - start]


def _music(chance, length):
    total, beat = np.zeros(length), round(RATE * 15 / chance.uniform(80, 170))
    for _ in range(chance.integers(2, 5)):
        root, seconds = 55 * 2 ** chance.uniform(0, 4), chance.uniform(0.05, 0.8)
        overtones = range(1, chance.integers(2, 12))
        pitches = root * 2 ** (chance.integers(12, size=3) / 12)
        notes = [_struck(chance, pitch, seconds, overtones) for pitch in pitches]
        for start in range(chance.integers(beat), length, beat * chance.choice([1, 2, 4, 8])):
            _add(total, notes[chance.integers(3)], start)
    return total


def _clatter(chance, length):
    total = _hum(chance, length) * chance.uniform(0.01, 0.2)
    for start in chance.integers(length, size=chance.integers(1, 9)):
        pitch, seconds = 80 * 2 ** chance.uniform(0, 5), chance.uniform(0.03, 0.6)
        _add(total, _struck(chance, pitch, seconds, [1, *chance.uniform(1, 6, 4)]), start)
    return total


def _hum(chance, length):
    rumble = signal.lfilter([1], [1, -chance.uniform(0, 0.99)], chance.normal(size=length))
    swell = np.sin(2 * np.pi * chance.uniform(0.2, 6) * np.arange(length) / RATE)
    return rumble / rumble.std() * (1 + chance.uniform(0, 0.8) * swell)
