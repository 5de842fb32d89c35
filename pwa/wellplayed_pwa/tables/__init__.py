"""A table is where commands go. Screens and voice see only this interface."""

from typing import Protocol

from wellplayed_engine import Command, Entry, Position
from wellplayed_engine.packs import Pack


class Table(Protocol):
    @property
    def id(self) -> str:
        """Its screen is at /play/ID."""

    @property
    def position(self) -> Position: ...

    @property
    def pack(self) -> Pack: ...

    @property
    def seats(self) -> tuple[int, ...]:
        """The seats that this device acts for, whoever is playing them just now."""

    @property
    def is_host(self) -> bool:
        """Whether this device may undo, end the game and start a rematch."""

    def now(self) -> int:
        """Game time."""

    def hold(self, held: bool) -> None:
        """Say whether the players are away from the game, so that its timers can wait."""

    async def send(self, command: Command) -> None:
        """Make a move, or raise the reason that it is refused."""

    def take_news(self) -> list[Entry]:
        """The entries since this was last called."""
