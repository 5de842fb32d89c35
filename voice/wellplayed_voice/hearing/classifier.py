"""Tells what a sentence means, with logistic models that voice/training/intents learns.

One finds where the speaker starts afresh: after "just", in "don't pause, just roll". One says which
mention is wanted: the second, in "not the soup, the salad". The last gives each intent a chance.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from math import exp

from wellplayed_voice.hearing import features
from wellplayed_voice.hearing.features import Token
from wellplayed_voice.hearing.mentions import Kind, Lexicon, Mention

STEPS = 8
"""A weight is stored as a whole number of these to the unit."""
_RESTARTS = 0.25
"""The least chance of a fresh start at which the rest is worth reading alone."""
_LONGEST = 40
"""In words. Nobody asks for anything at such length."""


@dataclass(frozen=True)
class Sentence:
    words: Sequence[str]
    wanted: Mapping[Mention, float]
    """Each mention, with the chance that the speaker wants it."""
    focus: Mention | None
    """What it is most likely about."""
    intents: Mapping[str, float]
    tokens: Sequence[Token] = ()

    def mentions(self, *kinds: Kind) -> list[Mention]:
        return [each for each in self.wanted if each.kind in kinds]

    @property
    def speaker(self) -> int | None:
        """The seat whose name begins or ends it."""
        ends = (m for m in self.mentions("name") if m.start == 0 or m.end == len(self.words))
        return next((m.values[0] for m in ends if isinstance(m.values[0], int)), None)

    def text_of(self, mention: Mention) -> str:
        return " ".join(self.words[mention.start : mention.end])


@dataclass(frozen=True)
class Classifier:
    intents: list[str]
    weights: dict[str, list[int]]
    """By feature: an intent's number and its weight, then another's, and so on."""
    wanting: dict[str, int]
    restarting: dict[str, int]
    known: frozenset[str]
    """The words of the examples."""
    ordinary: frozenset[str]
    """Those of them that commands are made of."""
    sentences: list[str]
    """The examples, for the grammar."""
    first_names: list[str]
    digest: str = ""
    """Of the examples that it was trained on."""

    def readings(self, words: Sequence[str], lexicon: Lexicon) -> list[Sentence]:
        """One, or two if a word may or may not be a mention."""
        if len(words) > _LONGEST:
            return [Sentence(words, {}, None, {"talk": 1})]
        ways = dict.fromkeys(tuple(lexicon.find(words, each)) for each in (self.ordinary, None))
        return [self._read(words, mentions) for mentions in ways]

    def taken_back(self, sentence: Sentence) -> range:
        """The places of the words before a fresh start, but for a name in front."""
        words, tokens = sentence.words, sentence.tokens
        places = range(2, len(tokens))
        chances = {n: _chance(self.restarting, features.of_restart(tokens, n)) for n in places}
        place = max(chances, key=chances.__getitem__, default=0)
        if chances.get(place, 0) < _RESTARTS:
            return range(0)
        first, fresh = (len(words) - sum(t.length for t in tokens[n:]) for n in (0, place))
        return range(first, fresh)

    def wanted(self, tokens: Sequence[Token]) -> dict[Mention, float]:
        return {
            token.mention: _chance(self.wanting, features.of_mention(tokens, place))
            for place, token in enumerate(tokens)
            if token.mention
        }

    def _read(self, words: Sequence[str], mentions: Sequence[Mention]) -> Sentence:
        tokens = features.tokens_of(words, mentions, self.known)
        wanted = dict.fromkeys(mentions, 0.0) | self.wanted(tokens)
        focus = focus_of(wanted)
        intents = self._chances(features.of_sentence(tokens, focus))
        return Sentence(words, wanted, focus, intents, tokens)

    def _chances(self, found: Iterable[str]) -> dict[str, float]:
        scores = [0] * len(self.intents)
        for feature in found:
            row = self.weights.get(feature, [])
            for intent, weight in zip(row[::2], row[1::2], strict=True):
                scores[intent] += weight
        best = max(scores)
        odds = [exp((score - best) / STEPS) for score in scores]
        total = sum(odds)
        return {intent: each / total for intent, each in zip(self.intents, odds, strict=True)}


def _chance(weights: Mapping[str, int], found: Iterable[str]) -> float:
    return 1 / (1 + exp(-sum(weights.get(feature, 0) for feature in found) / STEPS))


def focus_of(wanted: Mapping[Mention, float]) -> Mention | None:
    choices = [each for each in wanted if each.kind not in ("name", "game", "setting")]
    return max(choices, key=wanted.__getitem__, default=None)


@cache
def classifier() -> Classifier:
    """A phone must first load the library `wellplayed_intents`."""
    data = json.loads(files("wellplayed_intents").joinpath("intents.json").read_bytes())
    return Classifier(**data | {name: frozenset(data[name]) for name in ("known", "ordinary")})
