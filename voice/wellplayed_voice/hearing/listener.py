"""Holds the conversation: knows when an answer is due, guesses, and lets a player mend a guess."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import partial
from math import inf

from wellplayed_engine import Command
from wellplayed_voice.hearing import replies
from wellplayed_voice.hearing.classifier import Sentence
from wellplayed_voice.hearing.grammar import grammar
from wellplayed_voice.hearing.intents import INTENTS, SELECTING
from wellplayed_voice.hearing.menu import Menu
from wellplayed_voice.hearing.outcomes import (
    HUSH,
    NO,
    YES,
    AppCommand,
    Ask,
    Do,
    Meaning,
    Outcome,
    Say,
    Verdict,
)
from wellplayed_voice.hearing.understanding import (
    DUE,
    IDLE,
    INVITED,
    REPEATED,
    Attention,
    Understanding,
    understand,
)
from wellplayed_voice.hearing.utterance import Utterance
from wellplayed_voice.hearing.words import WORDS

# Seconds.
WINDOW = 6.0
_HESITATION = 1.5
_BEFORE_GOING_ON = 3.0
_MEMORY = 20.0
_LONGEST_OBJECTION = 2.0

_TRIES = 2
"""That come to nothing, before the app goes on without words."""
_SURE, _WORTH_OFFERING = 0.9, 0.2
_TO_A_QUESTION: dict[Meaning, float] = {YES: 0.3, NO: 0.3}
_TO_A_GUESS: dict[Meaning, float] = {NO: 0.15}
"""How likely each reply is, before it is heard."""
_YES, _NO = Do(YES, "yes"), Do(NO, "no")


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
    unprompted: bool = False
    """It began with speech that the app had not asked for, so it may all be other people's talk."""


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
        self._ignored: list[str] = []
        """The last utterance's words, if nothing came of them."""
        self._told_too_loud = False

    @property
    def grammar(self) -> str:
        """A recogniser must be made anew when it changes."""
        menu, replying = self.menu, bool(self._guess or self.proposal)
        return grammar(menu.lexicon, tuple(menu.answers), menu.vocabulary, replying=replying)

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
        if self.has_asked:
            return self._window_ends
        return self._window_ends - WINDOW + _BEFORE_GOING_ON if self.menu.onward else inf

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

    def hear(self, said: Utterance, now: float) -> list[Outcome]:
        began = now - said.seconds
        if began > self._window_ends + _MEMORY and not said.line:
            self._exchange = _Exchange()
        if self._understood_at >= began - said.quiet_before - 1:
            said = replace(said, quiet_before=inf, stands_out=True)  # What came before was no talk.
        if self._opening:
            first, attention = self._opening.said, self._opening.attention
            said = replace(said, words=first.words + said.words, quiet_before=first.quiet_before)
        else:
            attention = self._attention(said, began)
        self._opening = None
        outcomes = self._respond(said, attention, now)
        self._ignored = [] if outcomes else said.texts
        if outcomes:
            moved = any(isinstance(o, Do) and isinstance(o.meaning, Command) for o in outcomes)
            self._exchange.unprompted |= attention is IDLE and not moved
            self._understood_at, self._window_ends = now, now + WINDOW
        return outcomes

    def wait(self, now: float) -> list[Outcome]:
        """What comes of silence: a hesitation that led nowhere, or a question left unanswered."""
        if now < self.wakes_at:
            return []
        if opening := self._opening:
            self._opening = None
            outcomes = self._not_understood(opening.said, opening.attention, Understanding())
        elif offered := self.offered:
            outcomes = self._do(offered, Understanding())
            self.given_up = True
        elif self.menu.onward and not self.has_asked:
            outcomes = [Do(self.menu.onward, "")]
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
        if self.menu.mode == "push":
            return DUE
        if began > self._window_ends:
            self.drop_question()
        elif self.awaits_answer or self._guess or self.menu.expects:
            return DUE if self.awaits_answer else INVITED
        again = said.texts == self._ignored and _HESITATION < said.quiet_before < _MEMORY
        return REPEATED if again else IDLE

    def _respond(self, said: Utterance, attention: Attention, now: float) -> list[Outcome]:
        if dictated := self.menu.dictated(said.texts):
            return [dictated]
        resolve = partial(self._resolve, interrupting=bool(said.line))
        found = understand(said, self.menu, resolve, attention, self._expected())
        if found.intent == "hesitate" and not found.verdict:
            self._opening = _Opening(said, attention, now)
            return []
        replying = self.has_asked or (self._guess and INTENTS[found.intent].reply)
        if self.menu.mode == "name" and not (found.named or replying):
            return []
        match found.verdict:
            case Say() as reply:
                return [reply]
            case Ask(question, choices, at_once, about):
                self._exchange.asking, self._exchange.offering = list(choices), False
                return [*_just(at_once), Say(question, about)]
            case Do() as do if not self._was_refused(do):
                return self._take(do, found)
            case Do() as do:
                # A refused guess is never made again, but one that is said plainly is asked about.
                plain = found.chances[do.meaning] >= _SURE
                found = replace(found, doubtful=[do] * plain, chances={})
        if found.intent == "correct" and (self.proposal or self._guess):
            return self._no(found.doubtful)  # It stands, though the answer after it is doubtful.
        return self._not_understood(said, attention, found)

    def _resolve(self, intent: str, sentence: Sentence, *, interrupting: bool) -> list[Verdict]:
        """The menu's verdicts, unless the sentence replies to what the app has just said."""
        menu, standing = self.menu, self.proposal or (self._guess and self._guess.do)
        seat = sentence.speaker
        if seat is None and standing and (intent in ("correct", "refuse") or self.proposal):
            seat = _seat_of(standing)
        focus = sentence.focus
        if intent in SELECTING and not standing and focus and focus.kind == "thing":
            # With nothing to correct, "no ribs" rules them out.
            intent = "refuse" if sentence.words[: focus.start][-1:] == ["no"] else intent
        if intent == "refuse":
            named = (
                each for each in menu.resolve("select", sentence, seat) if isinstance(each, Do)
            )
            refused = tuple(each.meaning for each in named)
            if standing and (standing.meaning in refused or not sentence.focus):
                return [_NO]
            return menu.resolve(intent, sentence, seat) or [Do(AppCommand(intent, refused), "no")]
        reply = INTENTS[intent].reply
        if standing and (reply == "no" or (reply == "yes" and self.has_asked)):
            return [_YES if reply == "yes" else _NO]
        verdicts = menu.resolve(intent, sentence, seat)
        if (
            intent == "auto"
            and verdicts
            and (offer := menu.offer(self._exchange.refused.__contains__))
        ):
            return [offer]
        if len(verdicts) == 1 and (said := _meaning_of(verdicts[0])):
            # Naming one of the choices that were offered is as good as a yes.
            vague = isinstance(said, Command) and said.value is None
            for each in self._exchange.asking:
                if each.meaning == said or (vague and each.meaning.type == said.type):
                    return [each]
        stuck = INTENTS[intent].hushes and not any(map(_meaning_of, verdicts))
        if interrupting and (stuck or (menu.expects and " ".join(sentence.words) in WORDS.hushes)):
            return [Do(HUSH, "quiet")]
        return verdicts or ([_YES] if standing and intent == "yes" else [])

    def _expected(self) -> dict[Meaning, float]:
        """What earlier tries and the app's last words make likely."""
        likely = _TO_A_QUESTION if self.has_asked else _TO_A_GUESS if self._guess else {}
        return self._exchange.chances | likely

    def _take(self, do: Do, found: Understanding) -> list[Outcome]:
        asking = self._exchange.asking
        if do.meaning == NO:
            return self._no([])
        if do.meaning.type == "refuse" and isinstance(do.meaning.value, tuple):
            self._exchange.refused.update(do.meaning.value)
            reply = replies.WHICH_THEN if do.meaning.value and self.menu.due else replies.NOT_DONE
            return [Say(reply)] if self.menu.expects else []
        if do.meaning == YES and not asking:
            self._guess = None
            return [Say(replies.AGREED)]
        asked = (each for each in asking if do.meaning in (YES, each.meaning))
        if agreed := next(asked, None):
            verdict = self.menu.judge(agreed)  # The game may have moved on since the question.
            self._exchange.refused.discard(agreed.meaning)
            self._exchange.asking, self._exchange.offering = [], False
            self._guess = None
            return self._do(verdict, Understanding()) if isinstance(verdict, Do) else _just(verdict)
        return self._do(do, found)

    def _no(self, instead: list[Do]) -> list[Outcome]:
        """Drop the question or take back the guess, and try the next likeliest thing."""
        exchange, guess = self._exchange, self._guess
        if guess and not exchange.asking:
            guess.instead = instead or guess.instead
            return self._retract(guess)
        refused, *others = exchange.asking
        instead = instead or ([] if exchange.offering else others)
        if not (self.menu.due and self.menu.is_answer(refused.meaning)):
            exchange.asking, exchange.offering = instead, False
            return [Say(replies.which(instead[:1]) if instead else replies.NOT_DONE, NO)]
        exchange.refused.add(refused.meaning)
        return [replace(each, about=NO) for each in self._miss(instead, after_no=True)]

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
        doubtful = [do for do in doubtful if do.meaning.type != "refuse"]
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
            return [*self._miss(doubtful)]
        return [*self.ask(doubtful)] if doubtful else []

    def _miss(self, doubtful: list[Do], *, after_no: bool = False) -> list[Say]:
        exchange = self._exchange
        exchange.misses += 1
        if doubtful[:1] == exchange.asking[:1]:  # It was just asked, and got no yes.
            doubtful = doubtful[1:]
        exchange.asking, exchange.offering = [], False
        if doubtful and exchange.misses <= _TRIES:
            return self.ask(doubtful)
        if exchange.misses < _TRIES:
            return [Say(replies.WHICH_THEN if after_no else replies.once_more(self.menu.examples))]
        self.given_up = True
        sentences = [] if self._told_too_loud else [replies.TOO_LOUD]
        self._told_too_loud = True
        if offer := None if exchange.unprompted else self._best_offer():
            exchange.asking, exchange.offering = [offer], True
        sentences.append(replies.offering(offer) if offer else replies.by_touch(self.menu.examples))
        return [Say(" ".join(sentences))]

    def _best_offer(self) -> Do | None:
        """What the tries point to, if a word could change it, or else the game's own pick."""
        chances, refused = self._exchange.chances, self._exchange.refused
        heard = (m for m in chances if isinstance(m, Command) and chances[m] > _WORTH_OFFERING)
        for meaning in sorted(heard, key=lambda each: -chances[each]):
            verdict = self.menu.judge(Do(meaning, ""))
            if (
                isinstance(verdict, Do)
                and meaning not in refused
                and not self.menu.is_final(meaning)
            ):
                return verdict
        return self.menu.offer(unless=refused.__contains__)

    def ask(self, doubtful: list[Do]) -> list[Say]:
        self._exchange.asking = doubtful
        between = self.menu.is_final(doubtful[0].meaning)
        return [Say(replies.which(doubtful[: 2 if between else 1]))]

    def _note(self, exchange: _Exchange, found: Understanding) -> None:
        for meaning, chance in found.chances.items():
            exchange.chances[meaning] += chance

    def _was_refused(self, do: Do) -> bool:
        earlier = self._guess.exchange.refused if self._guess else ()
        return do.meaning in self._exchange.refused or do.meaning in earlier


def _seat_of(do: Do) -> int | None:
    return do.meaning.seat if isinstance(do.meaning, Command) else None


def _meaning_of(verdict: Verdict) -> Meaning | None:
    return verdict.meaning if isinstance(verdict, Do) else verdict.about


def _just(outcome: Outcome | None) -> list[Outcome]:
    return [outcome] if outcome else []
