"""Finds what a sentence mentions: a number, a card, an option, a name, a game, a setting.

Each mention becomes a blank before the sentence is classified, so that "not the OPTION" is learnt
once for every card of every pack.
"""

from collections import defaultdict
from collections.abc import Container, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from wellplayed_voice.hearing.words import WORDS, stem
from wellplayed_voice.numbers import spoken_number

Kind = Literal[
    "number", "ordinal", "letter", "card", "colour", "thing", "button", "name", "game", "setting"
]
_BEFORE_A_NUMBER = {"option", "number", *WORDS.colours}


@dataclass(frozen=True)
class Term:
    """Words that stand for something. A thing, such as a food, goes by any part of its words."""

    text: str
    kind: Kind
    value: Hashable


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    kind: Kind
    values: tuple[Any, ...]
    """All that its words could stand for."""


class Lexicon:
    """All that can be mentioned on one screen."""

    def __init__(self, terms: Iterable[Term] = ()) -> None:
        self.terms = tuple(terms)
        self._things = [
            (term, _forms(term.text.split())) for term in self.terms if term.kind == "thing"
        ]
        self._phrases = _by_first_word(term for term in self.terms if term.kind != "thing")

    def find(self, words: Sequence[str], ordinary: Container[str] | None = None) -> list[Mention]:
        """From left to right, the longest at each place.

        With `ordinary`, it passes over buttons, and over things that only such words would name:
        "keep going" need not be the habit "Keep friends close".
        """
        if words and (len(words) == 1 or words[-2] in _BEFORE_A_NUMBER):
            words = [*words[:-1], WORDS.homophones.get(words[-1], words[-1])]
        found, start = [], 0
        while start < len(words):
            matches = [*self._matches(words, start, ordinary)]
            if not matches:
                start += 1
                continue
            (length, fit), first = max(matches, key=lambda match: match[0])
            equals = (term for rank, term in matches if rank == (length, fit))
            values = dict.fromkeys(term.value for term in equals if term.kind == first.kind)
            found.append(Mention(start, start + length, first.kind, tuple(values)))
            start += length
        return found

    def _matches(
        self, words: Sequence[str], start: int, ordinary: Container[str] | None
    ) -> Iterator[tuple[tuple[int, int], Term]]:
        """Each term that begins here, with how many words it takes and how well they fit."""
        for phrases in (self._phrases, _on_every_screen()):
            for own, term in phrases.get(words[start], ()):
                passed_over = ordinary is not None and term.kind == "button"
                if tuple(words[start : start + len(own)]) == own and not passed_over:
                    yield (len(own), 2), term
        for term, forms in self._things:
            own, run = tuple(term.text.split()), _run(words[start:], forms)
            if tuple(words[start : start + len(own)]) == own:
                yield (len(own), 3), term
            elif run and not (ordinary and all(word in ordinary for word in run)):
                yield (len(run), int(set(run) <= set(own))), term


def length_in(words: Sequence[str]) -> int | None:
    """The seconds of the first length of time in these words. A bare number is in seconds.

    >>> [length_in(text.split()) for text in ("two more minutes", "half a minute", "add thirty")]
    [120, 30, 30]
    """
    numbers = [each for each in Lexicon().find(words) if each.kind == "number"]
    for number in numbers:
        for unit, seconds in (("second", 1), ("sec", 1), ("minute", 60), ("hour", 3600)):
            if {unit, f"{unit}s"} & set(words[number.end : number.end + 2]):
                return int(number.values[0]) * seconds
    text = f" {' '.join(words)} "
    named = (seconds for phrase, seconds in WORDS.lengths.items() if f" {phrase} " in text)
    return next(named, None) or next((n.values[0] for n in numbers if n.values[0] > 4), None)


def _forms(words: Sequence[str]) -> set[str]:
    telling = [word for word in words if word not in WORDS.small]
    own = {stem(form) for word in telling for form in (word, *WORDS.synonyms.get(word, ()))}
    return own | {end for end in map(stem, WORDS.endings) if any(f.endswith(end) for f in own)}


def _run(words: Sequence[str], forms: Container[str]) -> Sequence[str]:
    """The words at the start that belong to one thing, in any order."""
    length = 0
    for count, word in enumerate(words, 1):
        if word not in WORDS.small and stem(word) in forms:
            length = count
        elif not length or word not in WORDS.small or word in ("no", "not", "or"):
            break
    return words[:length]


def _by_first_word(terms: Iterable[Term]) -> dict[str, list[tuple[tuple[str, ...], Term]]]:
    index = defaultdict(list)
    for term in terms:
        if words := tuple(term.text.split()):
            index[words[0]].append((words, term))
    return dict(index)


@cache
def _on_every_screen() -> dict[str, list[tuple[tuple[str, ...], Term]]]:
    numbers = {spoken_number(number): number for number in range(200)} | WORDS.courts
    terms = [Term(text, "number", number) for text, number in numbers.items()]
    terms += [Term(text, "letter", place) for text, place in WORDS.letters.items()]
    for text, place in WORDS.ordinals.items():
        terms += (Term(way, "ordinal", place) for way in (text, f"{text} one"))
    for word, colour in WORDS.colours.items():
        terms += (Term(way, "colour", colour) for way in (word, f"the {word} one"))
        for rank, number in ((rank, n) for rank, n in numbers.items() if n < 21):
            ways = (f"{word} {rank}", f"{word} number {rank}", f"{rank} {word}")
            ways += (f"{rank} of {word}", f"{rank} in {word}")  # type: ignore[assignment]
            terms += (Term(way, "card", f"{colour} {number}") for way in ways)
    return _by_first_word([*terms, Term(WORDS.wake, "name", None)])
