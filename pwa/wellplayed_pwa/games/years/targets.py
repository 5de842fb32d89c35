"""Changing a target during a pause."""

from wellplayed_pwa.core import Answer, Routes, Screen
from wellplayed_pwa.screens.table.access import InView, seat_number
from wellplayed_pwa.tables.session import to_table

routes = Routes()


@routes.screen("/play/<id>/target/<seat>")
async def change_target(view: InView, seat: str) -> Answer:
    number = seat_number(view.table, seat)
    if not view.offered("target", number):
        return to_table(view.table)
    return Screen("games/years/change_target.html", {"view": view, "seat": number})
