"""Finds the phones of a dry recording, and when each begins, from its words."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import vosk

from training.corpus import RATE, Clip, Sound
from training.lexicon import SILENCE, Integers, Lexicon
from wellplayed_voice.hearing.words import spelled


@cache
def _recogniser(model: Path) -> vosk.KaldiRecognizer:
    return vosk.KaldiRecognizer(vosk.Model(str(model)), RATE)


def words_of(clip: Clip, model: Path, lexicon: Lexicon) -> list[str]:
    """Its transcript, or else what the stock model hears with its own language model."""
    words = spelled(clip.text)
    if words and all(word in lexicon.pronunciations for word in words):
        return words
    recogniser, sound = _recogniser(model), clip.samples
    recogniser.AcceptWaveform((sound / abs(sound).max() * 16_000).astype("h").tobytes())
    return str(json.loads(recogniser.FinalResult())["text"]).split()


def aligned(words: Sequence[str], scores: Sound, lexicon: Lexicon) -> Integers:
    """Rows of a phone and its first frame, along the best path. Silence begins and ends it."""
    # A state is a phone after a certain other, and has the states that it may follow.
    pairs: list[tuple[int, int]] = [(SILENCE, SILENCE)]
    follows: list[list[int]] = [[]]

    def add(phone: int, earlier: list[int]) -> int:
        follows.append(earlier)
        pairs.append((pairs[earlier[0]][1], phone))
        return len(pairs) - 1

    ends = [0]
    for word in words:
        lasts = []
        for first, *rest in lexicon.pronunciations[word]:
            states = [add(first, [end]) for end in ends]
            for phone in rest:
                states = [add(phone, states)]
            lasts += states
        ends = [*lasts, add(SILENCE, lasts)]

    entering, staying = (scores[:, each] for each in lexicon.outputs[*np.transpose(pairs)].T)
    width = max(map(len, follows)) + 1
    before = np.array([each + [-1] * (width - len(each)) for each in follows])
    best = np.full(len(pairs) + 1, -np.inf)
    best[0], history = 0, []
    for frame in range(1, len(scores)):
        sources = before[np.arange(len(pairs)), best[before].argmax(axis=1)]
        enter, stay = best[sources] + entering[frame], best[:-1] + staying[frame]
        history.append(np.where(enter > stay, sources, -1))
        best[:-1] = np.maximum(enter, stay)
    state, path = ends[-1], []
    for frame in range(len(scores) - 1, 0, -1):
        if (source := history[frame - 1][state]) >= 0:
            path.append((pairs[state][1], frame))
            state = source
    return np.array([(SILENCE, 0), *reversed(path)])
