"""A game decided by a room's server."""

from collections.abc import Sequence

from wellplayed_engine import Command, Entry, Position, Setup
from wellplayed_engine.errors import TooFast
from wellplayed_engine.referee import TICK
from wellplayed_pwa.tables import Connection, Table
from wellplayed_pwa.tables.rooms.follower import Follower
from wellplayed_pwa.tables.rooms.member import Member

PREFIX = "room-"
REPEATS_IN_FLIGHT = 4
"""Enough for top speed with a round trip of a second, and few enough to leave one of a browser's
six connections free for a call."""


class WatchedTable(Table):
    """The game as a big screen has it: everything shows, and nothing can be done."""

    def __init__(self, follower: Follower) -> None:
        assert follower.room.position is not None
        assert follower.pack is not None
        self._follower, self.pack, self.id = follower, follower.pack, PREFIX + follower.code
        self._position = follower.room.position

    @property
    def position(self) -> Position:
        """The last that there was, if the room has just gone back to its lobby."""
        self._position = self._follower.room.position or self._position
        return self._position

    @property
    def connection(self) -> Connection:
        return self._follower.connection

    def now(self) -> int:
        return self._follower.now()

    def tick_at(self) -> int | None:
        return self._follower.tick_at()


class RoomTable(WatchedTable):
    def __init__(self, member: Member) -> None:
        super().__init__(member)
        self.member = member

    @property
    def seats(self) -> tuple[int, ...]:
        return self.member.room.members.seats_of(self.member.number)

    @property
    def is_host(self) -> bool:
        return self.member.is_host

    @property
    def narrates(self) -> bool:
        return self.member.number == self.member.room.members.narrator

    @property
    def awaited(self) -> Sequence[object]:
        return self.member.outbox.awaited

    async def send(self, command: Command) -> None:
        if command == TICK:
            if not self._held:
                self.member.tick()
        elif self.position.rules.move(command.type).repeatable:
            self._repeat(command)
        else:
            self.member.post(self._as_meant(command))

    async def rematch(self, setup: Setup) -> "RoomTable":
        self.member.post(Command("rematch"))
        return self

    def take_news(self) -> list[Entry]:
        news, self.member.news = self.member.news, []
        return news

    def _as_meant(self, command: Command) -> Command:
        """A host who takes over a seat that has nobody to go back to means to play it."""
        attended = self.seats + self.connection.elsewhere
        if command.type == "take_back" and command.seat not in attended:
            return Command("give_seat", command.seat, self.member.number)
        return command

    def _repeat(self, command: Command) -> None:
        """Repeats overlap where the rules allow it, so that a slow link plays as fast as any."""
        if reason := self.member.refusal(command):
            raise reason
        overlaps = self.position.rules.move(command.type).may_overlap(self.position.state)
        share = max(1, REPEATS_IN_FLIGHT // len(self.seats)) if overlaps else 1
        if self.awaited.count(command) >= share:
            raise TooFast("The dice are still in the air.")
        self.member.outbox.post(command, urgent=True)
