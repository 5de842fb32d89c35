"""A room's game as a big screen has it: everything shows, and nothing can be done."""

from wellplayed_engine import Command, Position, Refused, Setup
from wellplayed_pwa.tables import Connection, Table
from wellplayed_pwa.tables.rooms.follower import Follower

_ONLY_WATCHING = "This screen only watches."


class WatchedTable(Table):
    """One moment of the game, made afresh for each screen."""

    def __init__(self, watcher: Follower) -> None:
        assert watcher.pack is not None
        self.id, self.pack, self._watcher = watcher.code, watcher.pack, watcher

    @property
    def position(self) -> Position:
        assert self._watcher.room.position is not None
        return self._watcher.room.position

    @property
    def connection(self) -> Connection:
        return self._watcher.connection

    def now(self) -> int:
        return self._watcher.now()

    def tick_at(self) -> int | None:
        return self._watcher.tick_at()

    async def send(self, command: Command) -> None:
        raise Refused(_ONLY_WATCHING)

    async def rematch(self, setup: Setup) -> "WatchedTable":
        raise Refused(_ONLY_WATCHING)
