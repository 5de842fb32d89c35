"""What Vosk is told to expect: the examples, with their blanks filled from the screen.

Vosk counts the words and pairs of words in a grammar, and then lets any word follow any other. So
an entry that is listed again becomes likelier, and a word in no entry cannot be heard at all.
"""

import json
import re
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from importlib.resources import files
from itertools import cycle

from wellplayed_voice.hearing.classifier import classifier
from wellplayed_voice.hearing.mentions import Lexicon
from wellplayed_voice.hearing.vocabulary import Vocabulary
from wellplayed_voice.hearing.words import WORDS

# How many times an entry is listed, against once for each example and each decoy.
_SHORT_EXAMPLE, _TERM, _ASIDE = 2, 8, 60
_ALL_ANSWERS, _ONE_ANSWER, _REPLY = 24_000, 2000, 3000
_CORRECTED, _LED_IN = 3, 10
"""One answer in so many is also listed after a "no"; and after words such as "I'll take"."""
_SHORT, _MANY_TERMS = 2, 150
_REPLIES = ("yes", "no")
_USUAL, _USUAL_WHEN_IDLE = 60, 300
"""With no answer to wait for, the usual commands are all that there is to favour."""


@lru_cache(maxsize=2)
def grammar(
    lexicon: Lexicon, answers: tuple[str, ...], vocabulary: Vocabulary, *, replying: bool
) -> str:
    """A JSON list. `replying` says that the app has asked or guessed, and may get a yes or a no."""
    terms = _by_kind(lexicon, vocabulary)
    awaited = [text for each in answers if (text := _sayable(each, vocabulary))]
    listed = [*_fixed(), *_filled(terms)]
    # As one entry, the sentences keep their pairs of words, but "how" or "the" alone is unlikely.
    sentences = " ".join(text for text in listed if text.count(" ") >= _SHORT)
    entries = [sentences, *(text for text in listed if text.count(" ") < _SHORT)]
    for texts in terms.values():
        entries += texts * (_TERM if len(texts) < _MANY_TERMS else 1)
    entries += [word for word in WORDS.asides if word in vocabulary] * _ASIDE
    # The fewer words an answer has, the more help it needs in noise.
    shares = {text: len(text.split()) ** -2.0 for text in awaited}
    weight = min(_ALL_ANSWERS / max(sum(shares.values()), 1), _ONE_ANSWER)
    favoured = [text for text, share in shares.items() for _ in range(round(weight * share))]
    entries += [*favoured, *WORDS.usual * (_USUAL if favoured else _USUAL_WHEN_IDLE)]
    entries += map(" ".join, zip(cycle(WORDS.lead_ins), favoured[::_LED_IN]))
    if replying:
        entries += [*_REPLIES * _REPLY, *(f"no {text}" for text in favoured[::_CORRECTED])]
    return json.dumps(entries, separators=(",", ":"))


def decoys() -> list[str]:
    return re.sub("#.*", "", files(__package__).joinpath("decoys.txt").read_text("utf-8")).split()


@cache
def _fixed() -> list[str]:
    plain = [text for text in classifier().sentences if "{" not in text]
    short = [text for text in plain if text.count(" ") < _SHORT]
    return [*plain, *short * _SHORT_EXAMPLE, *[WORDS.wake] * _TERM, *decoys(), "[unk]"]


def _filled(terms: Mapping[str, list[str]]) -> Iterator[str]:
    """A blank takes each term of its kind in turn. With none, its sentence is left out."""
    fillers = {kind: cycle(texts) for kind, texts in terms.items()}
    for pieces in _with_blanks():
        if all(kind in fillers for kind in pieces[1::2]):
            yield "".join(next(fillers[p]) if n % 2 else p for n, p in enumerate(pieces))


@cache
def _with_blanks() -> list[list[str]]:
    return [re.split(r"{(\w+)}", text) for text in classifier().sentences if "{" in text]


@lru_cache(maxsize=2)
def _by_kind(lexicon: Lexicon, vocabulary: Vocabulary) -> dict[str, list[str]]:
    """A thing goes by its whole name, and by each word of it."""
    texts: dict[str, dict[str, None]] = {}
    for term in lexicon.terms:
        parts = term.text.split() if term.kind == "thing" else ()
        others = (other for word in parts for other in WORDS.synonyms.get(word, ()))
        for way in (term.text, *(word for word in parts if word not in WORDS.small), *others):
            if text := _sayable(way, vocabulary):
                texts.setdefault(term.kind, {})[text] = None
    return {kind: [*ways] for kind, ways in texts.items()}


@lru_cache(maxsize=4096)
def _sayable(text: str, vocabulary: Vocabulary) -> str:
    return " ".join(word for word in text.split() if word in vocabulary)
