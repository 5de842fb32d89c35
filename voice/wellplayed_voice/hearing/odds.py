"""How likely each awaited answer is, against its being none of them: a logistic model."""

import tomllib
from collections.abc import Collection, Mapping
from difflib import SequenceMatcher
from importlib.resources import files
from math import exp, log
from typing import TypeVar

from wellplayed_voice.hearing.phrases import WORDS
from wellplayed_voice.hearing.reading import Reading
from wellplayed_voice.hearing.two_readings import Utterance

T = TypeVar("T")
Signs = dict[str, float]

WEIGHTS: Signs = tomllib.loads(files(__package__).joinpath("odds.toml").read_text("utf-8"))
_QUIET_DB, _NOISY_DB = 33, 8
_LEAST_DOUBT = 0.001


def signs(
    answers: Mapping[T, Collection[str]], said: Utterance, wide: Reading, tight: Reading
) -> dict[T, Signs]:
    """The evidence for each answer, which comes with the ways to say it."""
    telling = [word for word in said.wide if word.text not in WORDS.carriers] or said.wide
    sounded = SequenceMatcher(b=" ".join(word.text for word in telling), autojunk=False)
    quiet = min(max((said.over_room - _NOISY_DB) / (_QUIET_DB - _NOISY_DB), 0), 1)
    written, found = " ".join(word.text for word in said.tight), {}
    for answer, texts in answers.items():
        in_tight, in_wide = (any(p.text in texts for p in each.phrases) for each in (tight, wide))
        its_words = " ".join(texts).split()
        others = wide.strays if in_wide else [w for w in telling if w.text not in its_words]
        otherwise = max((word.confidence for word in others), default=0)
        key_seconds = sum(word.seconds for word in tight.keys)
        found[answer] = {
            "at_all": 1,
            "among_many": log(len(answers)),
            "voiced": said.voice / said.seconds,
            "tight": in_tight,
            "tight_among": any(f" {text} " in f" {written} " for text in texts),
            "tight_sure": in_tight * _sureness(tight.confidence),
            "tight_long": in_tight * (len(tight.keys) > 1),
            "tight_fills": in_tight * min(key_seconds / said.voice, 1),
            "tight_crowded": in_tight * min(len(said.tight) - len(tight.keys), 3),
            "wide": in_wide,
            "wide_sure": in_wide * _sureness(wide.confidence),
            "wide_led": in_wide * bool(wide.lead_in),
            "spelled_alike": max(_likeness(sounded, text) for text in texts),
            "other_word": otherwise,
            "other_word_sure": _sureness(otherwise),
            "other_word_in_quiet": _sureness(otherwise) * quiet,
            "missed_in_quiet": (not in_wide) * quiet,
        }
    return found


def chances(evidence: Mapping[T, Signs], earlier: Mapping[T, float]) -> dict[T, float]:
    """Likeliest first. `earlier` has each answer's chances at the tries before this one."""
    odds = {
        answer: exp(sum(WEIGHTS[name] * value for name, value in its_signs.items()))
        * (1 + len(evidence) * earlier.get(answer, 0))
        for answer, its_signs in evidence.items()
    }
    total = 1 + sum(odds.values())
    return {answer: odds[answer] / total for answer in sorted(odds, key=lambda a: -odds[a])}


def _sureness(confidence: float) -> float:
    """From 0 to 1, stretched near certainty, where Vosk's confidences crowd."""
    return log(1 + _LEAST_DOUBT - min(confidence, 1)) / log(_LEAST_DOUBT)


def _likeness(sounded: SequenceMatcher[str], text: str) -> float:
    sounded.set_seq1(text)
    return sounded.ratio()
