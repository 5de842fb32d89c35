"""A class as it is shown."""

from itertools import groupby
from math import ceil

from wellplayed_engine.game import Event
from wellplayed_engine.packs import Habit
from wellplayed_engine.prose import counted
from wellplayed_engine.targets import Target
from wellplayed_engine.workout import GameState, events
from wellplayed_engine.workout.exercises import Exercise
from wellplayed_engine.workout.state import VOLLEY, Volley
from wellplayed_engine.workout.transitions import by_the_clock
from wellplayed_pwa.core import Screen
from wellplayed_pwa.games.workout.figure import Figure, figure
from wellplayed_pwa.screens.table.view import View
from wellplayed_pwa.storage.preferences import Preferences
from wellplayed_pwa.tables import Table


class ClassView(View[GameState]):
    big_screen_template = "games/workout/big_screen.html"
    seat_label = review_label = "Habits"
    volley_rolls = VOLLEY

    def __init__(self, table: Table, preferences: Preferences) -> None:
        super().__init__(table, preferences)
        self.state = by_the_clock(self.state, self.now)

    @property
    def template(self) -> str:
        return "games/workout/class.html"

    @property
    def scene(self) -> str:
        return f"{self.state.phase} {self.state.current}"

    @property
    def step(self) -> str:
        return self.state.phase

    @property
    def moments(self) -> list[int]:
        return [] if self.state.paused else [self.state.halfway, self.state.ends]

    @property
    def interval_id(self) -> str:
        return f"{self.table.id}-{self.state.current}"

    @property
    def count(self) -> str:
        state = self.state
        return f" · {state.round} of {state.rounds}" if state.phase in ("work", "rest") else ""

    @property
    def whereabouts(self) -> str:
        minutes = ceil((self.state.real_time_until - self.now) / 60_000)
        stage = self.state.phase.capitalize() + self.count
        return f"{stage}, with {counted(max(minutes, 1), 'minute')} left."

    @property
    def move(self) -> Exercise:
        """The one being done, or in a rest the one to get ready for."""
        move = self.state.interval.move or self.state.next_move
        assert move is not None
        return move

    @property
    def figure(self) -> Figure | None:
        return figure(self.move.id, self.state.settings.place)

    @property
    def side(self) -> int:
        """1 or 2 while a one-sided move is being done, and otherwise 0."""
        one_sided = self.move.one_sided and self.state.phase != "rest"
        return 1 + (self.now >= self.state.halfway) if one_sided else 0

    @property
    def progress(self) -> list[tuple[str, str]]:
        """The kind of each stretch of the class, and whether it is done, under way or to come."""
        state = self.state
        starts = [
            (kind, next(run)[0])
            for kind, run in groupby(enumerate(state.intervals), key=lambda each: each[1].kind)
            if kind != "rest"
        ]
        here = max(start for _, start in starts if start <= state.current)
        return [(kind, "done" if at < here else "now" if at == here else "") for kind, at in starts]

    def volley(self, seat: int) -> Volley | None:
        """The seat's latest in this interval."""
        return next((each for each in self.state.just_rolled[::-1] if each.seat == seat), None)

    def gained(self, seat: int) -> int:
        return sum(each.hit for each in self.state.just_rolled if each.seat == seat)

    def habit(self, target: Target) -> Habit:
        return self.table.pack.habit(target.colour, target.number)

    def actions(self, colour: str) -> list[str]:
        """The habits of that colour that came up."""
        return [self.habit(each).action for each in self.state.habits if each.colour == colour]

    def score(self, seat: int) -> int:
        return sorted(map(self.state.rank, self.state.everyone)).index(self.state.rank(seat))

    def result(self, seat: int) -> str:
        moved, rolls = self.state.players[seat].moved, self.state.rank(seat)[1]
        level = sum(player.moved == moved for player in self.state.players) > 1
        return counted(moved, "card") + (f", {counted(rolls, 'roll')}" if level and moved else "")

    @property
    def headline(self) -> str:
        if len(self.names) == 1 or not self.state.habits:
            return "Class done"
        if len(winners := self.state.winners) == 1:
            return f"A win for {self.names[winners[0]]}"  # Not "Blues wins".
        return super().headline

    def seat_screen(self, seat: int) -> Screen:
        return Screen("games/workout/habits.html", {"view": self, "seat": seat})

    def sound_of(self, event: Event, seat: int) -> str | None:
        """A rest's own volleys fall under its bell."""
        return "heard" if isinstance(event, events.Rewarded) else None
