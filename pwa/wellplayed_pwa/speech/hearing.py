"""Keeps the listener on the grammar of the screen that is showing."""

import zlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from math import inf

from wellplayed_engine import Command
from wellplayed_pwa.core import RequestContext
from wellplayed_pwa.core.actions import Action
from wellplayed_pwa.storage.preferences import Preferences
from wellplayed_voice.hearing.listener import Listener
from wellplayed_voice.hearing.menu import Button, Menu
from wellplayed_voice.hearing.outcomes import AppCommand, Do, Outcome
from wellplayed_voice.hearing.utterance import Utterance
from wellplayed_voice.hearing.vocabulary import Vocabulary

MenuMaker = Callable[[Vocabulary], Menu]


class Hearing:
    def __init__(self, context: RequestContext, preferences: Preferences) -> None:
        self._context, self._preferences = context, preferences
        self.vocabulary: Vocabulary | None = None
        self.listener: Listener | None = None
        """There is one while the microphone is on."""
        self.grammar = ""
        self.heard = ""
        """What the last phrase came to, for the microphone line."""
        self.heard_at = -inf
        self._model = ""
        self._make_menu: MenuMaker | None = None
        self._buttons: Sequence[Button] = ()
        self._wakes_at = inf

    @property
    def is_on(self) -> bool:
        return self._context.device.get("mic") == "on"

    @property
    def held_to_talk(self) -> bool:
        return self._preferences.listening == "push"

    @property
    def hint(self) -> str:
        return self.listener.hint if self.listener else ""

    @property
    def given_up(self) -> bool:
        """The room is too loud for words, so the whole screen is a button."""
        return bool(self.listener and self.listener.given_up)

    @property
    def offered(self) -> Do | None:
        """What a tap on that button takes, if the app has picked for the player."""
        return self.listener.offered if self.listener else None

    def ask_for_words(self) -> None:
        """Have the page send the word list of the model that it keeps, once."""
        model = self._context.device.get("kept_model")
        if model and model != self._model:
            self._model = model
            self._context.effect("send_words")

    def learn(self, packed: bytes) -> bool:
        try:
            self.vocabulary = Vocabulary.unpack(packed)
        except zlib.error:
            return False
        return True

    def forget_words(self) -> None:
        """They are asked for again when next needed."""
        self.vocabulary, self._model = None, ""

    def drop_question(self) -> None:
        if self.listener:
            self.listener.drop_question()

    def start_afresh(self) -> None:
        self.listener = None

    def expect(self, make_menu: MenuMaker) -> None:
        """Before the screen is drawn, since it shows what can be said."""
        self._make_menu = make_menu
        self._renew()

    def see(self, actions: Sequence[Action]) -> None:
        """Once it is drawn, its buttons can be said too."""
        if not self.listener:
            return
        self._buttons = [_button(each) for each in actions]
        self.listener.expect(replace(self.listener.menu, buttons=self._buttons))
        self.grammar = self.listener.grammar
        if (wakes_at := self.listener.wakes_at) not in (self._wakes_at, inf):
            self._context.effect(
                "later", path="/voice/wait", seconds=wakes_at - self._context.clock()
            )
        self._wakes_at = wakes_at

    def hear(self, said: Utterance) -> list[Outcome]:
        self._renew()  # Whether a move is allowed can turn on the time.
        if not self.listener:
            return []
        outcomes = self.listener.hear(said, self._context.clock())
        if self._context.aimed_here or not any(map(_is_a_move, outcomes)):
            return outcomes
        self.listener.drop_question()
        return []

    def wait(self) -> list[Outcome]:
        self._wakes_at = inf  # So that a timer which was early is set again.
        return self.listener.wait(self._context.clock()) if self.listener else []

    def show(self, text: str) -> None:
        self.heard, self.heard_at = text, self._context.clock()

    def _renew(self) -> None:
        if not (self.is_on and self._make_menu and self.vocabulary):
            self.listener = None
            return
        menu = replace(self._make_menu(self.vocabulary), buttons=self._buttons)
        self.listener = self.listener or Listener(menu)
        self.listener.expect(menu)


def _button(action: Action) -> Button:
    meaning = action.command or AppCommand("press", action)
    return Button(action.label.partition(". ")[0], meaning, action.means, action.group)


def _is_a_move(outcome: Outcome) -> bool:
    """Anything else means the same on whatever screen it was begun."""
    meaning = outcome.meaning if isinstance(outcome, Do) else None
    return isinstance(meaning, Command) and meaning.type not in ("pause", "undo")
