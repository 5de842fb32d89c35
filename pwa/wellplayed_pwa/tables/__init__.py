"""A table is where commands go. Screens and speech see only this interface."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from wellplayed_engine import Command, Entry, Position, Refused, Setup, referee
from wellplayed_engine.packs import Pack

Reach = Literal["connecting", "streaming", "polling", "lost"]
_ONLY_WATCHING = "This screen only watches."


@dataclass(frozen=True)
class Connection:
    """How a device stands with the server that holds its room."""

    code: str
    reach: Reach
    away: Mapping[int, str] = field(default_factory=dict)
    """By seat, the people whose phones have fallen silent."""
    elsewhere: tuple[int, ...] = ()
    """The seats of the other phones that are here."""
    may_take_over: bool = False
    deposed: bool = False
    """A guest made itself the host in this device's place."""
    stood_in_for: bool = False
    """The computer is playing all of this device's seats."""


class Table(ABC):
    """Its defaults are those of a device that only watches."""

    id: str
    """Its screen is at /play/ID."""
    pack: Pack
    _held = True

    @property
    @abstractmethod
    def position(self) -> Position: ...

    @property
    def seats(self) -> tuple[int, ...]:
        """The seats that this device acts for, whoever is playing them just now."""
        return ()

    @property
    def began_as_people(self) -> tuple[int, ...]:
        """The seats that began the game with a person in them."""
        return self.position.state.people

    @property
    def is_host(self) -> bool:
        """Whether this device may undo, end the game and start a rematch."""
        return False

    @property
    def narrates(self) -> bool:
        """Whether this is the one device in earshot that speaks."""
        return False

    @property
    def connection(self) -> Connection | None:
        """None at a table that needs no network."""
        return None

    @property
    def awaited(self) -> Sequence[object]:
        """The commands that have been sent, and whose outcome has yet to arrive."""
        return ()

    def legal_moves(self) -> list[Command]:
        """The game's moves that this device may make now: the table's first, then its seats'."""
        return referee.legal_for(self.position, self.seats, self.now(), host=self.is_host)

    def allows(self, command: Command) -> bool:
        """The same question about one command, which may be an unlisted one such as undo."""
        if not self.is_host and (not self.seats or self.position.rules.is_host_only(command.type)):
            return False
        return referee.refusal(self.position, command, self.now()) is None

    @abstractmethod
    def now(self) -> int:
        """Game time."""

    @abstractmethod
    def tick_at(self) -> int | None:
        """The game time at which this device should next send a tick."""

    def hold(self, held: bool) -> None:
        """Say whether the players are away from the game, so that its timers can wait."""
        self._held = held

    async def send(self, command: Command) -> None:
        """Make a move, or raise the reason that it is refused. Its outcome comes as news."""
        raise Refused(_ONLY_WATCHING)

    async def rematch(self, setup: Setup) -> "Table":
        """Play again with new dice: as `setup` says, or in a room as its lobby has it."""
        raise Refused(_ONLY_WATCHING)

    def take_news(self) -> list[Entry]:
        """The entries since this was last called."""
        return []


def beaten(table: Table) -> bool:
    """Whether people play on this device, and the game has ended well for none of them."""
    state = table.position.state
    here = set(state.people).intersection(table.seats)
    return bool(here and state.winners) and not any(map(state.did_well, here))
