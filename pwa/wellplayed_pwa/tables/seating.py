"""Sitting down at a table: a new game, or one that is under way."""

from wellplayed_engine import Setup
from wellplayed_engine.packs import Pack
from wellplayed_pwa.phone import Phone
from wellplayed_pwa.routing import Redirect
from wellplayed_pwa.tables import Table
from wellplayed_pwa.tables.local import LocalTable


async def start_game(phone: Phone, setup: Setup, pack: Pack, seed: str = "") -> LocalTable:
    table = phone.table = await LocalTable.start(phone.games, phone.clock, setup, pack, seed)
    return table


async def table_called(phone: Phone, table_id: str) -> Table:
    """The table in use if it is that one; otherwise open it, or raise Unreadable."""
    if phone.table is None or phone.table.id != table_id:
        phone.table = LocalTable(phone.games, await phone.games.open(table_id), phone.clock)
    return phone.table


def to(table: Table) -> Redirect:
    return Redirect(f"/play/{table.id}")
