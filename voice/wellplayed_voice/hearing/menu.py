"""A menu is what can be asked for just now, and what each intent comes to there."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

from wellplayed_engine import Command
from wellplayed_voice.hearing import replies, starting
from wellplayed_voice.hearing.classifier import Sentence, classifier
from wellplayed_voice.hearing.intents import INTENTS, SELECTING
from wellplayed_voice.hearing.mentions import Lexicon, Term
from wellplayed_voice.hearing.outcomes import AppCommand, Do, Meaning, Say, Verdict
from wellplayed_voice.hearing.starting import Catalogue, SeatChange, Start
from wellplayed_voice.hearing.vocabulary import EVERY_WORD, Vocabulary
from wellplayed_voice.hearing.words import WORDS, spelled

Mode = Literal["normal", "push", "name"]
"""Always listening; push-to-talk; or say a name first."""

_SEAT_CHANGES = ("add_player", "add_computer", "add_team", "remove_player", "remove_computer")


@dataclass(frozen=True)
class Button:
    label: str
    meaning: Meaning
    means: str = ""
    """The intent that asks for it. Otherwise its label does."""
    group: str = ""
    """The question that it answers, which may be said with it: "theme dark"."""


@dataclass(frozen=True, kw_only=True)
class Menu:
    vocabulary: Vocabulary = EVERY_WORD
    mode: Mode = "normal"
    suggestions: Sequence[str] = ("go back", "go home", "help")
    """A few things worth saying now, the likeliest first."""
    buttons: Sequence[Button] = ()
    catalogue: Catalogue | None = None
    """There is one wherever a game can be started."""
    editing: str = ""
    """The game whose set-up is showing."""
    asks_name: bool = False
    """So a name by itself is the answer."""
    dictation: Collection[str] = ()
    """Words that the screen takes down one by one."""
    due: bool = False
    """The game is waiting for somebody here to answer."""
    expects: bool = True
    """What is said just after the app has spoken is probably meant for it."""
    onward: Command | None = None
    """What is done if nobody speaks, once the narrator has finished."""
    round: object = None
    """Changes when the question does, but not when an answer to it is taken back."""

    @property
    def examples(self) -> list[str]:
        """The suggestions as they are written, with the name in front that the mode may need."""
        start = f"{self._address.title()}, " if self.mode == "name" else ""
        return [start + re.sub(r"^i\b", "I", text) for text in self.suggestions]

    @property
    def hint(self) -> str:
        """For the microphone line: Say “roll”."""
        start = "Hold and say" if self.mode == "push" else "Say"
        return f"{start} " + " or ".join(f"“{example}”" for example in self.examples[:2])

    @cached_property
    def lexicon(self) -> Lexicon:
        return _lexicon(tuple(self._terms()), self.catalogue)

    @cached_property
    def answers(self) -> Sequence[str]:
        """The usual words for what the screen is waiting for, which the grammar favours."""
        return [*self.dictation] or [" ".join(spelled(text)) for text in self.suggestions]

    def resolve(self, intent: str, sentence: Sentence, seat: int | None) -> list[Verdict]:
        """What a sentence comes to, if it has this intent. Several things are rivals."""
        if INTENTS[intent].anywhere:
            value = starting.game_in(sentence)[0] if intent == "best" else None
            return [Do(AppCommand(intent, value or None), intent.replace("_", " "))]
        if intent in SELECTING and sentence.focus and sentence.focus.kind == "button":
            pressed = (self.press(button, seat) for button in sentence.focus.values)
            return [*dict.fromkeys(filter(None, pressed))]
        game = starting.game_in(sentence)[0]
        if intent == "rules" or (intent in ("about", "wonder") and game):
            return [Do(AppCommand("rules", game or self._game), "the rules")]
        if intent == "wonder":
            return [Do(AppCommand("help"), "help")]
        if intent == "name" or (
            self.asks_name and intent == "hesitate" and sentence.mentions("name")
        ):
            name = _name_in(sentence)
            known = name and name.lower() in self.vocabulary
            return [Do(AppCommand("name", name), name) if known else Say(replies.UNKNOWN_NAME)]
        if self.catalogue and (verdicts := self._before_a_game(intent, sentence, self.catalogue)):
            return verdicts
        for means in INTENTS[intent].presses:
            if button := next((each for each in self.buttons if each.means == means), None):
                return [Do(button.meaning, button.label)]
        if intent in ("play", "play_again") and self.catalogue and not self._game:
            return [Do(AppCommand("games"), "which game")]
        return [Say(reason)] if (reason := INTENTS[intent].impossible) else []

    def dictated(self, words: Sequence[str]) -> Do | None:
        """What a run of words comes to, on a screen that takes them down one by one."""
        taken = [word for word in words if word in self.dictation]
        text = " ".join(taken)
        return Do(AppCommand("dictated", text), text) if 2 * len(taken) > len(words) else None

    def press(self, button: Button, seat: int | None) -> Verdict | None:
        return Do(button.meaning, button.label)

    def judge(self, do: Do) -> Do | Say | None:
        """What it comes to now, since the game may have moved on after it was asked about."""
        return do

    def offer(self, unless: Callable[[Meaning], bool] = lambda _: False) -> Do | None:
        """What the app would do for a player whom it cannot hear."""
        return None

    def retraction(self, meaning: Meaning) -> Command | None:
        """What takes that answer back, if anything still does."""
        return None

    def is_answer(self, meaning: Meaning) -> bool:
        """Whether it is one of the things that the game is waiting for."""
        return False

    def is_final(self, meaning: Meaning) -> bool:
        """Whether a wrong guess at it would soon be past mending."""
        return True

    @property
    def _address(self) -> str:
        return WORDS.wake

    @property
    def _game(self) -> str:
        return self.editing

    def _terms(self) -> Iterator[Term]:
        for button in self.buttons:
            label = self._sayable(button.label)
            group = self._sayable(button.group)
            ways = (label, f"{group} {label}", f"{label} {group}") if group else (label,)
            yield from (Term(way, "button", button) for way in ways if not button.means)

    def _sayable(self, label: str) -> str:
        return " ".join(spelled(label))

    def _before_a_game(
        self, intent: str, sentence: Sentence, catalogue: Catalogue
    ) -> list[Verdict]:
        particulars = sentence.mentions("game", "setting")
        numbered = self.editing and sentence.mentions("number")
        if intent in ("play", "start", "play_again", "set_up", "change", *SELECTING):
            if not (particulars or numbered):
                return []
            changing = self.editing and intent not in ("play", "start")
            kind = "set_up" if changing or intent == "set_up" else "play"
            return starting.starting(kind, sentence, catalogue, self.editing)
        if intent == "refuse" and self.editing and sentence.mentions("setting"):
            return starting.starting("set_up", sentence, catalogue, self.editing)
        if intent == "auto" and not self.editing:
            return [Do(AppCommand("play", Start("")), "any game")]
        if intent in _SEAT_CHANGES and self.editing:
            verb, kind = intent.split("_")
            name = "".join(starting.names_in(sentence)[:1])
            change = SeatChange(self.editing, verb == "add", kind, name)
            return [Do(AppCommand("seats", change), f"{verb} {name or f'a {kind}'}")]
        if intent == "minor" or (intent == "adult" and starting.is_under_age(sentence)):
            return [Say(replies.TOO_YOUNG)]
        if intent in ("options", "hint"):
            return [Do(AppCommand("help" if self.editing else "games"), "help")]
        if intent in ("status", "lead", "total") and not self._game:
            return [Do(AppCommand("last_result"), "the last result")]
        return []


@lru_cache(maxsize=4)
def _lexicon(own: tuple[Term, ...], catalogue: Catalogue | None) -> Lexicon:
    """Where two terms have the same words, the earlier is meant."""
    buttons = [term for term in own if term.kind == "button"]
    others = [term for term in own if term.kind != "button"]
    return Lexicon((*others, *(catalogue.terms if catalogue else starting.game_terms()), *buttons))


def _name_in(sentence: Sentence) -> str:
    """A known first name, or else the last word that no command has."""
    known = [sentence.text_of(each) for each in sentence.mentions("name") if each.values != (None,)]
    unusual = [word for word in sentence.words if word not in classifier().ordinary]
    introduced = sentence.words[-1:] if {"is", "me"} & set(sentence.words[-2:-1]) else ()
    return "".join(
        (known or [word for word in unusual if word.isalpha()] or introduced)[-1:]
    ).title()
