"""Running the table: the menu, latecomers, and changing a target."""

from wellplayed_engine import Command
from wellplayed_pwa.phone import Phone
from wellplayed_pwa.routing import Answer, Routes, Screen
from wellplayed_pwa.screens.table.access import at_table, seat_number
from wellplayed_pwa.screens.table.play import view_of
from wellplayed_pwa.tables import Table, seating

routes = Routes()


@routes.screen("/play/<id>/menu")
@at_table
async def menu(phone: Phone, table: Table) -> Answer:
    return Screen("table/menu.html", {"view": view_of(phone, table)})


@routes.screen("/play/<id>/join")
@at_table
async def latecomer(phone: Phone, table: Table) -> Answer:
    return Screen("table/join.html", {"view": view_of(phone, table)})


@routes.tap("/play/<id>/join")
@at_table
async def join(phone: Phone, table: Table) -> Answer:
    seat, name = seat_number(table, phone.form.get("seat", "")), phone.form.get("name", "")
    await table.send(Command("join", seat, name))
    phone.tell(f"{name.strip()} has joined {table.position.state.seats[seat].name}.")
    return seating.to(table)


@routes.screen("/play/<id>/target/<seat>")
@at_table
async def change_target(phone: Phone, table: Table, seat: str) -> Answer:
    view, number = view_of(phone, table), seat_number(table, seat)
    if not view.offered("target", number):
        return seating.to(table)
    return Screen("years/change_target.html", {"view": view, "seat": number})
