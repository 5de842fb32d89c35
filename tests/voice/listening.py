"""Speaks to a listener without audio, as a recogniser that never errs would report it."""

from functools import cache

from tests.helpers import speech_model
from wellplayed_voice.hearing.game_menu import game_menu
from wellplayed_voice.hearing.listener import Listener
from wellplayed_voice.hearing.outcomes import Do
from wellplayed_voice.hearing.utterance import Utterance
from wellplayed_voice.hearing.vocabulary import Vocabulary
from wellplayed_voice.hearing.words import spelled

WORD_SECONDS = 0.35
DOUBTFULLY = {"confidence": 0.7}


@cache
def vocabulary():
    return Vocabulary.unpack(speech_model.phone_model().words.read_bytes())


def menu_of(match, now=None, **how):
    now = match.now if now is None else now
    return game_menu(match.position, match.pack, now, vocabulary(), **how)


def heard(text, confidence=1.0, **measures):
    """An utterance as the page reports it."""
    words = [{"text": w, "confidence": confidence, "seconds": WORD_SECONDS} for w in spelled(text)]
    return {"words": words, "seconds": WORD_SECONDS * len(words), "quiet_before": 3, **measures}


class Speaker:
    def __init__(self, menu, asked=False):
        self.listener, self.now = Listener(menu), 0
        if asked:
            self.listener.invite(0)

    def says(self, text, after=2.0, **how):
        """The outcomes. `after` is the pause since the last words."""
        data = heard(text, quiet_before=after, **how)
        earlier = self.waits(after)
        self.now += data["seconds"]
        return [*earlier, *plainly(self.listener.hear(Utterance.from_data(data), self.now))]

    def means(self, text, **how):
        """The one thing that is done or said, or None."""
        (outcome,) = self.says(text, **how) or [None]
        return outcome

    def waits(self, seconds):
        self.now += seconds
        return plainly(self.listener.wait(self.now))


def plainly(outcomes):
    return [each.meaning if isinstance(each, Do) else each.sentence for each in outcomes]
