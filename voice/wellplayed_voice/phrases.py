"""Reads the phrases, which are data, and spells any text as the speech model would."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from importlib.resources import files

Value = int | str | None


@dataclass(frozen=True)
class Wording:
    """How one command is said. phrases.toml explains the fields."""

    say: list[str]
    values: dict[str, list[str]] = field(default_factory=dict)
    lead_ins: list[str] = field(default_factory=list)
    explain: bool = False
    reply: bool = False

    def phrases(self, value: Value, words: Iterable[str] = ()) -> Iterator[str]:
        """The phrases for one value, given the words for it that only the position knows."""
        words = self.values.get(str(value)) or list(words)
        for template in self.say:
            if value is not None and "{}" in template:
                yield from map(template.format, words)
            elif value is None and "{}" not in template:
                yield template


@dataclass(frozen=True)
class Words:
    numbers: list[str]
    ordinals: list[str]
    option: list[str]
    courts: dict[str, int]
    filler: list[str]
    wake: str
    call_signs: list[str]
    risky_names: list[str]
    heard_for: dict[str, str]
    sounds_like: dict[str, str]


def _read(name: str) -> str:
    return files("wellplayed_voice").joinpath(name).read_text("utf-8")


WORDINGS: Mapping[str, Mapping[str, Wording]] = {
    group: {name: Wording(**fields) for name, fields in commands.items()}
    for group, commands in tomllib.loads(_read("phrases.toml")).items()
}
WORDS = Words(**tomllib.loads(_read("words.toml")))
DECOYS = re.findall(r"(\w[\w' ]*),", re.sub("#.*", "", _read("decoys.txt")))


def spelled(text: str) -> list[str]:
    """The words of a name or an option, as the model would have them.

    >>> spelled("Zoë’s 2 push-ups & jog!")
    ["zoe's", 'two', 'push', 'ups', 'and', 'jog']
    """
    letters = unicodedata.normalize("NFKD", text.casefold().replace("’", "'").replace("&", " and "))
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    digits = {str(number): word for number, word in enumerate(WORDS.numbers)}
    return [digits.get(word, word) for word in re.findall(r"\w+(?:'\w+)*", plain)]


def rank_words(number: int) -> list[str]:
    """A playing card's number, by its own name first: ["queen", "twelve"]."""
    return [*(name for name, rank in WORDS.courts.items() if rank == number), WORDS.numbers[number]]
