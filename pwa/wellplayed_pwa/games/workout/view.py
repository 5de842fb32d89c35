"""A class as it is shown."""

from itertools import pairwise
from math import ceil

from wellplayed_engine.game import Event
from wellplayed_engine.prose import counted
from wellplayed_engine.workout import GameState, events
from wellplayed_engine.workout.exercises import Exercise, Version
from wellplayed_engine.workout.state import VOLLEY, Volley, by_the_clock
from wellplayed_pwa.core import Screen
from wellplayed_pwa.games.workout.figure import Figure, figure
from wellplayed_pwa.screens.table.view import Standing, View
from wellplayed_pwa.storage.preferences import Preferences
from wellplayed_pwa.tables import Table

_LABELS = {"seated": "Seated", "gentle": "Gentle", "standard": "", "hard": "Harder"}


class ClassView(View[GameState]):
    big_screen_template = "games/workout/big_screen.html"
    seat_label = review_label = "Habits"
    template = "games/workout/class.html"
    volley_rolls = VOLLEY
    runs_behind_sheets = True

    def __init__(self, table: Table, preferences: Preferences) -> None:
        super().__init__(table, preferences)
        state = self.state = by_the_clock(self.state, self.now)
        self.scene, self.step = f"{state.phase} {state.step}", state.phase
        self.moments = [] if state.paused else [state.halfway, state.ends]
        self.interval_id = f"{table.id}-{state.step}"

    @property
    def bells(self) -> dict[str, str | None]:
        """For bell.js: the sounds of this interval's start, middle and end."""
        state, half = self.state, (self.state.ends - self.state.halfway) // 1000
        start, *after = (
            "rest" if each.kind == "rest" else "bell"
            for each in state.intervals[state.current :][:2]
        )
        middle = "sides" if self.side else "halfway" if state.phase == "work" else None
        return {"start": start, str(half): middle, "0": after[0] if after else "rest"}

    @property
    def stage(self) -> str:
        return "Water break" if self.state.interval.water else self.state.phase.capitalize()

    @property
    def count(self) -> str:
        state = self.state
        counts = state.phase == "work" or (state.phase == "rest" and state.round)
        return f" · {state.round} of {state.rounds}" if counts else ""

    @property
    def whereabouts(self) -> str:
        minutes = ceil((self.state.real_time_until - self.now) / 60_000)
        return f"{self.stage}{self.count}, with {counted(max(minutes, 1), 'minute')} left."

    @property
    def move(self) -> Exercise | None:
        """The one being done, or in a rest the one to get ready for."""
        return self.state.interval.move or self.state.next_move

    @property
    def notes(self) -> list[tuple[str, str]]:
        """How to do the move, by version: the class's own, and for a group the easier ones too."""
        state, move = self.state, self.move
        if state.interval.wind_down or not move:
            return [("", state.interval.cue)]
        wanted: list[Version] = [state.version]
        if state.version == "hard" or not state.alone:
            wanted.insert(0, "standard")
        if not state.alone:
            wanted += state.settings.versions[:-2]
        versions = dict(move.version(each) for each in wanted)
        return [(_LABELS[version], how) for version, how in versions.items() if how]

    @property
    def figure(self) -> Figure | None:
        return figure(self.move.id, self.state.settings.place) if self.move else None

    @property
    def side(self) -> int:
        """1 or 2 while a one-sided move is being done, and otherwise 0."""
        move = self.state.interval.move
        return 1 + (self.now >= self.state.halfway) if move and move.one_sided else 0

    @property
    def progress(self) -> list[tuple[str, str]]:
        """The kind of each stretch of the class, and whether it is done, under way or to come."""
        kinds = [each.kind for each in self.state.intervals]
        starts = [
            (kind, at)
            for at, (before, kind) in enumerate(pairwise([None, *kinds]))
            if kind == "work" or (kind and kind not in ("rest", before))
        ]
        here = max((at for _, at in starts if at <= self.state.current), default=-1)
        return [(kind, "done" if at < here else "now" if at == here else "") for kind, at in starts]

    @property
    def leaders(self) -> tuple[int, ...]:
        """Nobody, while all are level."""
        return self.state.leaders if len(self.state.leaders) < len(self.names) else ()

    def volley(self, seat: int) -> Volley | None:
        """The seat's latest in this interval."""
        return next((each for each in self.state.just_rolled[::-1] if each.seat == seat), None)

    def gained(self, seat: int) -> int:
        return sum(each.hit for each in self.state.just_rolled if each.seat == seat)

    def actions(self, colour: str) -> list[str]:
        """The habits of that colour that came up."""
        return [self.habit(each).action for each in self.state.habits if each.colour == colour]

    def score(self, seat: int) -> int:
        return sorted(map(self.state.rank, self.state.everyone)).index(self.state.rank(seat))

    def result(self, seat: int) -> str:
        moved, rolls = self.state.players[seat].moved, self.state.rank(seat)[1]
        level = sum(player.moved == moved for player in self.state.players) > 1
        tie_break = f", {counted(rolls, 'roll')}" if level and moved else ""
        return counted(moved, "habit") + tie_break if self.state.has_dice else ""

    @property
    def standings(self) -> list[Standing]:
        return [] if self.state.over and not self.state.winners else super().standings

    @property
    def beaten(self) -> bool:
        """There is no trophy for a class that ended before any round did."""
        return super().beaten or not self.state.moves_done

    @property
    def headline(self) -> str:
        if len(self.names) == 1 or not self.state.habits:
            return "Class done" if self.state.moves_done else "Class ended"
        if len(winners := self.state.winners) == 1:
            return f"A win for {self.names[winners[0]]}"  # Not "Blues wins".
        return super().headline

    def seat_screen(self, seat: int) -> Screen:
        return self.sheet("games/workout/habits.html", seat=seat)

    def sound_of(self, event: Event, seat: int) -> str | None:
        """A rest's own volleys fall under its bell."""
        if isinstance(event, events.ClassEnded) and not self.state.winners:
            return "won" if self.state.moves_done else None
        return "heard" if isinstance(event, events.Rewarded) else None
