"""What can be said in a game, and whose move it is when no name is given."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

from wellplayed_engine import Command, Position, legal
from wellplayed_engine.packs import Pack
from wellplayed_engine.referee import refusal
from wellplayed_voice import games
from wellplayed_voice.hearing import replies
from wellplayed_voice.hearing.classifier import Sentence
from wellplayed_voice.hearing.game import GameHearing
from wellplayed_voice.hearing.intents import INTENTS, SELECTING
from wellplayed_voice.hearing.mentions import Term
from wellplayed_voice.hearing.menu import Button, Menu, Mode
from wellplayed_voice.hearing.outcomes import AppCommand, Ask, Do, Meaning, Query, Say, Verdict
from wellplayed_voice.hearing.starting import Catalogue
from wellplayed_voice.hearing.vocabulary import Vocabulary
from wellplayed_voice.hearing.words import WORDS, spelled

_UNDO, _RESUME = Command("undo"), Command("resume")


def game_menu(
    position: Position,
    pack: Pack,
    now: int,
    vocabulary: Vocabulary,
    *,
    seats: Collection[int] | None = None,
    mode: Mode = "normal",
    person_reads: bool = False,
    in_view: bool = True,
    onward: Command | None = None,
    catalogue: Catalogue | None = None,
) -> Menu:
    """The menu for a position, the finished one included. It is cheap to make for each position.

    `seats` are those that this device obeys; None is all. `person_reads` says that someone may be
    reading out the card, so that a choice needs a claim in front. The game is not `in_view` behind
    one of its own pages, such as its menu.
    """
    state = position.state
    held = state.everyone if seats is None else seats
    game = games.HEARINGS[position.game](position, pack, vocabulary, held, now)
    talking = game.talking or (person_reads and bool(game.options) and mode != "push")
    awaited = () if state.over or state.paused or not in_view else game.awaited()
    return _GameMenu(
        game=game,
        vocabulary=vocabulary,
        in_view=in_view,
        onward=onward if in_view else None,
        mode=mode,
        suggestions=_suggestions(game, talking=talking),
        catalogue=catalogue if state.over else None,
        due=not talking and any(seat in held and seat in state.people for seat in awaited),
        expects=not talking,
        round=game.round,
    )


def _open_moves(game: GameHearing[Any]) -> list[Command]:
    """Those of the seat that is likeliest to speak, and the table's, the likeliest first."""
    obeyed = [seat for seat in game.state.people if seat in game.held]
    awaited = [seat for seat in game.awaited() if seat in obeyed]
    seat = next(iter(awaited or obeyed), None)
    own = legal(game.position, seat, game.now) if seat is not None else []
    moves = [move for move in own if awaited or not game.is_pick(move)]
    detour = partial(game.position.rules.is_detour, game.state)
    return sorted((*moves, *legal(game.position, None, game.now)), key=detour)


def _suggestions(game: GameHearing[Any], *, talking: bool) -> list[str]:
    if game.state.over:
        return ["play again", "who won", "go home"]
    claim = "i'll take " * talking
    texts = (claim * game.is_pick(move) + game.ways(move)[0] for move in _open_moves(game))
    return [*dict.fromkeys(texts)][:6] or ["status", "help"]


@dataclass(frozen=True, kw_only=True)
class _GameMenu(Menu):
    """A position as one device hears it."""

    game: GameHearing[Any]
    in_view: bool

    @cached_property
    def answers(self) -> Sequence[str]:
        if self.game.state.over or self.game.state.paused:
            return self.suggestions
        game = self.game
        moves = [m for m in self._offers if self.expects and (self.due or not game.is_pick(m))]
        ways = [way for move in moves for way in game.ways(move)]
        can_pick = any(map(game.is_pick, moves)) and self.offer() is not None
        return [*dict.fromkeys(ways + ["you pick"] * can_pick)]

    @cached_property
    def _offers(self) -> list[Command]:
        """Not only the legal moves, which can change with every roll, and the grammar with them."""
        rules, state = self.game.position.rules, self.game.state
        return [
            move for seat in (self._likeliest(None), None) for move in rules.offers(state, seat)
        ]

    def resolve(self, intent: str, sentence: Sentence, seat: int | None) -> list[Verdict]:
        game, likeliest = self.game, self._likeliest(seat)
        if seat is not None and seat not in game.held and intent in (*SELECTING, *game.moves):
            return []
        if intent == "play" and not (game.state.over or sentence.mentions("game")):
            intent = "start"
        if INTENTS[intent].question:
            return self._question(intent, sentence, seat)
        if likeliest is not None and (verdicts := self._moves(intent, sentence, seat, likeliest)):
            return verdicts
        if game.state.over and intent in ("quit", "no"):
            intent = "home"
        verdicts = super().resolve(intent, sentence, seat)
        if game.state.over and intent == "play_again" and not _first_allowed(verdicts):
            return [Say(replies.ONLY_THE_HOST)] if self.in_view else []
        return [] if INTENTS[intent].casual and not game.state.over else verdicts

    def press(self, button: Button, seat: int | None) -> Verdict | None:
        if isinstance(command := button.meaning, Command):
            seated = self.game.position.rules.move(command.type).seated
            own = command.type in self.game.position.rules.moves
            return self._seated(replace(command, seat=None) if own and seated else command, seat)
        return super().press(button, seat)

    def judge(self, do: Do) -> Do | Say | None:
        if not isinstance(do.meaning, Command):
            return do
        verdict = self._verdict(do.meaning)
        return replace(verdict, then=do.then) if isinstance(verdict, Do) else verdict

    def offer(self, unless: Callable[[Meaning], bool] = lambda _: False) -> Do | None:
        seat = self._likeliest(None)
        if not self.due or seat is None:
            return None
        return _first_allowed(
            self._verdict(m) for m in self.game.suggestions(seat) if not unless(m)
        )

    def retraction(self, meaning: Meaning) -> Command | None:
        way = self.game.retraction(meaning) if isinstance(meaning, Command) else None
        # Undo takes back the table's last decision, which in a room may be another phone's.
        alone = all(seat in self.game.held for seat in self.game.state.people)
        return way if way != _UNDO or alone else None

    def is_answer(self, meaning: Meaning) -> bool:
        return isinstance(meaning, Command) and meaning.seat is not None

    def is_final(self, meaning: Meaning) -> bool:
        return isinstance(meaning, Command) and self.game.retraction(meaning) != _UNDO

    @property
    def _address(self) -> str:
        seat = self._likeliest(None)
        return WORDS.wake if seat is None or self.game.state.over else self.game.names[seat]

    @property
    def _game(self) -> str:
        return self.game.position.game

    def _terms(self) -> Iterator[Term]:
        yield from (Term(name, "name", seat) for seat, name in enumerate(self.game.names))
        yield from self.game.things()
        for move in self._offers:
            if move.value is not None and not self.game.is_pick(move):
                yield from (Term(way, "button", Button(way, move)) for way in self.game.ways(move))
        for term in super()._terms():
            meaning = term.value.meaning if isinstance(term.value, Button) else None
            if not (isinstance(meaning, Command) and self.game.is_pick(meaning)):
                yield term

    def _sayable(self, label: str) -> str:
        """With each player's name as it is said, which may be a call sign."""
        text = f" {super()._sayable(label)} "
        for seat, name in zip(self.game.state.seats, self.game.names, strict=True):
            text = text.replace(f" {' '.join(spelled(seat.name))} ", f" {name} ")
        return text.strip()

    def _question(self, intent: str, sentence: Sentence, seat: int | None) -> list[Verdict]:
        picks = self.game.picks(sentence, self._likeliest(seat) or 0)
        about = picks[0].value if picks and intent in ("about", "why", "more") else None
        if intent == "about" and about is None:
            if verdicts := super().resolve(intent, sentence, seat):
                return verdicts
            intent = "how" if self.game.talking else "options"
        question = Query(INTENTS[intent].question, about, _seat_named(sentence))
        return [Do(AppCommand("question", question), " ".join(sentence.words))]

    def _moves(
        self, intent: str, sentence: Sentence, named: int | None, seat: int
    ) -> list[Verdict]:
        game, state = self.game, self.game.state
        if state.over:
            return _just(self._verdict(_UNDO)) if intent == "undo" else []
        if intent == "go_back" and not self.in_view:
            return []
        if intent in SELECTING:
            return self._picks(sentence, named, seat)
        if intent in ("hand_over", "take_back"):
            whose = _seat_named(sentence, seat)
            return _just(self._verdict(Command(intent, whose)))
        if intent == "quit":
            return _just(self._ending())
        if intent == "auto" and game.awaited():
            allowed = _first_allowed(map(self._verdict, game.suggestions(seat)))
            return [allowed or Say(replies.YOURS_TO_CHOOSE)]
        if special := game.special(intent):
            return [special]
        commands = [_RESUME] * (state.paused and self.in_view and INTENTS[intent].resumes)
        commands += game.commands(intent, sentence, seat)
        commands += [Command(kind)] if (kind := INTENTS[intent].command) else []
        verdicts = [self._seated(command, named) for command in commands]
        if allowed := _first_allowed(verdicts):
            return [allowed]
        # The reason that a plain "undo" is refused says more than that of a move which stands in.
        reasons = verdicts[::-1] if kind == _UNDO.type else verdicts
        return _just(reasons[0]) if reasons and not INTENTS[intent].casual else []

    def _picks(self, sentence: Sentence, named: int | None, seat: int) -> list[Verdict]:
        before = sentence.words[: sentence.focus.start if sentence.focus else 0]
        if not self.expects and not set(before) & set(WORDS.claims):
            return []
        verdicts = [self._seated(each, named) for each in self.game.picks(sentence, seat)]
        allowed: list[Verdict] = [each for each in verdicts if isinstance(each, Do)]
        return allowed or [each for each in verdicts[:1] if each]

    def _ending(self) -> Verdict | None:
        if not self.game.ending:
            leave = Do(AppCommand("quit"), "leave the game")
            return Ask(replies.LEAVE_THE_GAME, (leave,), about=leave.meaning)
        kind, question = self.game.ending
        verdict = self._verdict(Command(kind))
        return (
            verdict
            if not isinstance(verdict, Do)
            else Ask(question, (verdict,), about=verdict.meaning)
        )

    def _seated(self, command: Command, named: int | None) -> Verdict | None:
        rules = self.game.position.rules
        if command.type not in rules.moves or not rules.move(command.type).seated:
            return self._verdict(command)
        seats = self._whose(command) if named is None else [named]
        if not any(seat in self.game.held for seat in seats):
            return None
        if len(seats) > 1:
            name = self.game.names[seats[0]].title()
            return Say(f"Say your name first: “{name}, {self.game.ways(command)[0]}”.")
        return self._verdict(replace(command, seat=seats[0]))

    def _verdict(self, command: Command) -> Do | Say | None:
        if command.seat is not None and command.seat not in self.game.held:
            return None
        first = self.game.in_the_way(command)
        if reason := refusal(self.game.position, first or command, self.game.now):
            return Say(str(reason))
        return Do(command, self.game.label(command), first)

    def _likeliest(self, named: int | None) -> int | None:
        seats = (named, *self.game.awaited(), *self.game.state.people, *self.game.held)
        return next((seat for seat in seats if seat in self.game.held), None)

    def _whose(self, command: Command) -> list[int]:
        """Who might have said it, in a room too, where another phone may be the one to obey."""
        people, position = self.game.state.people, self.game.position
        seated = {seat: replace(command, seat=seat) for seat in people}
        shown = [seat for seat in people if any(b.meaning == seated[seat] for b in self.buttons)]
        if len(shown) == 1:
            return shown
        able = [seat for seat in people if not refusal(position, seated[seat], self.game.now)]
        speakers = self.game.speakers(command, able)
        ours = [seat for seat in speakers if seat in self.game.held]
        if ours and not self.game.is_pick(command):
            return ours
        return speakers or [seat for seat in people if seat in self.game.held][:1]


def _seat_named(sentence: Sentence, otherwise: int | None = None) -> int | None:
    named = (each.values[0] for each in sentence.mentions("name"))
    return next((each for each in named if isinstance(each, int)), otherwise)


def _first_allowed(verdicts: Iterable[Verdict | None]) -> Do | None:
    return next((verdict for verdict in verdicts if isinstance(verdict, Do)), None)


def _just(verdict: Verdict | None) -> list[Verdict]:
    return [verdict] if verdict else []
