"""What a tab has open: one table at most, and one room at most."""

from typing import TypeVar
from urllib.parse import quote

from wellplayed_engine import Entry, Setup
from wellplayed_engine.packs import Pack
from wellplayed_pwa.core import Abort, Redirect, RequestContext
from wellplayed_pwa.storage import rooms
from wellplayed_pwa.storage.games import SavedGames
from wellplayed_pwa.storage.store import Store
from wellplayed_pwa.tables import Table
from wellplayed_pwa.tables.local import LocalTable
from wellplayed_pwa.tables.rooms.follower import Follower
from wellplayed_pwa.tables.rooms.member import Member
from wellplayed_pwa.tables.rooms.table import PREFIX, RoomTable
from wellplayed_pwa.tables.rooms.wire import Wire

F = TypeVar("F", bound=Follower)


class Session:
    def __init__(
        self, context: RequestContext, store: Store, saved: SavedGames, wire: Wire
    ) -> None:
        self._context, self._store, self._saved, self._wire = context, store, saved, wire
        self.table: Table | None = None
        self.follower: Follower | None = None
        self.news: list[Entry] = []
        """What happened at the table during the last request."""

    @property
    def in_view(self) -> Table | None:
        return (
            self.table if self.table and self._context.path == to_table(self.table).path else None
        )

    @property
    def at_hand(self) -> Table | None:
        """In view, or behind one of its own pages, such as its menu."""
        behind = self.table and self._context.path.startswith(f"{to_table(self.table).path}/")
        return self.table if behind else self.in_view

    def settle(self, *, away: bool) -> None:
        """After each request, collect the table's news and say whether its players are `away`."""
        self.news = self.table.take_news() if self.table else []
        if self.table:
            self.table.hold(away)
        if self.follower and self._context.path == "/":
            self.follower.attended = False

    async def start_game(
        self, setup: Setup, pack: Pack, seed: str = "", game_id: str = ""
    ) -> Table:
        clock = self._context.clock
        self.table = await LocalTable.start(self._saved, clock, setup, pack, seed, game_id)
        return self.table

    async def table_called(self, table_id: str) -> Table:
        """The table in use if it is that one; otherwise open it, or raise Malformed."""
        if table_id.startswith(PREFIX):
            return await self._table_in_room(table_id.removeprefix(PREFIX))
        if self.table is None or self.table.id != table_id:
            game = await self._saved.open(table_id)
            self.table = LocalTable(self._saved, game, self._context.clock)
        return self.table

    async def member_of(self, code: str) -> Member | None:
        """This phone in that room, if it has a ticket."""
        if isinstance(self.follower, Member) and self.follower.code == code:
            self.follower.attended = True
            return self.follower
        if (ticket := (await rooms.tickets(self._store)).get(code)) is None:
            return None
        member = Member(self._context, self._wire, rooms.KeptRoom(self._store, self._saved, ticket))
        await member.restore()
        return self._enter(member)

    def watcher_of(self, code: str) -> Follower:
        watcher = self.follower
        retrying = watcher and watcher.ending and not self._context.path.startswith("/watch/")
        if watcher is None or isinstance(watcher, Member) or watcher.code != code or retrying:
            return self._enter(Follower(self._context, self._wire, code))
        watcher.attended = True
        return watcher

    def close_room(self) -> None:
        """The seat stays this phone's, to come back to."""
        if self.follower:
            self.follower.tag, self.follower = "", None
        if self.table and self.table.connection:
            self.table = None
        self._wire.unfollow()

    def _enter(self, follower: F) -> F:
        self.close_room()
        self.follower, self.table = follower, None
        if not follower.ending:
            follower.connect()
        return follower

    async def _table_in_room(self, code: str) -> Table:
        """A room has a table only during a game. Otherwise its own screen says how things are."""
        member = await self.member_of(code)
        if not (member and member.ready and member.room.position) or member.ending:
            raise Abort(Redirect(f"/room/{quote(code, safe='') or '-'}"))
        if not (isinstance(self.table, RoomTable) and self.table.member is member):
            self.table = RoomTable(member)
        return self.table


def to_table(table: Table) -> Redirect:
    return Redirect(f"/play/{table.id}")
