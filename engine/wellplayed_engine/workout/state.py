"""A position in a class and its game of Healthy Years, and how each event changes it."""

from collections import Counter
from dataclasses import dataclass, replace
from statistics import fmean

from wellplayed_engine.dice import Dice, hits
from wellplayed_engine.game import Event, State, replaced
from wellplayed_engine.seats import Seat
from wellplayed_engine.targets import Target
from wellplayed_engine.workout import events
from wellplayed_engine.workout.exercises import Exercise, Version
from wellplayed_engine.workout.plan import Interval, Kind
from wellplayed_engine.workout.settings import Settings

VOLLEY = 6
"""Rolls. A volley stops at its hit."""
_LATEST_BELL_MS = 5000


@dataclass(frozen=True)
class Player:
    to_go: tuple[Target, ...] = ()
    """The first is the target."""
    moved: int = 0
    rolls: int = 0
    earned: int = 0
    """Volleys still to be rolled."""


@dataclass(frozen=True)
class Volley:
    seat: int
    target: Target
    rolls: tuple[Dice, ...]
    step: int

    @property
    def hit(self) -> bool:
        return hits(self.rolls[-1], self.target.number)


@dataclass(frozen=True, kw_only=True)
class GameState(State):
    settings: Settings
    players: tuple[Player, ...]
    intervals: tuple[Interval, ...] = ()
    current: int = 0
    step: int = 0
    """How many intervals were begun before this one. Going back adds to it too."""
    version: Version = "standard"
    """The one that the narrator gives."""
    ended: bool = False
    since: int = 0
    halfway: int = 0
    ends: int = 0
    worked: int = 0
    """Milliseconds, in the work intervals that are over."""
    moves_done: int = 0
    volleys: tuple[Volley, ...] = ()

    @property
    def over(self) -> bool:
        return self.ended

    @property
    def alone(self) -> bool:
        return len(self.seats) == 1 and not self.seats[0].members

    @property
    def has_dice(self) -> bool:
        return bool(self.players[0].to_go or self.players[0].moved)

    @property
    def interval(self) -> Interval:
        return self.intervals[self.current]

    @property
    def phase(self) -> Kind:
        return self.interval.kind if self.intervals else "warm-up"

    @property
    def coming(self) -> tuple[Interval, ...]:
        return self.intervals[self.current + 1 :]

    @property
    def next_move(self) -> Exercise | None:
        return next((each.move for each in self.coming if each.move), None)

    @property
    def previous(self) -> int:
        """Where going back leads: to the move before, or to the start."""
        return max((n for n in range(self.current) if self.intervals[n].move), default=0)

    @property
    def round(self) -> int:
        """From 1. A rest belongs to the work before it."""
        return sum(each.kind == "work" for each in self.intervals[: self.current + 1])

    @property
    def rounds(self) -> int:
        return sum(each.kind == "work" for each in self.intervals)

    @property
    def real_time_until(self) -> int:
        """The end of the class."""
        return self.ends + 1000 * sum(each.seconds for each in self.coming)

    @property
    def just_rolled(self) -> tuple[Volley, ...]:
        return tuple(volley for volley in self.volleys if volley.step == self.step)

    @property
    def habits(self) -> tuple[Target, ...]:
        """Those that any seat has moved, in the order that they came up."""
        return tuple(dict.fromkeys(volley.target for volley in self.volleys if volley.hit))

    @property
    def named(self) -> Target | None:
        """The habit of this interval: one that was just hit, and if possible for the first time."""
        just_hit = [volley.target for volley in self.just_rolled if volley.hit]
        earlier = (each for each in self.volleys if each.step < self.step and each.hit)
        known = {volley.target for volley in earlier}
        return min(just_hit, key=lambda target: target in known, default=None)

    @property
    def leaders(self) -> tuple[int, ...]:
        best = min(map(self.rank, self.everyone))
        return tuple(seat for seat in self.everyone if self.rank(seat) == best)

    def hits(self, seat: int) -> tuple[Volley, ...]:
        return tuple(volley for volley in self.volleys if volley.seat == seat and volley.hit)

    def rank(self, seat: int) -> tuple[int, int]:
        """The lowest leads. Misses do not count, so an extra volley never sets a seat back."""
        return -self.players[seat].moved, sum(len(volley.rolls) for volley in self.hits(seat))

    def clock_limit(self, *, away: bool) -> int:
        """Only what is shown or sounded counts. A group can finish the move that it has seen, and
        a page that misses a bell by long has been put to sleep."""
        if away:
            return 0 if self.alone else self.ends
        return self.ends + _LATEST_BELL_MS

    def did_well(self, seat: int) -> bool:
        """Where nobody won, nobody lost."""
        return seat in (self.winners or self.everyone)

    def turns(self, seat: int) -> int:
        return self.players[seat].moved

    def measures(self) -> dict[str, float]:
        if not self.has_dice:
            return {}
        rests = [number for number, each in enumerate(self.intervals) if each.kind == "rest"]
        with_a_hit = {volley.step for volley in self.volleys if volley.hit}
        last_third = rests[len(rests) * 2 // 3 :]
        return {
            "cards moved": fmean(player.moved for player in self.players),
            "% of rests with a hit": 100 * fmean(rest in with_a_hit for rest in rests),
            "% still open in the last third": 100
            * any(self._was_open(rest) for rest in last_third),
            "% with a shared win": 100 * (len(self.winners) > 1),
        }

    def _was_open(self, rest: int) -> bool:
        """Whether, as that rest began, a seat that went on to lose was level or ahead."""
        moved = Counter(each.seat for each in self.volleys if each.hit and each.step < rest)
        best = max(moved[seat] for seat in self.leaders)
        return any(moved[seat] >= best for seat in self.everyone if seat not in self.leaders)


def initial(seats: tuple[Seat, ...], settings: Settings) -> GameState:
    return GameState(seats=seats, settings=settings, players=(Player(),) * len(seats))


def apply(state: GameState, event: Event, at: int) -> GameState:
    match event:
        case events.ClassBegan(intervals, hands):
            assert len(hands) == len(state.seats)
            assert any(each.move for each in intervals)
            assert all((each.move is None) == (each.kind == "rest") for each in intervals)
            players = tuple(Player(hand) for hand in hands)
            return _begun(replace(state, intervals=intervals, players=players, step=-1), 0, at)
        case events.IntervalEnded():
            return _begun(_credited(state, at), state.current + 1, min(at, state.ends))
        case events.WentBack():
            return _begun(_credited(state, at), state.previous, at)
        case events.Extended(seconds):
            halfway = state.halfway + (seconds * 500 if at < state.halfway else 0)
            return replace(state, halfway=halfway, ends=state.ends + seconds * 1000)
        case events.VersionChosen(chosen):
            return replace(state, version=chosen)
        case events.Rewarded(seat):
            players = replaced(state.players, seat, _earning(state.players[seat]))
            return replace(state, players=players)
        case events.Volleyed(seat, rolls):
            return _rolled(state, Volley(seat, state.players[seat].to_go[0], rolls, state.step))
        case events.ClassEnded():
            return replace(_credited(state, at), ends=min(at, state.ends), ended=True, paused=False)
        case events.Won(seats):
            return replace(state, winners=seats)
    return state


def by_the_clock(state: GameState, now: int) -> GameState:
    """The class at the interval that the time says, for a screen that has yet to hear of it."""
    while state.coming and state.ends <= now and not state.over:
        state = apply(state, events.IntervalEnded(), now)
    return state


def _begun(state: GameState, current: int, at: int) -> GameState:
    length = state.intervals[current].seconds * 1000
    state = replace(state, current=current, step=state.step + 1)
    return replace(state, since=at, halfway=at + length // 2, ends=at + length)


def _credited(state: GameState, at: int) -> GameState:
    if state.phase != "work":
        return state
    state = replace(state, worked=state.worked + min(at, state.ends) - state.since)
    # Time that was added can be skipped again at no cost.
    if at < state.since + state.interval.seconds * 1000:
        return state
    players = tuple(map(_earning, state.players))
    return replace(state, players=players, moves_done=state.moves_done + 1)


def _earning(player: Player) -> Player:
    return replace(player, earned=player.earned + bool(player.to_go))


def _rolled(state: GameState, volley: Volley) -> GameState:
    before, moved = state.players[volley.seat], int(volley.hit)
    rolls = before.rolls + len(volley.rolls)
    player = Player(before.to_go[moved:], before.moved + moved, rolls, before.earned - 1)
    players = replaced(state.players, volley.seat, player)
    return replace(state, players=players, volleys=(*state.volleys, volley))
