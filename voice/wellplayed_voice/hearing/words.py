"""Spells any text as the speech model would, and reads the lists of words."""

import re
import tomllib
import unicodedata
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any

from wellplayed_voice.numbers import NUMBERS, spoken_number


@dataclass(frozen=True)
class Words:
    """words.toml explains each list."""

    ordinals: dict[str, int]
    letters: dict[str, int]
    courts: dict[str, int]
    colours: dict[str, str]
    lengths: dict[str, int]
    spellings: dict[str, str]
    homophones: dict[str, str]
    synonyms: dict[str, list[str]]
    endings: list[str]
    usual: list[str]
    lead_ins: list[str]
    asides: list[str]
    small: list[str]
    claims: list[str]
    hushes: list[str]
    alone: list[str]
    against_the_computer: list[str]
    command_words: list[str]
    wake: str
    call_signs: list[str]
    risky_names: list[str]


@dataclass(frozen=True)
class GameWords:
    """What a game's own words.toml holds."""

    called: list[str]
    rules: list[str]
    """In three sentences."""
    settings: dict[str, list[str]] = field(default_factory=dict)
    """By "field=value": ways to ask for it, besides the words on its button."""
    lacks: list[str] = field(default_factory=list)
    """What people ask for, and no setting gives."""
    pages: dict[str, list[str]] = field(default_factory=dict)
    """By path: what another way into the game is called."""


def spelled(text: str) -> list[str]:
    """The words of any text, as the model would have them.

    >>> spelled("Zoë’s 25 push-ups & 30s jog!")
    ["zoe's", 'twenty', 'five', 'push', 'ups', 'and', 'thirty', 'seconds', 'jog']
    """
    letters = unicodedata.normalize("NFKD", text.casefold().replace("’", "'").replace("&", " and "))
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    plain = re.sub(r"(?<=\d) ?s\b", " seconds", plain)
    plain = re.sub(
        r"\b(\d{1,3})(?!\d|st|nd|rd|th)", lambda n: f"{spoken_number(int(n[1]))} ", plain
    )
    plain = re.sub(rf"\b({'|'.join(NUMBERS[2:])}) ?'s\b", r"\1 is", plain)  # "Ten's my pick."
    words = re.findall(r"\w+(?:'\w+)*", plain)
    return " ".join(WORDS.spellings.get(word, word) for word in words).split()


def stem(word: str) -> str:
    """Enough to tell that two words are forms of one.

    >>> [stem(word) for word in ("smoke", "smoking", "sitting", "berries", "berry")]
    ['smok', 'smok', 'sit', 'berr', 'berr']
    """
    bare = re.sub(r"(?<=...)('s|ing|ies|ied|es|ed|(?<!s)s|e|y)$", "", word)
    return re.sub(r"([gmnpt])\1$", r"\1", bare)


@cache
def words_of(game: str) -> GameWords:
    return GameWords(**_toml(f"games/{game}"))


def _toml(folder: str) -> dict[str, Any]:
    return tomllib.loads(
        files("wellplayed_voice").joinpath(folder, "words.toml").read_text("utf-8")
    )


WORDS = Words(**_toml("hearing"))
