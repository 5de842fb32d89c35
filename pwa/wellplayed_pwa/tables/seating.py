"""Sitting down at a table: a new game, or one that is under way."""

from urllib.parse import quote

from wellplayed_engine import Setup
from wellplayed_engine.packs import Pack
from wellplayed_pwa.phone import Phone
from wellplayed_pwa.rooms import presence
from wellplayed_pwa.routing import Redirect
from wellplayed_pwa.tables import Table, room
from wellplayed_pwa.tables.local import LocalTable


async def start_game(phone: Phone, setup: Setup, pack: Pack, seed: str = "") -> LocalTable:
    table = phone.table = await LocalTable.start(phone.games, phone.clock, setup, pack, seed)
    return table


async def table_called(phone: Phone, table_id: str) -> Table | Redirect:
    """The table in use if it is that one; otherwise open it, or raise Unreadable."""
    if table_id.startswith(room.PREFIX):
        return await _in_room(phone, table_id.removeprefix(room.PREFIX))
    if phone.table is None or phone.table.id != table_id:
        phone.table = LocalTable(phone.games, await phone.games.open(table_id), phone.clock)
    return phone.table


def to(table: Table) -> Redirect:
    return Redirect(f"/play/{table.id}")


async def _in_room(phone: Phone, code: str) -> Table | Redirect:
    """A room has a table only while a game is on. Otherwise its own screen says how things are."""
    member = await presence.member_of(phone, code)
    if not (member and member.ready and member.room.position) or member.ending:
        return Redirect(f"/room/{quote(code, safe='') or '-'}")
    if not (isinstance(phone.table, room.RoomTable) and phone.table.member is member):
        phone.table = room.RoomTable(member)
    return phone.table
