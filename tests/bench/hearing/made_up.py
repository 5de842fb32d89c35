"""A synthetic corpus, for a machine that has no recordings."""

import csv
from pathlib import Path

import numpy as np
import soundfile

from tests.bench.hearing import cases
from tests.helpers import speech

_VOICES = ("flite-rms", "flite-awb", "flite-kal16", "espeak-en-us+m3")
_TALK = Path(__file__).with_name("talk.txt").read_text().splitlines()
_TEXTS = {
    "command": [
        *(f"black {rank}" for rank in cases.RANKS),
        *cases.FOODS,
        *cases.ANSWERS["black"],
        "option two",
        "yes",
        "no",
    ],
    "other-word": ["tree", "forward", "house", "happy", "left", "bed"],
    "chatter": _TALK[::4],
}


def folder():
    home = speech.CACHE / "corpus"
    home.mkdir(parents=True, exist_ok=True)
    rows = [
        (speech.file_of(text, voice), kind, text.lower(), voice)
        for kind, texts in _TEXTS.items()
        for text in texts
        for voice in _VOICES
    ]
    for name, (kind, samples) in surroundings().items():
        soundfile.write(path := home / f"{name}.wav", samples / abs(samples).max(), speech.RATE)
        rows.append((path, kind, name, ""))
    with (home / "manifest.csv").open("w", newline="", encoding="utf-8") as manifest:
        csv.writer(manifest).writerows([("path", "kind", "text", "speaker"), *rows])
    return home


def surroundings():
    """Noises and rooms by name, each with its kind."""
    chance, length = np.random.default_rng(0), 30 * speech.RATE
    talk = [speech.to_samples(speech.say(text, _VOICES[0])) for text in _TEXTS["chatter"]]
    talkers = (np.concatenate([talk[n] for n in chance.permutation(len(talk))]) for _ in range(8))
    found = {
        "babble": ("noise", sum(np.resize(talker, length) for talker in talkers)),
        "rumble": ("noise", np.convolve(chance.normal(size=length), np.ones(16))),
    }
    for seconds in (0.3, 1, 2):
        times = np.arange(round(seconds * speech.RATE)) / speech.RATE
        found[f"room-{seconds}"] = (
            "room",
            chance.normal(size=len(times)) * 10 ** (-3 * times / seconds),
        )
    return found
