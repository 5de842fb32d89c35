"""Rooms and gym noises made from random numbers, so that no two are alike."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np
import soxr
from numpy.random import Generator
from scipy import fft

from training.corpus import RATE, Clip, Sound

T = TypeVar("T")

LENGTH = 2**17
"""Samples in a scene: eight seconds. Everything here loops at this length."""
_OCTAVES = np.log2(np.maximum(fft.rfftfreq(LENGTH, 1 / RATE), 30) / 1000)
_TIMES = np.arange(LENGTH, dtype=np.float32) / RATE


def gain(decibels: float) -> float:
    return float(10 ** (decibels / 20))


def pick(rng: Generator, items: Sequence[T]) -> T:
    return items[int(rng.integers(len(items)))]


def unit(sound: Sound) -> Sound:
    return sound / (float(sound.std()) + 1e-9)


def hiss(rng: Generator, length: int = LENGTH) -> Sound:
    return rng.standard_normal(length, np.float32)


def coloured(rng: Generator, sound: Sound, spread: float, tilt: float = 0) -> Sound:
    """Through a random equaliser: `spread` in decibels, and `tilt` in decibels an octave."""
    knots = np.linspace(-5, 3, 12)
    curve = np.interp(_OCTAVES, knots, 10 ** ((rng.normal(0, spread, 12) + tilt * knots) / 20))
    return np.asarray(fft.irfft(fft.rfft(sound) * curve.astype(np.float32)), np.float32)


def through(sound: Sound, response: Sound) -> Sound:
    return np.asarray(fft.irfft(fft.rfft(sound) * fft.rfft(response, LENGTH)), np.float32)


def echo(rng: Generator, measured: Sequence[Clip]) -> Sound:
    """A room's response without the direct sound, with an energy of 1."""
    if measured and rng.random() < 0.3:
        response = pick(rng, measured).samples
        tail = soxr.resample(response[abs(response).argmax() :], 1, rng.uniform(0.7, 1.3))[:LENGTH]
    else:
        seconds = np.exp(rng.uniform(np.log(0.15), np.log(4)))
        low = coloured(rng, hiss(rng), 3, -2)
        high = coloured(rng, hiss(rng), 3, rng.uniform(-2, 1))
        decay = np.maximum(-6.9 * _TIMES / np.float32(seconds), -20)
        tail = unit(low) * np.exp(decay) * rng.random() + unit(high) * np.exp(1.4 * decay)
        early = rng.integers(40, 900, 8)
        tail[early] += rng.normal(0, rng.uniform(0, 0.3) * np.linalg.norm(tail), 8)
        # Real rooms ring most where vowels are loudest, between 250 and 1,000 Hz.
        peak, slope = rng.uniform(-2, 0), rng.uniform(0.5, 5)
        tail = fft.irfft(fft.rfft(tail) * 10 ** (-slope * abs(_OCTAVES - peak) / 20))
    tail[: rng.integers(30, 250)] = 0
    return np.asarray(tail / np.linalg.norm(tail), np.float32)


def in_room(sound: Sound, tail: Sound, direct: float) -> Sound:
    """As heard where the direct sound is `direct` decibels above the echo."""
    return sound + through(sound, tail) * gain(-direct)


def played(rng: Generator, clips: Sequence[Clip], gap: float, speeds: tuple[float, float]) -> Sound:
    """Recordings one after another, each at its own speed."""
    pieces: list[Sound] = []
    while sum(map(len, pieces)) < LENGTH:
        samples = pick(rng, clips).samples
        start = rng.integers(max(len(samples) - LENGTH, 1))
        piece = soxr.resample(samples[start : start + 2 * LENGTH], rng.uniform(*speeds), 1, "LQ")
        pieces += unit(piece), np.zeros(round(rng.uniform(0, gap) * RATE), np.float32)
    return np.roll(np.concatenate(pieces)[:LENGTH], rng.integers(LENGTH))


def _tone(rng: Generator, hertz: Sound) -> Sound:
    """A note of a random timbre, which follows that pitch."""
    cycle = np.zeros(129, complex)
    harmonics = np.arange(1, int(np.clip(7000 / hertz.mean(), 2, 60)))
    strengths = rng.normal(size=len(harmonics)) / harmonics ** rng.uniform(0.5, 1.8)
    cycle[harmonics] = strengths * 1j ** rng.uniform(0, 4, len(harmonics))
    wave = unit(fft.irfft(cycle, 4096).astype(np.float32))
    phases = (np.cumsum(hertz / RATE, dtype=float) * 4096).astype(int) % 4096
    return np.asarray(wave[phases], np.float32)


def _strike(rng: Generator) -> Sound:
    """A thump, a clap or a clang."""
    fade = np.exp(np.maximum(-_TIMES / np.float32(np.exp(rng.uniform(-5, -1.5))), -20))
    if rng.random() < 0.6:
        return coloured(rng, hiss(rng), 6, rng.uniform(-9, 4)) * fade
    partials = np.exp(rng.uniform(4, 8.8, (rng.integers(1, 9), 1))).astype(np.float32)
    return np.asarray(np.sin(2 * np.pi * partials * _TIMES[:RATE]).sum(0) * fade[:RATE], np.float32)


def _struck(rng: Generator, moments: Sequence[int]) -> Sound:
    pulses = np.zeros(LENGTH, np.float32)
    pulses[moments] = rng.uniform(0.4, 1, len(moments))
    return unit(through(pulses, _strike(rng)))


def clatter(rng: Generator) -> Sound:
    """Weights, plates and cutlery."""
    things = [_struck(rng, list(rng.integers(LENGTH, size=rng.integers(1, 12)))) for _ in range(4)]
    return np.asarray(sum(things) + hum(rng) * gain(rng.uniform(-30, 0)), np.float32)


def hum(rng: Generator) -> Sound:
    """Fans and motors."""
    air = unit(coloured(rng, hiss(rng), 5, rng.uniform(-7, 1)))
    motor = _tone(rng, np.full(LENGTH, rng.uniform(40, 400), np.float32))
    throb = 1 + rng.uniform(0, 0.6) * np.sin(_TIMES * rng.uniform(1, 40))
    return np.asarray(air * throb + motor * gain(rng.uniform(-30, 0)), np.float32)


def treadmill(rng: Generator) -> Sound:
    steps = range(0, LENGTH, rng.integers(RATE // 4, RATE * 2 // 3))
    return _struck(rng, steps) + _struck(rng, steps) + hum(rng) * gain(rng.uniform(-15, 3))


def panting(rng: Generator) -> Sound:
    phase = np.sin(_TIMES * rng.uniform(2, 8))
    breaths = [
        unit(coloured(rng, hiss(rng), 8, -1)) * np.maximum(way * phase, 0) ** 2 for way in (1, -1)
    ]
    return np.asarray(breaths[0] + breaths[1] * rng.random(), np.float32)


def dance_music(rng: Generator) -> Sound:
    """Drums, and a few held or plucked parts that slide and waver as singers do."""
    step = round(RATE * 15 / rng.uniform(85, 175))
    mix = np.zeros(LENGTH, np.float32)
    for every in rng.choice((1, 2, 4, 8), 3):
        mix += _struck(rng, range(rng.integers(every) * step, LENGTH, every * step)) * rng.random()
    for lowest in rng.choice((45, 90, 130, 180, 260), rng.integers(2, 6)):
        held = step * rng.choice((1, 2, 4, 8, 16))
        notes = np.repeat(rng.choice((0, 3, 5, 7, 10, 12, 15), LENGTH // held + 1), held)[:LENGTH]
        semitones = notes + rng.choice((0, 0.2, 0.6)) * np.sin(_TIMES * rng.uniform(25, 40))
        fade = np.exp(-rng.uniform(0, 4) * (np.arange(LENGTH) % held) / held)
        mix += _tone(rng, lowest * np.exp2(semitones / 12).astype(np.float32)) * fade * rng.random()
    return np.asarray(np.tanh(unit(mix) * rng.uniform(0.1, 1.5)), np.float32)


def noise(
    rng: Generator, speech: Sequence[Clip], recorded: Sequence[Clip], rooms: Sequence[Clip]
) -> Sound:
    """One kind of noise, at a level of 1."""

    def talker() -> Sound:
        return played(rng, speech, 0.3, (0.85, 1.2))

    def babble() -> Sound:
        voices = [talker() * gain(rng.uniform(-5, 0)) for _ in range(rng.integers(4, 12))]
        return np.asarray(sum(voices), np.float32)

    def music() -> Sound:
        return (
            played(rng, recorded, 0, (0.7, 1.5))
            if recorded and rng.random() < 0.7
            else dance_music(rng)
        )

    def song() -> Sound:
        """Slow, high speech over music has a singer's long vowels."""
        voice = played(rng, speech, 0.2, (0.9, 1.4))
        hops = np.arange(LENGTH // 512) * rng.uniform(0.25, 0.6) * 512
        grains = voice[hops.astype(int)[:, None] + np.arange(1024)] * np.hanning(1024)
        held = (grains[:, :512] + np.roll(grains[:, 512:], 1, 0)).ravel().astype(np.float32)
        return unit(music()) + unit(in_room(held, echo(rng, rooms), 3)) * gain(rng.uniform(-8, 2))

    def distant_talker() -> Sound:
        far = unit(in_room(talker(), echo(rng, rooms), rng.uniform(-18, -7)))
        return far + unit(hum(rng)) * gain(rng.uniform(-12, 0))

    kinds: dict[Callable[[], Sound], float] = {
        babble: 0.3,
        music: 0.25,
        song: 0.12,
        distant_talker: 0.07,
        lambda: clatter(rng): 0.1,
        lambda: hum(rng): 0.06,
        lambda: treadmill(rng): 0.06,
        lambda: panting(rng): 0.04,
    }
    sound = list(kinds)[rng.choice(len(kinds), p=list(kinds.values()))]()
    if rng.random() < 0.6:
        sound = in_room(sound, echo(rng, rooms), rng.uniform(-10, 8))
    return unit(coloured(rng, sound, 3, rng.uniform(-1, 1.5)))
