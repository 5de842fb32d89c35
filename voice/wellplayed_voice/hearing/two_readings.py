"""An utterance read two ways: whole, and by the words of the awaited answers alone."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from wellplayed_voice.hearing import utterance
from wellplayed_voice.hearing.phrases import WORDS
from wellplayed_voice.hearing.utterance import Word


@dataclass(frozen=True)
class Utterance:
    wide: tuple[Word, ...]
    """By a grammar of all that can be said, and of everyday words for other talk to land on."""
    tight: tuple[Word, ...]
    """By a grammar of the awaited answers alone: the best guess, if this was an answer."""
    seconds: float
    voice: float
    """How many of its seconds sounded like a near voice."""
    quiet_before: float
    line: str = ""
    over_room: float = 30

    @classmethod
    def of(cls, said: utterance.Utterance, answers: Collection[str]) -> "Utterance":
        known = (word for word in said.words if word.text != "[unk]")
        wide = tuple(replace(w, text=WORDS.accents.get(w.text, w.text)) for w in known)
        alike = (replace(w, text=WORDS.heard_for.get(w.text, w.text)) for w in wide)
        tight = tuple(
            replace(w, seconds=w.seconds * w.confidence) for w in alike if w.text in answers
        )
        return cls(wide, tight, said.seconds, said.seconds, said.quiet_before, said.line)

    @property
    def clarity(self) -> float:
        """How sure the wide recogniser is of the whole, from 0 to 1."""
        return sum(word.confidence for word in self.wide) / max(len(self.wide), 1)

    def after_its_no(self) -> "Utterance | None":
        """The rest of "no, black five", to be weighed as an answer of its own."""
        if len(self.tight) < 2 or self.tight[0].text != "no":
            return None
        # The tight grammar has no other word for a name or a lead-in to become.
        first = self.wide[0] if self.wide else Word("", 0, 0)
        unchallenged = first.confidence < 0.7 and self.tight[0].confidence > 0.9
        if not (first.text in WORDS.corrections or unchallenged):
            return None
        left = max(1 - self.tight[0].seconds / self.seconds, 0.3)
        seconds, voice = self.seconds * left, self.voice * left
        wide = self.wide[len(self.wide) > 1 or any(word.text == "no" for word in self.wide) :]
        return replace(self, wide=wide, tight=self.tight[1:], seconds=seconds, voice=voice)

    def after(self, opening: "Utterance") -> "Utterance":
        """With the words that came before a hesitation."""
        return replace(self, wide=opening.wide + self.wide, quiet_before=opening.quiet_before)
