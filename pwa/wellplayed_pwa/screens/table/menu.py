"""Running the table: the menu, latecomers, and one seat in full."""

from wellplayed_engine import Command, Refused
from wellplayed_pwa.core import Answer, RequestContext, Routes
from wellplayed_pwa.screens.table.access import AtTable, InView, seat_number
from wellplayed_pwa.tables.session import to_table

routes = Routes()


@routes.screen("/play/<id>/menu")
async def menu(view: InView) -> Answer:
    return view.sheet("screens/table/menu.html")


@routes.screen("/play/<id>/join")
async def latecomer(view: InView) -> Answer:
    return view.sheet("screens/table/join.html")


@routes.tap("/play/<id>/join")
async def join(table: AtTable, context: RequestContext) -> Answer:
    if "seat" not in context.form:  # Enter was pressed in the box.
        raise Refused("Now tap the team that they join.")
    seat, name = seat_number(table, context.form["seat"]), context.form.get("name", "")
    await table.send(Command("join", seat, name))
    if not table.connection:  # A room says so itself, once its server has agreed.
        context.tell(f"{name.strip()} has joined {table.position.state.seats[seat].name}.")
    return to_table(table)


@routes.screen("/play/<id>/seat/<seat>")
async def seat_in_full(view: InView, seat: str) -> Answer:
    return view.seat_screen(seat_number(view.table, seat))
