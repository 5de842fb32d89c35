"""What the templates need to know of a table, in any game."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Generic, TypeVar, cast

from wellplayed_engine import Command, referee
from wellplayed_engine.challenge import ChallengeScore
from wellplayed_engine.game import Event, State
from wellplayed_engine.log import Decision
from wellplayed_engine.packs import Habit
from wellplayed_engine.targets import Target
from wellplayed_pwa.core import Screen, formatting
from wellplayed_pwa.core.actions import TableCommand
from wellplayed_pwa.core.characters import Remark, remark_on_ending
from wellplayed_pwa.storage.preferences import Preferences
from wellplayed_pwa.tables import Table, beaten

S = TypeVar("S", bound=State)


@dataclass(frozen=True)
class Standing:
    place: int
    seat: int
    result: str


class View(Generic[S]):
    """One is made for each request. A game gives these as constants, or in its `__init__`."""

    template: str
    big_screen_template: str
    scene: str
    """Changes whenever a button on this device would mean something else."""
    earlier_scene: str = ""
    """One whose buttons still mean the same."""
    step: str
    """The step of play, for a first game to explain."""
    moments: Sequence[int] = ()
    """Game times at which the screen changes without any event."""
    reader: int | None = None
    """The seat that reads cards out, in a game that has one."""
    seat_label: str
    """What a seat in full is called; `review_label` is the same once the game is over."""
    review_label: str
    decisions: ClassVar[dict[str, str]] = {}
    """What each type of event that can be undone is called."""
    runs_behind_sheets: ClassVar[bool] = False
    """Its clock and bells go on while the menu, or another of its pages, is open."""

    def __init__(self, table: Table, preferences: Preferences) -> None:
        self.table, self.preferences = table, preferences
        self.state = cast(S, table.position.state)
        self.game = table.position.game
        self.path = f"/play/{table.id}"
        self.now = table.now()
        self.names = [seat.name for seat in self.state.seats]
        self.short_names = formatting.short_names(tuple(self.names))
        self.initials = formatting.initials(self.state.seats)
        self.mine = [seat for seat in self.state.people if seat in table.seats]
        """The seats that people play on this device."""

    def sheet(self, template: str, **values: object) -> Screen:
        """One of the game's own pages."""
        live = self.runs_behind_sheets and not (self.state.over or self.state.paused)
        return Screen(template, {"view": self, **values}, live=live)

    @property
    def undo_detail(self) -> str:
        decisions = self.table.position.decisions
        return f"Back to before {self.decision(decisions[-1])}." if decisions else ""

    def decision(self, decision: Decision) -> str:
        """As undo names it."""
        name = "" if decision.seat is None else self.names[decision.seat]
        return self.decisions.get(decision.type, "the last decision").format(name=name)

    def score(self, seat: int) -> int:
        """Lower is better."""
        raise NotImplementedError

    def lasted(self, seat: int) -> int:
        """How far it got in a tie-break."""
        return 0

    def result(self, seat: int) -> str:
        raise NotImplementedError

    def score_line(self, score: ChallengeScore) -> str:
        """A challenge's result, with whose it is."""
        raise NotImplementedError

    def seat_screen(self, seat: int) -> Screen:
        raise NotImplementedError

    def sound_of(self, event: Event, seat: int) -> str | None:
        raise NotImplementedError

    @cached_property
    def moves(self) -> list[Command]:
        """Buttons are made from these, so that they cannot disagree with the rules."""
        return self.table.legal_moves()

    def offered(self, kind: str, seat: int | None = None) -> list[Command]:
        return [move for move in self.moves if move.type == kind and seat in (None, move.seat)]

    def allows(self, kind: str, seat: int | None = None, value: int | None = None) -> bool:
        return self.table.allows(Command(kind, seat, value))

    def act(
        self, kind: str, seat: int | None = None, value: int | str | None = None
    ) -> TableCommand:
        return self.send(Command(kind, seat, value))

    def send(self, command: Command) -> TableCommand:
        """What a button needs to send this command."""
        return TableCommand(self.path, command, command in self.table.awaited)

    def is_away(self, seat: int) -> bool:
        return bool(self.table.connection and seat in self.table.connection.away)

    def habit(self, target: Target) -> Habit:
        return self.table.pack.habit(target.colour, target.number)

    def verdict(self, ours: ChallengeScore, theirs: ChallengeScore) -> str:
        mine, other = (ours.to_go, ours.score), (theirs.to_go, theirs.score)
        verb = "beats" if mine < other else "ties with" if mine == other else "is behind"
        return f"{ours.name} {verb} {theirs.name}"

    @cached_property
    def due_in(self) -> int | None:
        """Milliseconds until something happens by itself."""
        coming = referee.due(self.table.position)
        return max(0, coming.at - self.now) if coming else None

    @property
    def beaten(self) -> bool:
        return beaten(self.table)

    @property
    def parting_remark(self) -> Remark | None:
        return remark_on_ending(self.state.seats, self.state.winners, self.table.began_as_people)

    @property
    def headline(self) -> str:
        """Over the results."""
        return formatting.who_won(formatting.named(self.state.winners, self.names))

    @property
    def standings(self) -> list[Standing]:
        def order(seat: int) -> tuple[bool, int, int]:
            return seat not in self.state.winners, self.score(seat), -self.lasted(seat)

        seats = sorted(range(len(self.names)), key=order)
        orders = [order(seat) for seat in seats]
        return [Standing(orders.index(order(seat)) + 1, seat, self.result(seat)) for seat in seats]
