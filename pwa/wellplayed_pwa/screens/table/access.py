"""Gives a handler the table that its path names."""

import functools
from collections.abc import Awaitable, Callable

from wellplayed_pwa.phone import Phone
from wellplayed_pwa.routing import Answer, Handler, Redirect, Screen
from wellplayed_pwa.storage.games import Unreadable
from wellplayed_pwa.tables import Table, seating


def at_table(handler: Callable[..., Awaitable[Answer]]) -> Handler:
    @functools.wraps(handler)
    async def seated(phone: Phone, table_id: str, *parts: str) -> Answer:
        try:
            table = await seating.table_called(phone, table_id)
        except Unreadable as reason:
            return Screen("saved/damaged.html", {"reason": str(reason)})
        return table if isinstance(table, Redirect) else await handler(phone, table, *parts)

    return seated


def table_in_view(phone: Phone) -> Table | None:
    return phone.table if phone.table and phone.path == f"/play/{phone.table.id}" else None


def seat_number(table: Table, text: str) -> int:
    """The seat that a path names, or the first one if it names none."""
    numbers = range(len(table.position.state.seats))
    return next((number for number in numbers if str(number) == text), 0)
