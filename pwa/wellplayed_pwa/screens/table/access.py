"""Gives a handler the table that its path names, or its view."""

from typing import Annotated, Any

from wellplayed_engine.serialization import Malformed
from wellplayed_pwa.core import Abort, Screen
from wellplayed_pwa.screens.games import Games
from wellplayed_pwa.screens.table.view import View
from wellplayed_pwa.tables import Table
from wellplayed_pwa.tables.session import Session


async def _table_called(table_id: str, session: Session) -> Table:
    try:
        return await session.table_called(table_id)
    except Malformed as reason:
        raise Abort(Screen("screens/saved/damaged.html", {"reason": str(reason)})) from reason


AtTable = Annotated[Table, _table_called]


async def _view_of(table: AtTable, games: Games) -> View[Any]:
    return games.view_of(table)


InView = Annotated[View[Any], _view_of]


def seat_number(table: Table, text: str) -> int:
    """The seat that a path names, or the first one if it names none."""
    numbers = range(len(table.position.state.seats))
    return next((number for number in numbers if str(number) == text), 0)
