"""The contract that a game fulfils, and the types that it is written in."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from importlib import import_module
from typing import Any, ClassVar, Self, TypeVar, dataclass_transform

from wellplayed_engine.chance import Chance
from wellplayed_engine.errors import InvalidCommand
from wellplayed_engine.packs.model import Pack
from wellplayed_engine.seats import Seat

T = TypeVar("T")
Value = int | str | None
FEWEST_CALORIES = "lightest"


@dataclass(frozen=True)
class Command:
    """Something that a player wants to do. With no seat, it speaks for the whole table."""

    type: str
    seat: int | None = None
    value: Value = None

    @property
    def mover(self) -> int:
        """The seat, in a move that is known to have one."""
        assert self.seat is not None
        return self.seat


@dataclass_transform(frozen_default=True)
class Event:
    """Something that happened. Each subclass is a frozen dataclass, whose name is saved with it."""

    type: ClassVar[str]
    final: ClassVar[bool] = False
    """Undo never goes back across this event."""
    overtakes: ClassVar[bool] = True
    """In a room, this event could give a command that is already on its way another meaning."""
    secret: ClassVar[str] = ""
    """The field, if any, that is None for every reader but the event's own seat."""

    def __init_subclass__(cls) -> None:
        cls.type = re.sub(r"(?<=.)(?=[A-Z])", "_", cls.__name__).lower()
        dataclass(frozen=True)(cls)

    @property
    def undoable(self) -> bool:
        """Whether a person decided it, or rolled it with a real die. Undo goes back to those."""
        return getattr(self, "by_hand", False) or getattr(self, "real", False)

    @property
    def seats_named(self) -> tuple[int, ...]:
        """From its `seat` or its `seats`, whichever it has."""
        return (self.seat,) if hasattr(self, "seat") else getattr(self, "seats", ())

    def masked(self, seats: Iterable[int]) -> Self:
        """This event as someone who holds only `seats` may see it."""
        if not self.secret or self.seats_named[0] in seats:
            return self
        return replace(self, **{self.secret: None})  # type: ignore[type-var]


class Won(Event):
    seats: tuple[int, ...]


@dataclass(frozen=True)
class PersonalBest:
    """A result that can be a personal best. Of two of one kind, the lower figure is better."""

    kind: str
    figure: int


@dataclass(frozen=True)
class Pick:
    """A choice on a pack's card, by the card's key."""

    card: str
    best: bool
    asked: str = FEWEST_CALORIES
    """That, a nutrient, or the number of calories to get closest to."""


@dataclass(frozen=True, kw_only=True)
class State:
    """What the state of every game has."""

    seats: tuple[Seat, ...]
    paused: bool = False
    winners: tuple[int, ...] = ()

    takes_latecomers: ClassVar[bool] = False
    """Whether people may come and go: a room adds a seat at any time, and waits for none."""

    @property
    def over(self) -> bool:
        return bool(self.winners)

    @property
    def everyone(self) -> range:
        return range(len(self.seats))

    @property
    def people(self) -> tuple[int, ...]:
        """The seats that the computer is not playing."""
        return tuple(number for number, seat in enumerate(self.seats) if not seat.computer)

    @property
    def real_time_until(self) -> int:
        """People are exercising until this game time, so only a pause stops the clock before it."""
        return 0

    def clock_limit(self, *, away: bool) -> int | None:
        """The game time at which one device's clock waits, with its players there or `away`."""
        return self.real_time_until if away else None

    def turns(self, seat: int) -> int:
        """How many goes a seat has had."""
        raise NotImplementedError

    def did_well(self, seat: int) -> bool:
        """Whether the end of the game is something for a seat to cheer."""
        return seat in self.winners

    def personal_best(self, seat: int) -> PersonalBest | None:
        """What a seat did in a finished game, if other games can be measured against it."""
        return None

    def picks(self, seat: int) -> tuple[Pick, ...]:
        return ()

    @property
    def can_challenge(self) -> bool:
        """Whether another device could deal the same game from its seed."""
        return False

    def challenge_score(self, seat: int) -> tuple[int, int]:
        """A seat's score, and how far it was from finishing. Lower is better."""
        return 0, 0

    def measures(self) -> dict[str, float]:
        """Figures of a finished game, for a simulation to average."""
        return {}

    def check_one_device(self) -> None:
        """Raise BadSetup if its people could not all play on one screen."""

    def up(self, seat: int) -> str:
        """Who acts for a seat now: a team's members take it in turns."""
        name, members = self.seats[seat].name, self.seats[seat].members
        member = members[self.turns(seat) % len(members)] if members else name
        return name if member == name else f"{member} of {name}"


@dataclass(frozen=True)
class Due:
    """A move that happens by itself at a game time: a computer's, or the end of a countdown."""

    at: int
    type: str
    seat: int | None = None
    limit: bool = False
    """It ends the game's time, so it waits for no chance to speak."""
    settles: bool = False
    """It makes its seat's choice final."""


@dataclass(frozen=True)
class Context:
    """All that a decision may draw on besides the state."""

    pack: Pack
    chance: Chance
    now: int


@dataclass(frozen=True)
class Move:
    """One row of a game's table of moves. Each function is given that game's own state."""

    play: Callable[[Any, Command, Context], list[Event]]
    """What the move leads to."""
    check: Callable[[Any, Command, int], None] = lambda state, command, now: None
    """Raises the reason, if the move is not allowed now."""
    phases: Collection[str] | None = None
    """The phases in which `legal` may list it; None for all. Other phases are `check`'s affair."""
    seated: bool = True
    """It is one seat's move, and not the whole table's."""
    values: Callable[[Any, Any], Collection[Value]] = lambda state, seat: (None,)
    unlisted_values: Collection[Value] = ()
    """Also allowed, but too many or too rare for `legal` to list."""
    bad_value: str = ""
    """The refusal for any other value. `{count}` is how many there are."""
    is_detour: Callable[[Any, Command], bool] = lambda state, command: False
    """Whether it brings the end no nearer, as a change of mind does."""
    while_paused: bool = False
    host_only: bool = False
    goes_stale: bool = False
    """If it reached a room late, it would still be legal, and mean something else."""
    repeatable: bool = False
    """Players make it as fast as they can, so a late one is of no use."""
    may_overlap: Callable[[Any], bool] = lambda state: False
    """Whether it may be repeated before the last one's outcome has been seen."""
    narration_ms: int = 4000
    """When it falls due in a room, how long other phones leave the narrator's to finish."""


_NO_MOVE = Move(lambda state, command, context: [])


@dataclass
class Game:
    """A game's rules. Each function is given that game's own `Settings` or `GameState`."""

    package: str
    """Every game keeps each part of its rules in a module of the same name."""
    title: str
    seats: range
    packs: Callable[[Any], tuple[str, ...]] = lambda settings: ("everyday",)
    """The built-in packs that it is played with, unless the players bring their own."""
    edition: Callable[[Any], int | None] = lambda settings: None
    """Their edition, if the settings need one other than the newest."""
    host_pauses: bool = False
    """In a room, only the host may pause and resume it."""

    def __post_init__(self) -> None:
        names = ("settings", "state", "events", "moves", "timers")
        modules = (import_module(f"{self.package}.{name}") for name in names)
        settings, state, events, moves, timers = modules
        self.Settings: type[Any] = settings.Settings
        self.check: Callable[[tuple[Seat, ...], Any], None] = settings.check
        """Raises BadSetup if the settings make no game, whatever the pack."""
        self.GameState: type[State] = state.GameState
        self.initial: Callable[[tuple[Seat, ...], Any], State] = state.initial
        self.events = [kind for kind in Event.__subclasses__() if kind in vars(events).values()]
        self.apply: Callable[[Any, Event, int], State] = state.apply
        self.start: Callable[[Any, Context], list[Event]] = moves.start
        """The first events, or BadSetup if the pack does not suit the settings."""
        self.moves: Mapping[str, Move] = moves.MOVES
        self.due: Callable[[Any], Iterable[Due]] = timers.due
        self.run: Callable[[Any, Due, Context], list[Event]] = timers.run
        """What happens when that falls due."""

    def move(self, kind: str) -> Move:
        """A command that is not one of this game's moves has every default."""
        return self.moves.get(kind, _NO_MOVE)

    def offers(self, state: Any, seat: int | None) -> Iterator[Command]:
        """The commands worth verifying for a seat, or with None for the whole table."""
        for kind, move in self.moves.items():
            in_phase = move.phases is None or state.phase in move.phases
            if in_phase and move.seated == (seat is not None):
                yield from (Command(kind, seat, value) for value in move.values(state, seat))

    def verify(self, state: State, command: Command, now: int) -> None:
        """Raise the reason, if the command is not allowed."""
        if (move := self.moves.get(command.type)) is None:
            raise InvalidCommand(f"{self.title} has no command {command.type[:40]!r}.")
        if move.seated and command.seat is None:
            raise InvalidCommand("That command needs a seat.")
        move.check(state, command, now)
        values = move.values(state, command.seat)
        if command.value in values or command.value in move.unlisted_values:
            return
        if None in values and not move.bad_value:
            raise InvalidCommand(f"{command.type.capitalize()} takes no value.")
        choices = f"That should be one of: {', '.join(map(str, values))}."
        raise InvalidCommand(move.bad_value.format(count=len(values)) or choices)

    def is_detour(self, state: State, command: Command) -> bool:
        return self.move(command.type).is_detour(state, command)

    def is_host_only(self, kind: str) -> bool:
        pausing = self.host_pauses and kind in ("pause", "resume")
        return pausing or kind == "undo" or self.move(kind).host_only


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])
