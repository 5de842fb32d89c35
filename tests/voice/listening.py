"""Speaks to a listener without audio, as recognisers that never err would report it."""

import json
from functools import cache

from tests.helpers import speech_model
from wellplayed_voice.hearing.game_menu import game_menu
from wellplayed_voice.hearing.listener import Listener
from wellplayed_voice.hearing.outcomes import Do
from wellplayed_voice.hearing.phrases import WORDS, spelled
from wellplayed_voice.hearing.utterance import Utterance
from wellplayed_voice.hearing.vocabulary import Vocabulary

WORD_SECONDS = 0.35
DOUBTFULLY = {"wide": "bleak", "confidence": 0.95, "over_room": 12}
"""In noise, with only the tight grammar finding the answer."""


@cache
def vocabulary():
    return Vocabulary.unpack(speech_model.phone_model().words.read_bytes())


def menu_of(match, **how):
    return game_menu(match.position, match.pack, match.now, vocabulary(), **how)


def heard(text, tight_grammar, wide=None, confidence=1.0, **measures):
    """An utterance as the page reports it."""

    def words(texts, confidence=confidence):
        return [{"word": w, "conf": confidence, "start": 0, "end": WORD_SECONDS} for w in texts]

    said, known = spelled(text), " ".join(json.loads(tight_grammar)).split()
    seconds = WORD_SECONDS * max(len(said), 1)
    return {
        "wide": words(said) if wide is None else words(wide.split(), 0.4),
        "tight": words(word for word in map(_as_an_answer, said) if word in known),
        "seconds": seconds,
        "voice": seconds * 0.9,
        "quiet_before": 3,
        "over_room": 40,
        "over_narrator": 100,
        **measures,
    }


def _as_an_answer(word):
    return WORDS.heard_for.get(word, word)


class Speaker:
    def __init__(self, menu, asked=False):
        self.listener, self.now = Listener(menu), 0
        if asked:
            self.listener.invite(0)

    def says(self, text, after=2.0, **how):
        """The outcomes. `after` is the pause since the last words."""
        data = heard(text, self.listener.grammars[1], quiet_before=after, **how)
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
