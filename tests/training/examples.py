"""Scenes to learn from: a near voice, in a room and in noise, beside the same voice alone."""

import numpy as np
from scipy import fft, ndimage, signal

from tests.helpers import staging
from tests.training import noises
from wellplayed_voice.native import bands

FRAMES = 420
_LENGTH = FRAMES * bands.HOP
_SPEECH = {"word": 3, "other-word": 1, "talk": 2.5, "command": 2.5, "chatter": 1, "digit": 0.3}
"""How often each kind of clip is drawn."""


class Examples:
    def __init__(self, corpus, seed):
        def usable(kind):
            return [clip.samples for clip in corpus.of(kind) if not clip.held_out]

        self.chance = np.random.default_rng(seed)
        self.speech = {kind: usable(kind) for kind in _SPEECH}
        self.recordings, self.rooms = usable("noise"), usable("room")

    def make(self, count):
        """By scene and frame. `speaks` is where the voice is, and `onset` its first frame."""
        noisy, clean, speaks, onset = map(
            np.stack, zip(*map(self._scene, range(count)), strict=True)
        )
        return {
            "features": self._features(noisy),
            "noisy": noisy,
            "clean": clean,
            "speaks": speaks,
            "onset": onset,
        }

    def _scene(self, _):
        chance, dry = self.chance, np.zeros(_LENGTH)
        start = first = chance.integers(10, FRAMES - 110) * bands.HOP
        while start < _LENGTH:
            clip = self._voice()[: _LENGTH - start]
            dry[start : start + len(clip)] = clip * chance.uniform(0.7, 1)
            start += len(clip) + round(chance.exponential(2.5) * bands.RATE)
        dry *= chance.random() > 0.05
        noise = noises.any_noise(chance, _LENGTH, self.recordings, self.speech["talk"])
        snr = chance.uniform(1, 15) if chance.random() < 0.8 else chance.uniform(15, 75)
        echoing = signal.fftconvolve(dry, self._room())[:_LENGTH]
        power = staging.frame_powers(dry)
        speaks = ndimage.binary_closing(np.repeat(power > power.max() / 300, 2), np.ones(21))
        heard = _log_bands(echoing + staging.under_speech(noise, snr))
        return heard, _log_bands(dry), speaks, first // bands.HOP

    def _voice(self):
        chance, often = self.chance, np.array(list(_SPEECH.values()))
        clips = self.speech[chance.choice(list(_SPEECH), p=often / often.sum())]
        clip = clips[chance.integers(len(clips))]
        if (spare := len(clip) - 2 * bands.RATE) > bands.RATE:
            clip = clip[chance.integers(spare) :]
        clip = noises.coloured(noises.at_speed(clip, chance.uniform(0.85, 1.2)), chance)
        return staging.in_room(staging.trimmed(clip), np.ones(1))

    def _room(self):
        chance = self.chance
        if chance.random() < 0.15:
            return np.ones(1)
        measured = self.rooms[chance.integers(len(self.rooms))]
        chosen = measured if chance.random() < 0.5 else noises.any_room(chance)
        response = staging.at_arms_length(chosen)
        response[1:] *= chance.uniform(0.4, 1.5)
        return response

    def _features(self, heard):
        """Half the scenes begin as the microphone opens, and half with the room already known."""
        known = np.quantile(heard, 0.35, axis=1)
        fresh = self.chance.random((len(heard), 1)) < 0.5
        room, rooms = np.where(fresh, heard[:, 2], known), np.empty_like(heard)
        for frame in range(FRAMES):
            early, late = (bands.followed(room, heard[:, frame], n) for n in (frame + 1, 10**6))
            rooms[:, frame] = room = np.where(fresh, early, late)
        return bands.features(heard, rooms)


def _log_bands(samples):
    padded = np.pad(samples.astype(np.float32), (bands.WINDOW - bands.HOP, 0))
    frames = np.lib.stride_tricks.sliding_window_view(padded, bands.WINDOW)[:: bands.HOP]
    power = np.abs(fft.rfft(frames * bands.TAPER.astype(np.float32), bands.FFT)) ** 2
    return np.log(power @ bands.SHARES.astype(np.float32) + bands.FLOOR)
