"""The baseline: Vosk's model as it is published, and one grammar of the answers and some decoys.

It takes the surest answer anywhere in a clip. It knows no other command, and holds no conversation.
"""

import json
import shutil
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
import vosk

from tests.bench.hearing import cases
from tests.helpers import speech_model, staging
from wellplayed_voice.hearing.grammar import decoys

_SETTINGS = "\n--acoustic-scale=1.3\n--beam=14\n--lattice-beam=8\n"
_LIKE_NUMBERS = {"to", "too", "for", "fore", "won", "ate"}
_ANSWER_WEIGHT = 20_000
"""Entries shared among the answers, against one for each decoy."""


@cache
def _model():
    vosk.SetLogLevel(-2)
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(speech_model.model_folder(), Path(scratch, "model"))
        with (folder / "conf/model.conf").open("a") as conf:
            conf.write(_SETTINGS)
        return vosk.Model(str(folder))


@cache
def _recogniser(scene):
    answers = list(cases.ANSWERS[scene])
    others = set(decoys()) - _LIKE_NUMBERS - {*" ".join(answers).split(), "[unk]"}
    grammar = [*answers * (_ANSWER_WEIGHT // len(answers)), *sorted(others), "[unk]"]
    recogniser = vosk.KaldiRecognizer(_model(), staging.RATE, json.dumps(grammar))
    recogniser.SetWords(True)
    return recogniser


def answer_in(sound, scene):
    recogniser, answers = _recogniser(scene), cases.ANSWERS[scene]
    pcm = (sound / abs(sound).max() * 16_000).astype("<i2")
    blocks = np.array_split(pcm, len(pcm) // 3200)
    results = [recogniser.Result() for each in blocks if recogniser.AcceptWaveform(each.tobytes())]
    results.append(recogniser.FinalResult())
    words = [word for each in results for word in json.loads(each).get("result", ())]
    runs = [words[start : start + length] for start in range(len(words)) for length in (1, 2)]
    found = {min(w["conf"] for w in run): text for run in runs if (text := _text(run)) in answers}
    return answers[found[max(found)]] if found else None


def _text(words):
    return " ".join(word["word"] for word in words)
