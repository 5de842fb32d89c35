"""Keeps the page's recogniser on the grammar of the screen that is showing."""

import json
import zlib
from collections.abc import Callable
from math import inf

from wellplayed_pwa.phone import Phone
from wellplayed_pwa.voice.narrator import is_listening
from wellplayed_voice.listener import Listener
from wellplayed_voice.menu import Menu
from wellplayed_voice.outcomes import Outcome
from wellplayed_voice.vocabulary import Vocabulary

MenuMaker = Callable[[Vocabulary], Menu]


class Ears:
    def __init__(self) -> None:
        self.vocabulary: Vocabulary | None = None
        self.heard = ""
        """What the last phrase came to, for the microphone line."""
        self.heard_at = -inf
        self._model = ""
        self._listener: Listener | None = None
        self._make_menu: MenuMaker | None = None
        self._sent: tuple[str, bool] | None = None
        self._grammar_number = 0

    @property
    def hint(self) -> str:
        return self._listener.hint if self._listener else ""

    @property
    def menu(self) -> Menu | None:
        if self._make_menu is None or self.vocabulary is None:
            return None
        return self._make_menu(self.vocabulary)

    def ask_for_words(self, phone: Phone) -> None:
        """Have the page send the word list of the model that it keeps, once."""
        model = phone.device.get("kept_model")
        if model and model != self._model:
            self._model = model
            phone.effect("send_words")

    def learn(self, packed: bytes) -> bool:
        try:
            self.vocabulary = Vocabulary.unpack(packed)
        except zlib.error:
            return False
        return True

    def forget_words(self) -> None:
        """They are asked for again when next needed."""
        self.vocabulary, self._model = None, ""

    def expect(self, phone: Phone, make_menu: MenuMaker) -> None:
        self._make_menu = make_menu
        if not is_listening(phone) or not (menu := self.menu):
            self._listener = None
            return
        self._listener = self._listener or Listener(menu)
        self._listener.expect(menu)
        wanted = (self._listener.grammar, phone.preferences.listening == "push")
        if wanted != self._sent:
            self._sent = wanted
            self._grammar_number += 1
            phone.effect("expect", id=str(self._grammar_number), grammar=wanted[0], push=wanted[1])

    def hear(self, grammar_id: str, result: str) -> list[Outcome]:
        """Words that were heard for an earlier screen come to nothing."""
        if grammar_id != str(self._grammar_number) or not self._listener or not (menu := self.menu):
            return []
        self._listener.expect(menu)
        return self._listener.hear(json.loads(result))

    def show(self, phone: Phone, text: str) -> None:
        self.heard, self.heard_at = text, phone.clock()
