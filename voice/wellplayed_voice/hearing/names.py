"""What to call each seat and each option, given the words that the model knows."""

import re
from collections.abc import Container, Sequence
from functools import cache
from typing import Protocol

from wellplayed_engine.packs import Pack
from wellplayed_voice.hearing.words import WORDS, spelled
from wellplayed_voice.numbers import NUMBERS

# Rough spelling rules, enough to tell that Jon is John and that Dunn is "done".
_SOUNDS = (
    ("ph", "f"),
    ("c(?=[ei])|z", "s"),
    ("[cq]", "k"),
    ("(?<=.)h|(?<=..)e$", ""),
    ("(?<=.)y|[eiou]", "a"),
    (r"(.)\1+", r"\1"),
)


class Sayable(Protocol):
    """An option, on a pack's card or on the table."""

    @property
    def text(self) -> str: ...

    @property
    def say(self) -> Sequence[str]: ...


def spoken_names(names: Sequence[str], vocabulary: Container[str]) -> tuple[str, ...]:
    """What to say for each seat: its name or first name where that will do, else a call sign.

    >>> spoken_names(["Zoë", "Jack", "Chidi", "Zoe B"], {"zoe", "jack"})
    ('zoe', 'falcon', 'tiger', 'dolphin')
    """
    chosen: list[str] = []
    for name in names:
        words = spelled(name)
        # A seat that is really called Tiger keeps the word, wherever it sits.
        taken = {_sound(word) for word in chosen}
        reserved = taken | {_sound(" ".join(spelled(other))) for other in names}
        own = (
            " ".join(part)
            for part in (words, words[:1])
            if part
            and all(word in vocabulary for word in part)
            and part[0] not in WORDS.risky_names
            and _sound(part[0]) not in _command_sounds()
            and _sound(" ".join(part)) not in taken
        )
        signs = (sign for sign in WORDS.call_signs if _sound(sign) not in reserved)
        chosen.append(next(own, None) or next(signs))
    return tuple(chosen)


def call_signs(names: Sequence[str], vocabulary: Container[str]) -> dict[int, str]:
    """The seats that cannot go by their own name, each with the word to say instead."""
    spoken = spoken_names(names, vocabulary)
    return {
        seat: said.capitalize()
        for seat, (name, said) in enumerate(zip(names, spoken, strict=True))
        if said.split()[0] not in spelled(name)
    }


def ways_to_name(option: Sayable) -> list[str]:
    """Its text and its `say` words."""
    return [" ".join(spelled(text)) for text in (option.text, *option.say) if text]


def unsayable_options(pack: Pack, vocabulary: Container[str]) -> list[str]:
    """The options that only their number can pick, as the model lacks their words."""
    return [
        option.text
        for card in pack.cards
        for option in card.options
        if not any(word in vocabulary for word in _telling_words(option))
    ]


def _telling_words(option: Sayable) -> set[str]:
    return {word for way in ways_to_name(option) for word in way.split()} - {*WORDS.small}


@cache
def _command_sounds() -> frozenset[str]:
    return frozenset(map(_sound, (*WORDS.command_words, *NUMBERS[1:])))


def _sound(words: str) -> str:
    for pattern, replacement in _SOUNDS:
        words = re.sub(pattern, replacement, words)
    return words
