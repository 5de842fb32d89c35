"""Speaks to a listener without audio, as a recogniser that never errs would report it."""

from functools import cache

from tests import speech_model
from wellplayed_voice.game_menu import game_menu
from wellplayed_voice.heard import LEVEL_SECONDS, LEVELS_KEPT
from wellplayed_voice.listener import Listener
from wellplayed_voice.outcomes import Do
from wellplayed_voice.vocabulary import Vocabulary

QUIET, SPEECH = -70.0, -20.0


@cache
def vocabulary():
    return Vocabulary.unpack(speech_model.phone_model().words.read_bytes())


def menu_of(match, **how):
    return game_menu(match.position, match.now, vocabulary(), **how)


class Speaker:
    def __init__(self, menu):
        self.listener = Listener(menu)
        self.levels = []

    def says(self, text, after=3.0, confidence=1.0, level=SPEECH):
        """The outcome, if any. `after` is the pause since the last words."""
        self._hold(QUIET, after - 0.4)
        words = []
        for word in text.split():
            start = self._now
            self._hold(level, 0.3)
            words.append({"word": word, "start": start, "end": self._now, "conf": confidence})
        self._hold(QUIET, 0.4)
        result = {"result": words, "now": self._now, "levels": self.levels[-LEVELS_KEPT:]}
        (outcome,) = self.listener.hear(result) or [None]
        return outcome

    def means(self, text, **how):
        """What is done, or else the sentence that the app says, or else None."""
        outcome = self.says(text, **how)
        return outcome and (outcome.meaning if isinstance(outcome, Do) else outcome.sentence)

    @property
    def _now(self):
        return len(self.levels) * LEVEL_SECONDS

    def _hold(self, level, seconds):
        self.levels += [level] * round(seconds / LEVEL_SECONDS)
