"""A menu is what can be said just now. This file has those of the screens outside a game."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from wellplayed_voice import tuning
from wellplayed_voice.outcomes import Action, Do, Explain, Meaning
from wellplayed_voice.phrases import DECOYS, WORDINGS, WORDS, Wording

Mode = Literal["normal", "push", "name"]
"""Always listening; push-to-talk; or say a name first."""

Kind = Literal["led", "reply", "plain", "bare"]
"""How easily table talk could hold a phrase: hardly with a lead-in, and easily if it is bare."""

ANSWERS = {
    phrase: answer for answer, wording in WORDINGS["answer"].items() for phrase in wording.say
}


@dataclass(frozen=True)
class Phrase:
    text: str
    kind: Kind
    meanings: tuple[Meaning, ...] = ()
    """Commands here have no seat yet. With no meanings, it is listened for only to be ignored."""
    lead_in: str = ""

    @property
    def weight(self) -> int:
        if " " not in self.text or not self.meanings:
            return tuning.ONE_WORD_WEIGHT
        return tuning.LONGER_WEIGHTS.get(self.meanings[0].type, tuning.OTHER_WEIGHT)


@dataclass(frozen=True)
class Phrasebook:
    phrases: Mapping[str, Phrase]
    mode: Mode
    names: Mapping[str, int | None] = field(default_factory=dict)
    """The seat that each name in front picks."""

    @classmethod
    def of(cls, phrases: Iterable[Phrase], mode: Mode, names: Iterable[str] = ()) -> "Phrasebook":
        merged = {text: Phrase(text, "reply") for text in ANSWERS}
        for phrase in phrases:
            earlier = merged[phrase.text].meanings if phrase.text in merged else ()
            meanings = tuple(dict.fromkeys(earlier + phrase.meanings))
            merged[phrase.text] = replace(phrase, meanings=meanings)
        seats: dict[str, int | None] = {name: seat for seat, name in enumerate(names)}
        return cls(merged, mode, seats | ({WORDS.wake: None} if mode == "name" else {}))

    @cached_property
    def grammar(self) -> str:
        """For Vosk, which hears entries in any order, each likelier the more often it is listed."""
        weights = dict.fromkeys(DECOYS, 1) | dict.fromkeys(self.names, tuning.NAME_WEIGHT)
        for phrase in self.phrases.values():
            if phrase.lead_in:
                weights[phrase.lead_in] = tuning.LEAD_IN_WEIGHT
            else:
                weights[phrase.text] = phrase.weight
        return json.dumps(list(Counter(weights).elements()), separators=(",", ":"))


def _as_it_stands(meaning: Meaning, _seat: int | None) -> Do:
    return Do(meaning, label_of(meaning))


@dataclass(frozen=True)
class Menu:
    book: Phrasebook
    examples: tuple[str, ...]
    """A few things worth saying now, the likeliest first."""
    judge: Callable[[Meaning, int | None], Do | Explain | None] = _as_it_stands
    """What a meaning comes to, with the seat that was named. None if it is not for this device."""

    @property
    def hint(self) -> str:
        """For the microphone line: Say “roll”."""
        start = "Hold and say" if self.book.mode == "push" else "Say"
        return f"{start} " + " or ".join(f"“{example}”" for example in self.examples[:2])


def home_menu(mode: Mode = "normal", *, can_resume: bool = False) -> Menu:
    phrases = [*actions("home", without=() if can_resume else ("resume_game",)), *actions("app")]
    examples = ("play Healthy Years", "play Caloric Consequences")
    examples_now = ("resume", *examples) if can_resume else examples
    return Menu(Phrasebook.of(phrases, mode), addressed(examples_now, mode))


def setup_menu(game: str, mode: Mode = "normal") -> Menu:
    phrases = [*actions("setup"), *actions(f"setup_{game}"), *actions("away"), *actions("app")]
    settings = [ways[0] for ways in WORDINGS[f"setup_{game}"]["change"].values.values()]
    examples = ("start the game", "add a player", "remove a computer", *settings[:3])
    return Menu(Phrasebook.of(phrases, mode), addressed(examples, mode), _as_said(phrases))


def check_menu(mode: Mode = "normal") -> Menu:
    """For the microphone check: phrases of both games, which do nothing but show."""
    phrases = [*actions("check"), *actions("away"), *actions("app")]
    examples = addressed(("black four", "option two", "got it"), mode)
    return Menu(Phrasebook.of(phrases, mode), examples, _as_said(phrases))


def _as_said(phrases: list[Phrase]) -> Callable[[Meaning, int | None], Do]:
    """A judge that allows everything, and labels it with the first way of saying it."""
    labels = {phrase.meanings[0]: phrase.text for phrase in reversed(phrases)}
    return lambda meaning, _seat: Do(meaning, labels[meaning])


def app_menu(mode: Mode = "normal") -> Menu:
    """For a screen with no commands of its own."""
    phrases = [*actions("away"), *actions("app")]
    return Menu(Phrasebook.of(phrases, mode), addressed(("go home", "stop listening"), mode))


def actions(group: str, without: tuple[str, ...] = ()) -> Iterator[Phrase]:
    for name, wording in WORDINGS[group].items():
        if name not in without:
            for value in wording.values or [None]:
                for text in wording.phrases(value):
                    yield Phrase(text, kind_of(text, wording), (Action(name, value),))


def kind_of(text: str, wording: Wording) -> Kind:
    if wording.reply:
        return "reply"
    return "plain" if " " in text else "bare"


def label_of(action: Meaning) -> str:
    """The first way of saying one of the app's own actions."""
    wordings = {**WORDINGS["app"], **WORDINGS["home"], **WORDINGS["results"], **WORDINGS["away"]}
    return next(wordings[action.type].phrases(action.value))


def addressed(examples: Iterable[str], mode: Mode, name: str = WORDS.wake) -> tuple[str, ...]:
    """Examples as they are written, with the name in front that the mode may need."""
    start = f"{name.title()}, " if mode == "name" else ""
    return tuple(start + re.sub(r"^i\b", "I", text) for text in examples)
