"""Reads the example sentences, and fills their blanks as a screen would."""

import hashlib
import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random

import wellplayed_voice
from wellplayed_pwa.games import GAMES
from wellplayed_pwa.screens.setup.spoken import catalogue_of
from wellplayed_voice.hearing.mentions import Lexicon, Term
from wellplayed_voice.hearing.starting import game_terms, setting_terms
from wellplayed_voice.hearing.words import WORDS, words_of

PACKAGE = Path(wellplayed_voice.__file__).parent
FILLERS = tomllib.loads(Path(__file__).with_name("blanks.toml").read_text("utf-8"))
_CHOICE, _BLANK = re.compile(r"\(([^()]*)\)"), re.compile(r"{(\w+)}")
_LIVE = {"food": "thing", "habit": "thing", "button": "button", "name": "name", "game": "game"}
_LIVE |= {"setting": "setting"}
"""By blank: the kind of term that fills it, which only a screen knows."""


@dataclass(frozen=True)
class Example:
    intent: str
    pattern: str


@dataclass(frozen=True)
class Filled:
    words: list[str]
    marked: frozenset[int]
    """The places of the words that fill a wanted blank."""
    unwanted: frozenset[int]
    lexicon: Lexicon


def files() -> list[Path]:
    return sorted((*PACKAGE.glob("hearing/examples/*.txt"), *PACKAGE.glob("games/*/examples.txt")))


def digest() -> str:
    return hashlib.sha256(repr([*read()]).encode()).hexdigest()[:12]


def read() -> Iterator[Example]:
    for path in files():
        intent = ""
        for line in map(str.strip, path.read_text("utf-8").splitlines()):
            if re.fullmatch(r"\[\w+\]", line):
                intent = line.strip("[]")
            elif line and not line.startswith("#"):
                yield Example(intent, line)


class Filler:
    def __init__(self, examples: Sequence[Example], random: Random) -> None:
        self._random = random
        doable = (each.pattern for each in examples if each.intent in FILLERS["commands"])
        ways = (way for pattern in doable for way in _each_choice(pattern))
        self._commands = [way for way in ways if way.split()[0] in FILLERS["verbs"]]

    def filled(self, example: Example, *, padded: bool = True) -> Filled:
        random, pattern = self._random, example.pattern
        if example.intent in ("refuse", "about") and random.random() < 0.3:
            # Whatever can be said of an option can be said of a game or a command.
            pattern = pattern.replace("{pick}", "{deed}")
        if padded and random.random() < 0.2:
            pattern = f"{random.choice(FILLERS['openers'])} {pattern}"
        if padded and random.random() < 0.12:
            pattern = f"{pattern} {random.choice(FILLERS['closers'])}"
        text = self._fill(pattern, live=True)
        words: list[str] = []
        places: dict[str, set[int]] = {"[": set(), "<": set(), "": set()}
        inside = ""
        for word in re.findall(r"[\[\]<>]|[^\s\[\]<>]+", text):
            if word in "[]<>":
                inside = word if word in places else ""
            elif word not in WORDS.asides:
                places[inside].add(len(words))
                words.append(word)
        starting = re.search("(setting|deed)}", pattern) or random.random() < 0.35
        lexicon = _lexicon(starting=bool(starting))
        return Filled(words, frozenset(places["["]), frozenset(places["<"]), lexicon)

    def for_the_grammar(self, example: Example) -> Iterator[str]:
        """With each choice taken once, and a blank left for each kind of term."""
        for way in _each_choice(example.pattern):
            yield " ".join(re.sub(r"[\[\]<>]", "", self._fill(way, live=False)).split())

    def _fill(self, pattern: str, *, live: bool) -> str:
        def blank(found: re.Match[str]) -> str:
            name = found[1]
            if name.startswith("not_") or name == "do":
                inner = self._command() if name == "do" else f"{{{name.removeprefix('not_')}}}"
                return self._fill(inner, live=live).replace("[", "<").replace("]", ">")
            if name not in _LIVE:
                return self._fill(self._random.choice(FILLERS["blanks"][name]), live=live)
            return f"[{self._random.choice(_terms()[name])}]" if live else f"{{{_LIVE[name]}}}"

        chosen = _CHOICE.sub(lambda found: self._random.choice(found[1].split("|")), pattern)
        return _BLANK.sub(blank, chosen)

    def _command(self) -> str:
        return self._random.choice(self._commands)


def _each_choice(pattern: str) -> Iterator[str]:
    widest = max((choice.count("|") + 1 for choice in _CHOICE.findall(pattern)), default=1)
    for turn in range(widest):
        pieces = _CHOICE.split(pattern)
        pieces[1::2] = [(choice.split("|") * widest)[turn] for choice in pieces[1::2]]
        if text := " ".join("".join(pieces).split()):
            yield text


@cache
def _setting_terms() -> list[Term]:
    return [*setting_terms(catalogue_of(GAMES.values()).settings)]


@cache
def _terms() -> dict[str, list[str]]:
    spoken = [way for game in GAMES for ways in words_of(game).settings.values() for way in ways]
    usual = ["ten minute", "twenty minutes", "fifteen minute", "five minutes", "seated", "easy"]
    usual += ["ninety minute", "two minute", "two hour", "three minutes", "seven minute"]
    usual += ["hard", "treadmill", "no jumping", "two players", "against the computer", "on my own"]
    games = [term.text for term in game_terms()]
    games += [f"{article} {game}" for game in games for article in ("a", "the")][::2]
    games += ["healthy years", "a workout", "workout", "six cards", "the quiz"] * 10
    plain = {name: FILLERS[f"{name}s"] for name in ("food", "habit", "button", "name")}
    return plain | {"game": games, "setting": [*spoken, *usual * 8]}


@cache
def _lexicon(*, starting: bool) -> Lexicon:
    terms = [
        Term(text, kind, text)  # type: ignore[arg-type]
        for blank, kind in _LIVE.items()
        for text in FILLERS.get(f"{blank}s", ())
    ]
    return Lexicon((*terms, *game_terms(), *(_setting_terms() if starting else ())))
