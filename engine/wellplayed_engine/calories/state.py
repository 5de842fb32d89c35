"""A position in Caloric Consequences, and how each event changes it."""

from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any, Literal

from wellplayed_engine.calories import events
from wellplayed_engine.calories.board import LAST_SPACE
from wellplayed_engine.calories.events import Method, Throw, Version
from wellplayed_engine.calories.settings import Settings
from wellplayed_engine.cards import ROUNDS, DrawnCard, DrawnOption, Figure
from wellplayed_engine.game import Event, PersonalBest, Pick, State, replaced
from wellplayed_engine.seats import Seat

Phase = Literal[
    "opening",  # rolling to see who starts
    "roll",
    "landed",  # the piece has moved, and its card is about to be drawn
    "card",
    "chosen",  # the moment in which a choice can be cancelled
    "shown",
    "ready",  # a right-now activity is waiting to begin
    "active",
    "tie",  # the table is choosing a tie-breaker
    "tiebreak",
    "over",
]
PHYSICAL = {"push-ups": 30, "arm wrestling": None, "thumb war": None, "staring": None}
"""Contests that the table judges, with the seconds that each lasts; None runs a clock."""
GET_READY_MS = 3000


@dataclass(frozen=True)
class NotepadLine:
    """One entry on a notepad, with the lightest option that the card had."""

    lap: int
    stack: str
    text: str
    calories: int
    source: str
    lightest_text: str
    lightest: int
    card: str = ""

    @property
    def above_lightest(self) -> int:
        return self.calories - self.lightest


@dataclass(frozen=True)
class Player:
    space: int = 0
    lap: int = 1
    rolls: int = 0
    notepad: tuple[NotepadLine, ...] = ()
    bonus: int = 0

    @property
    def calories(self) -> int:
        """The notepad's sum, without the finishing bonus."""
        return sum(line.calories for line in self.notepad)

    @property
    def total(self) -> int:
        return self.calories - self.bonus

    @property
    def choice_score(self) -> int:
        return sum(line.above_lightest for line in self.notepad)


@dataclass(frozen=True)
class Contest:
    """Narrows several seats to one: who starts, or who wins a tie."""

    seats: tuple[int, ...]
    method: Method = "die"
    round: int = 0
    throws: tuple[Throw, ...] = ()
    last: tuple[Throw, ...] = ()
    """The round before, to show what happened."""

    @property
    def waiting(self) -> tuple[int, ...]:
        thrown = {throw.seat for throw in self.throws}
        return tuple(seat for seat in self.seats if seat not in thrown)


@dataclass(frozen=True, kw_only=True)
class GameState(State):
    settings: Settings
    players: tuple[Player, ...]
    contest: Contest
    survived: tuple[int, ...] = ()
    """A seat is here once for each round of a tie-break that left it in."""
    phase: Phase = "opening"
    since: int = 0
    """When this phase, or the latest throw of a contest, began."""
    active: int = 0
    step: events.Moved | None = None
    """The latest move on the board."""
    card: DrawnCard | None = None
    choice: int = 0
    """The chosen option, counted from 1."""
    figures: tuple[Figure, ...] = ()
    version: Version = "standard"
    """Which version of the activity is being done."""
    time_up: bool = False
    drawn: tuple[str, ...] = ()
    """The cards drawn so far, as "stack/id"."""

    @property
    def reader(self) -> int:
        """Play passes to the right, so the player on the left is the one before."""
        return (self.active - 1) % len(self.seats)

    @property
    def chosen(self) -> DrawnOption:
        assert self.card is not None
        return self.card.options[self.choice - 1]

    @property
    def timer_ends(self) -> int | None:
        """When the activity under way will have had its time; None if no timer is running."""
        if self.phase != "active" or self.time_up or not self.chosen.seconds:
            return None
        return self.since + self.chosen.seconds * 1000

    @property
    def real_time_until(self) -> int:
        if self.phase == "tiebreak" and (seconds := PHYSICAL.get(self.contest.method)):
            return self.since + GET_READY_MS + seconds * 1000
        return self.timer_ends or 0

    @property
    def next_up(self) -> int | None:
        """Whose turn follows this one; None when everyone has finished."""
        count = len(self.seats)
        around = ((self.active + offset) % count for offset in range(1, count + 1))
        return next((seat for seat in around if not self.finished(seat)), None)

    @property
    def leaders(self) -> tuple[int, ...]:
        lowest = min(map(self.score, self.everyone))
        return tuple(seat for seat in self.everyone if self.score(seat) == lowest)

    def turns(self, seat: int) -> int:
        return len(self.players[seat].notepad)

    def personal_best(self, seat: int) -> PersonalBest | None:
        settings = self.settings
        if settings.laps > 1 or settings.numbers_hidden:
            return None
        return PersonalBest(f"{settings.mode} {settings.scoring}", self.score(seat))

    def picks(self, seat: int) -> tuple[Pick, ...]:
        return tuple(
            Pick(line.card, not line.above_lightest) for line in self.players[seat].notepad
        )

    def finished(self, seat: int) -> bool:
        player = self.players[seat]
        if self.settings.mode == "cards":
            return len(player.notepad) == len(ROUNDS)
        return (player.lap, player.space) == (self.settings.laps, LAST_SPACE)

    def score(self, seat: int) -> int:
        """What the seats are ranked by, lowest first."""
        player = self.players[seat]
        return player.choice_score if self.settings.scoring == "choice" else player.total

    @property
    def can_challenge(self) -> bool:
        return self.settings.die != "real"

    def challenge_score(self, seat: int) -> tuple[int, int]:
        return self.score(seat), 0

    def measures(self) -> dict[str, float]:
        return {
            "total": fmean(player.total for player in self.players),
            "cards": fmean(len(player.notepad) for player in self.players),
        }


def initial(seats: tuple[Seat, ...], settings: Settings) -> GameState:
    everyone = Contest(tuple(range(len(seats))))
    players = (Player(),) * len(seats)
    return GameState(seats=seats, settings=settings, players=players, contest=everyone)


def apply(state: GameState, event: Event, at: int) -> GameState:
    def enter(phase: Phase, **changes: Any) -> GameState:
        return replace(state, phase=phase, since=at, **changes)

    def players_with(seat: int, **changes: Any) -> tuple[Player, ...]:
        return replaced(state.players, seat, replace(state.players[seat], **changes))

    contest = state.contest
    match event:
        case events.Threw(seat, value) | events.Picked(seat, value):
            throws = (*contest.throws, Throw(seat, value))
            return enter(state.phase, contest=replace(contest, throws=throws))
        case events.Narrowed(throws, seats):
            return _narrowed(state, seats, throws, at)
        case events.Judged(seats):
            return _narrowed(state, seats, (), at)
        case events.TurnBegan(seat):
            return enter("roll", active=seat, card=None, choice=0, figures=())
        case events.Moved(seat, _, _, end, lap):
            players = players_with(seat, space=end, lap=lap, rolls=state.players[seat].rolls + 1)
            return enter("landed", players=players, step=event)
        case events.BonusEarned(seat, calories):
            return replace(state, players=players_with(seat, bonus=calories))
        case events.CardDrawn(_, card):
            return enter("card", card=card, drawn=(*state.drawn, card.key))
        case events.Chose(_, option):
            assert state.card is not None
            assert 1 <= option <= len(state.card.options)
            return enter("chosen", choice=option)
        case events.Cancelled():
            return enter("card", choice=0)
        case events.Revealed(seat, _, figures):
            notepad = (*state.players[seat].notepad, _line(state, event))
            phase: Phase = "ready" if state.chosen.right_now else "shown"
            return enter(phase, players=players_with(seat, notepad=notepad), figures=figures)
        case events.ActivityBegan(_, version) if state.phase == "active":
            return replace(state, version=version)
        case events.ActivityBegan(_, version):
            return enter("active", version=version, time_up=False)
        case events.TimeUp():
            return replace(state, time_up=True)
        case events.Tied(seats):
            return enter("tie", card=None, contest=Contest(seats, round=contest.round))
        case events.TiebreakChosen(method):
            return enter("tiebreak", contest=replace(contest, method=method, last=()))
        case events.Won(seats):
            return enter("over", card=None, winners=seats)
    return state


def _narrowed(
    state: GameState, seats: tuple[int, ...], throws: tuple[Throw, ...], at: int
) -> GameState:
    contest = Contest(seats, state.contest.method, state.contest.round + 1, last=throws)
    phase: Phase = "opening" if state.phase == "opening" else "tie"
    survived = (*state.survived, *seats) if phase == "tie" else ()
    return replace(state, phase=phase, since=at, contest=contest, survived=survived)


def _line(state: GameState, event: events.Revealed) -> NotepadLine:
    assert state.card is not None
    figures, options = event.figures, state.card.options
    assert (state.phase, state.choice, len(options)) == ("chosen", event.option, len(figures))
    lightest = min(range(len(options)), key=lambda index: figures[index].calories)
    chosen = figures[event.option - 1]
    return NotepadLine(
        lap=state.players[event.seat].lap,
        stack=state.card.stack,
        text=state.chosen.text,
        calories=chosen.calories,
        source=chosen.source,
        lightest_text=options[lightest].text,
        lightest=figures[lightest].calories,
        card=state.card.key,
    )
