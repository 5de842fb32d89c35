"""Turns the recogniser's results into what the app should do."""

from collections.abc import Mapping
from typing import Any

from wellplayed_engine import Command
from wellplayed_voice import tuning
from wellplayed_voice.heard import Report, Word
from wellplayed_voice.menu import ANSWERS, Menu, Phrase
from wellplayed_voice.outcomes import Ask, Do, Explain, Outcome
from wellplayed_voice.phrases import WORDS
from wellplayed_voice.spotting import Spotted, in_one_voice, is_clear, spot, stands_alone

_WORDS_KEPT = 20


class Listener:
    """One for each microphone. It remembers the last few words, and a question that it asked."""

    def __init__(self, menu: Menu) -> None:
        self._menu = menu
        self._words: list[Word] = []
        self._question: Ask | None = None
        # When the last phrase that came to something ended, or this recogniser began.
        self._settled = 0.0

    @property
    def grammar(self) -> str:
        """For the recogniser, which must be made anew whenever this changes."""
        return self._menu.book.grammar

    @property
    def hint(self) -> str:
        return "Say “yes” or “no”" if self._question else self._menu.hint

    def expect(self, menu: Menu) -> None:
        """Call it whenever the screen or the position changes."""
        if menu.book.grammar != self.grammar:
            self._forget()
        self._menu = menu

    def hear(self, result: Mapping[str, Any]) -> list[Outcome]:
        """What a final result comes to: mostly nothing, and hardly ever more than one thing."""
        report = Report.from_data(result)
        if report.words and self._words and report.words[0].start < self._words[-1].start:
            self._forget()  # The recogniser was made anew, and its clock with it.
        if report.now > self._settled + tuning.SECONDS_TO_ANSWER:
            self._question = None
        words = [*self._words, *report.words]
        outcomes = []
        for last in range(len(self._words), len(words)):
            spotted = self._said(words, last, report)
            if spotted and (outcome := self._understand(spotted, report)):
                self._question = outcome if isinstance(outcome, Ask) else None
                self._settled = spotted.end
                outcomes.append(outcome)
        self._words = words[-_WORDS_KEPT:]
        return outcomes

    def _forget(self) -> None:
        self._words, self._question, self._settled = [], None, 0.0

    def _said(self, words: list[Word], last: int, report: Report) -> Spotted | None:
        book = self._menu.book
        fresh = (found for found in spot(book, words, last) if found.start >= self._settled)
        # Only the longest counts: without its name, a phrase would go to another seat.
        spotted = next((found for found in fresh if in_one_voice(found, report)), None)
        if not spotted or (book.mode == "name" and not spotted.name and not spotted.is_reply):
            return None
        quiet_from = spotted.start - self._quiet_needed(spotted)
        return spotted if stands_alone(spotted, words, report, quiet_from) else None

    def _quiet_needed(self, spotted: Spotted) -> float:
        """In seconds. A phrase that came to something is not talk, so the next may follow it."""
        least = tuning.QUIET_BEFORE["led"]
        if self._menu.book.mode != "normal":
            return least
        since_settled = spotted.start - self._settled - tuning.EDGE
        return max(min(tuning.QUIET_BEFORE[spotted.phrase.kind], since_settled), least)

    def _understand(self, spotted: Spotted, report: Report) -> Outcome | None:
        if spotted.weakest.confidence < tuning.ASK_FROM:
            return None
        if self._question and spotted.phrase.text in ANSWERS:
            return self._answer(self._question, ANSWERS[spotted.phrase.text])
        verdicts = self._judge(spotted.phrase, spotted.name)
        allowed = [verdict for verdict in verdicts if isinstance(verdict, Do)]
        sure = is_clear(spotted, report)
        if not allowed:
            return verdicts[0] if sure and len(verdicts) == 1 else None
        if sure and len(allowed) == 1:
            return allowed[0]
        rivals = (do for do in (*allowed[1:], *self._rivals(spotted)) if do != allowed[0])
        return Ask(allowed[0], next(rivals, None))

    def _answer(self, question: Ask, answer: str) -> Outcome | None:
        if answer == "no":
            return Ask(question.second) if question.second else Explain("Say it again.")
        # The game may have moved on since the question.
        meaning = question.first.meaning
        return self._menu.judge(meaning, meaning.seat if isinstance(meaning, Command) else None)

    def _judge(self, phrase: Phrase, name: str) -> list[Do | Explain]:
        seat = self._menu.book.names.get(name)
        verdicts = (self._menu.judge(meaning, seat) for meaning in phrase.meanings)
        return [verdict for verdict in verdicts if verdict]

    def _rivals(self, spotted: Spotted) -> list[Do]:
        """What it would be if the most doubtful word were the one that sounds like it."""
        doubtful = spotted.weakest.text
        other = WORDS.sounds_like.get(doubtful, doubtful)
        text = " ".join(other if word == doubtful else word for word in spotted.phrase.text.split())
        phrase = self._menu.book.phrases.get(text, spotted.phrase)
        return [verdict for verdict in self._judge(phrase, spotted.name) if isinstance(verdict, Do)]
