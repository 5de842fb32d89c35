"""Holds the conversation: knows when an answer is due, guesses, and lets a player mend a guess."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from math import inf

from wellplayed_engine import Command
from wellplayed_voice.hearing import replies, utterance
from wellplayed_voice.hearing.menu import Menu
from wellplayed_voice.hearing.outcomes import NO, YES, Action, Do, Meaning, Outcome, Say
from wellplayed_voice.hearing.phrasebook import grammar_of
from wellplayed_voice.hearing.reading import Reading, read
from wellplayed_voice.hearing.two_readings import Utterance
from wellplayed_voice.hearing.understanding import (
    DUE,
    IDLE,
    INVITED,
    Attention,
    Resolver,
    Understanding,
    answers_of,
    resolver,
    understand,
)

# Seconds.
WINDOW = 6.0
_HESITATION = 1.5
_MEMORY = 20.0
_BLIP = 0.12
_LONGEST_OBJECTION = 2.0

_TRIES = 2
"""That come to nothing, before the app goes on without words."""
_SURE, _PLAIN_OPENING, _WORTH_OFFERING = 0.97, 0.8, 0.2
_TO_A_QUESTION: dict[Meaning, float] = {YES: 0.4, NO: 0.3}
_TO_A_GUESS: dict[Meaning, float] = {NO: 0.15}
"""How likely each reply is, before it is heard."""
HUSH = Action("hush")
_ANSWER_WEIGHT = 60


@dataclass
class _Exchange:
    """What has passed about one answer."""

    misses: int = 0
    refused: set[Meaning] = field(default_factory=set)
    chances: dict[Meaning, float] = field(default_factory=lambda: defaultdict(float))
    asking: list[Do] = field(default_factory=list)
    """"Yes" takes the first, and "no" moves on to the next."""
    offering: bool = False
    """The first is taken if nobody objects."""


@dataclass
class _Guess:
    """An answer that was acted on and said back, while it can still be mended."""

    do: Do
    exchange: _Exchange
    instead: list[Do]
    sure: bool
    queried: bool = False


@dataclass(frozen=True)
class _Opening:
    """A name, a hesitation or a lead-in, with the answer still to come."""

    said: Utterance
    attention: Attention
    found: Understanding
    at: float


class Listener:
    """One for each microphone. Times are seconds, on any clock."""

    def __init__(self, menu: Menu) -> None:
        self.menu = menu
        self.given_up = False
        """Words have failed, and none has been understood since."""
        self._exchange = _Exchange()
        self._guess: _Guess | None = None
        self._opening: _Opening | None = None
        self._window_ends = self._understood_at = -inf
        self._told_too_loud = False
        self._grammar: tuple[Menu | None, str] = None, ""

    @property
    def grammar(self) -> str:
        """A recogniser must be made anew when it changes."""
        if self._grammar[0] is not self.menu:
            answers = grammar_of(["[unk]", *self._answers() * _ANSWER_WEIGHT * self.menu.due])
            self._grammar = self.menu, f"{self.menu.book.grammar[:-1]},{answers[1:]}"
        return self._grammar[1]

    def _answers(self) -> list[str]:
        seats = {None, _seat_of(self._guess.do if self._guess else None)}
        found = (answers_of(self.menu, self._resolver(seat)).values() for seat in seats)
        return sorted({text for answers in found for ways in answers for text in ways})

    @property
    def hint(self) -> str:
        return replies.YES_OR_NO if self.has_asked else self.menu.hint

    @property
    def has_asked(self) -> bool:
        """Whether a question of its own is waiting for a reply."""
        return bool(self._exchange.asking or (self._guess and self._guess.queried))

    @property
    def is_patient(self) -> bool:
        """Whether speech is likely enough to be for the app that it is worth waiting for."""
        return bool(self.awaits_answer or self._guess or self._opening)

    @property
    def awaits_answer(self) -> bool:
        return self.has_asked or (self.menu.due and self._exchange.misses <= _TRIES)

    @property
    def proposal(self) -> Do | None:
        """What "yes" would take."""
        return next(iter(self._exchange.asking), None)

    @property
    def offered(self) -> Do | None:
        """What silence would take."""
        return self.proposal if self._exchange.offering else None

    @property
    def wakes_at(self) -> float:
        """When `wait` has something to do."""
        if self._opening:
            return self._opening.at + _HESITATION
        return self._window_ends if self.has_asked else inf

    def expect(self, menu: Menu) -> None:
        """Call it whenever the screen or the position changes."""
        if menu.round != self.menu.round:
            self.drop_question()
            self._exchange = _Exchange()
        self.menu = menu
        if self._guess and not menu.retraction(self._guess.do.meaning):
            self._guess = None

    def drop_question(self) -> None:
        """It has been answered some other way."""
        self._exchange.asking, self._exchange.offering = [], False
        self._guess = self._opening = None

    def invite(self, now: float) -> None:
        """The app has finished speaking, so what comes next is probably a reply."""
        self._window_ends = now + WINDOW

    def hear(self, heard: utterance.Utterance, now: float) -> list[Outcome]:
        said = Utterance.of(heard, " ".join(self._answers()).split())
        began = now - said.seconds
        if said.voice < _BLIP:
            return []
        if began > self._window_ends + _MEMORY and not said.line:
            self._exchange = _Exchange()
        if self._understood_at >= began - said.quiet_before - 1:
            said = replace(said, quiet_before=inf)  # What came before was no talk.
        if self._opening:
            said, attention = said.after(self._opening.said), self._opening.attention
        else:
            attention = self._attention(said, began)
        self._opening = None
        outcomes = self._respond(said, attention, now)
        if outcomes:
            self._understood_at, self._window_ends = now, now + WINDOW
        return outcomes

    def wait(self, now: float) -> list[Outcome]:
        """What comes of silence: a hesitation that led nowhere, or a question left unanswered."""
        if now < self.wakes_at:
            return []
        if opening := self._opening:
            self._opening = None
            outcomes = self._not_understood(opening.said, opening.attention, opening.found)
        elif offered := self.offered:
            outcomes = self._do(offered, Understanding())
            self.given_up = True
        else:
            self.drop_question()
            return []
        self._window_ends = now + WINDOW if outcomes else self._window_ends
        return outcomes

    def finish(self) -> list[Outcome]:
        """No more will be said, so a hesitation has led nowhere."""
        return self.wait(self.wakes_at) if self._opening else []

    def _attention(self, said: Utterance, began: float) -> Attention:
        if said.line:
            return INVITED if self.awaits_answer or self._guess or self.menu.expects else IDLE
        if self.menu.book.mode == "push":
            return DUE
        if began > self._window_ends:
            self.drop_question()
            return IDLE
        return DUE if self.awaits_answer else INVITED if self._guess or self.menu.expects else IDLE

    def _respond(self, said: Utterance, attention: Attention, now: float) -> list[Outcome]:
        book, guess = self.menu.book, self._guess
        if dictated := self.menu.dictated(said):
            return [dictated]
        if (refused := self.proposal or (guess and guess.do)) and (rest := said.after_its_no()):
            return self._correct(refused, rest)
        wide = read(book, said.wide)
        seat = book.names.get(wide.name)
        if guess and wide.corrects and seat is None:
            seat = _seat_of(guess.do)
        resolve = self._resolver(seat, bool(said.line))
        found = understand(said, wide, self.menu, resolve, attention, self._expected())
        outcome = found.outcome
        if _is_unfinished(wide, said, found):
            self._opening = _Opening(said, attention, found, now)
            return []
        if book.mode == "name" and not wide.name and not (self.has_asked or self._is_reply(found)):
            return []
        if isinstance(outcome, Say):
            return [outcome]
        if outcome:
            return self._take(outcome, found)
        if again := self._refused_before(wide):
            found = replace(found, doubtful=[*found.doubtful[:1], again])
        return self._not_understood(said, attention, found)

    def _correct(self, refused: Do, rest: Utterance) -> list[Outcome]:
        """The "no" stands even if the answer after it is too doubtful to take."""
        guess = None if self.proposal else self._guess
        exchange = guess.exchange if guess else self._exchange
        exchange.refused.add(refused.meaning)
        resolve = resolver(self.menu, _seat_of(refused), {*exchange.refused, YES, NO, HUSH})
        wide = read(self.menu.book, rest.wide)
        found = understand(rest, wide, self.menu, resolve, DUE, exchange.chances)
        if isinstance(found.outcome, Do):
            return self._take(found.outcome, found)
        self._note(exchange, found)
        if not guess:
            return self._miss(found.doubtful)
        guess.instead = found.doubtful or guess.instead
        return self._retract(guess)

    def _expected(self) -> dict[Meaning, float]:
        """What earlier tries and the app's last words make likely."""
        likely = _TO_A_QUESTION if self.has_asked else _TO_A_GUESS if self._guess else {}
        return self._exchange.chances | likely

    def _take(self, do: Do, found: Understanding) -> list[Outcome]:
        guess, asking = self._guess, self._exchange.asking
        if do.meaning == YES and asking:
            # The game may have moved on since the question.
            verdict = self.menu.judge(asking[0].meaning)
            self._exchange.refused.discard(asking[0].meaning)
            self.drop_question()
            return self._do(verdict, Understanding()) if isinstance(verdict, Do) else _just(verdict)
        if do.meaning == NO and asking:
            self._exchange.refused.add(asking[0].meaning)
            return self._miss(asking[1:] if not self._exchange.offering else [])
        if guess and do.meaning in (NO, self.menu.retraction(guess.do.meaning)):
            return self._retract(guess)
        if guess and do.meaning == YES:
            self._guess = None
            return [Say(replies.AGREED)]
        if do.meaning in (YES, NO):
            return self._miss([]) if self.menu.due else []
        return self._do(do, found)

    def _do(self, do: Do, found: Understanding) -> list[Outcome]:
        self.given_up = False
        if not isinstance(do.meaning, Command):
            return [do]
        exchange, guess = self._exchange, self._guess
        if guess and _seat_of(guess.do) == do.meaning.seat and guess.do != do:
            exchange = guess.exchange
            exchange.refused.add(guess.do.meaning)
        exchange.asking, exchange.offering = [], False
        self._note(exchange, found)
        self._exchange, self._guess = _Exchange(), None
        if self.menu.retraction(do.meaning):
            sure = found.chances.get(do.meaning, 1) >= _SURE
            self._guess = _Guess(do, exchange, found.doubtful, sure)
        return [do]

    def _retract(self, guess: _Guess) -> list[Outcome]:
        self._exchange, self._guess = guess.exchange, None
        self._exchange.refused.add(guess.do.meaning)
        self._exchange.asking = guess.instead[:1]
        question = replies.which(guess.instead[:1]) if guess.instead else replies.WHICH_THEN
        retraction = self.menu.retraction(guess.do.meaning)
        assert retraction is not None
        return [Do(retraction, retraction.type), Say(question)]

    def _not_understood(
        self, said: Utterance, attention: Attention, found: Understanding
    ) -> list[Outcome]:
        if said.line:
            return []
        doubtful = [do for do in found.doubtful if do.meaning not in (YES, NO, HUSH)]
        guess = self._guess
        if guess and not guess.sure and said.seconds < _LONGEST_OBJECTION:
            # Somebody who speaks up after a doubtful guess is most likely objecting to it.
            if guess.queried:
                return self._retract(guess)
            guess.queried = True
            guess.instead = [do for do in doubtful if do != guess.do][:1] or guess.instead
            return [Say(replies.keep(guess.do))]
        if attention is DUE:
            self._note(self._exchange, found)
            return self._miss(doubtful)
        return self._ask(doubtful) if doubtful else []

    def _miss(self, doubtful: list[Do]) -> list[Outcome]:
        exchange = self._exchange
        exchange.misses += 1
        if doubtful[:1] == exchange.asking[:1]:  # It was just asked, and got no yes.
            doubtful = doubtful[1:]
        exchange.asking, exchange.offering = [], False
        if doubtful and exchange.misses <= _TRIES:
            return self._ask(doubtful)
        if exchange.misses < _TRIES:
            return [Say(replies.once_more(self.menu))]
        self.given_up = True
        sentences = [] if self._told_too_loud else [replies.TOO_LOUD]
        self._told_too_loud = True
        if offer := self._best_offer():
            exchange.asking, exchange.offering = [offer], True
        sentences.append(replies.offering(offer) if offer else replies.by_touch(self.menu))
        return [Say(" ".join(sentences))]

    def _best_offer(self) -> Do | None:
        """What the tries point to, if a word could change it, or else the game's own pick."""
        chances, refused = self._exchange.chances, self._exchange.refused
        heard = (m for m in chances if isinstance(m, Command) and chances[m] > _WORTH_OFFERING)
        for meaning in sorted(heard, key=lambda each: -chances[each]):
            verdict = self.menu.judge(meaning)
            if (
                isinstance(verdict, Do)
                and meaning not in refused
                and not self.menu.is_final(meaning)
            ):
                return verdict
        return self.menu.offer(unless=refused.__contains__)

    def _ask(self, doubtful: list[Do]) -> list[Outcome]:
        self._exchange.asking = doubtful
        between = self.menu.is_final(doubtful[0].meaning)
        return [Say(replies.which(doubtful[: 2 if between else 1]))]

    def _note(self, exchange: _Exchange, found: Understanding) -> None:
        for meaning, chance in found.chances.items():
            exchange.chances[meaning] += chance

    def _refused_before(self, wide: Reading) -> Do | None:
        """A refused guess is never made again, but one that is said plainly is asked about."""
        verdicts = resolver(self.menu, None, ())(wide.phrases if wide.confidence >= _SURE else ())
        refused = (v for v in verdicts if isinstance(v, Do) and v.meaning in self._exchange.refused)
        return next(refused, None)

    def _resolver(self, seat: int | None, interrupting: bool = False) -> Resolver:
        guess, ruled_out = self._guess, set(self._exchange.refused)
        if guess:
            ruled_out |= guess.exchange.refused | (set() if guess.sure else {guess.do.meaning})
        if not (guess or self._exchange.asking):
            ruled_out |= {YES, NO}
        return resolver(self.menu, seat, ruled_out if interrupting else ruled_out | {HUSH})

    def _is_reply(self, found: Understanding) -> bool:
        replying = isinstance(found.outcome, Do) and found.outcome.meaning
        return bool(replying and replying.type in ("yes", "no", "cancel", "confirm"))


def _seat_of(do: Do | None) -> int | None:
    return do.meaning.seat if do and isinstance(do.meaning, Command) else None


def _is_unfinished(wide: Reading, said: Utterance, found: Understanding) -> bool:
    if not said.wide or wide.phrases or wide.strays:
        return False
    plain = all(word.confidence >= _PLAIN_OPENING for word in said.wide)
    return bool(wide.name) or not (found.outcome or (found.doubtful and not plain))


def _just(outcome: Outcome | None) -> list[Outcome]:
    return [outcome] if outcome else []
