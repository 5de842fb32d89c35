"""Getting into a room: hosting one, joining by its code, or going back to one."""

from wellplayed_engine.packs import BUILTIN
from wellplayed_pwa.core import Answer, Redirect, RequestContext, Routes, Screen
from wellplayed_pwa.screens.common.choices import chosen
from wellplayed_pwa.screens.packs import blend
from wellplayed_pwa.screens.packs.shelf import PackShelf
from wellplayed_pwa.screens.rooms.seat_request import Entrance, tidy_code
from wellplayed_pwa.screens.rooms.settings import GAME, usual_settings
from wellplayed_pwa.screens.setup.drafts import Drafts
from wellplayed_pwa.storage import rooms
from wellplayed_pwa.storage.store import Store
from wellplayed_pwa.tables.rooms.wire import Reply, Wire

routes = Routes()

_CODE_LENGTH = 4


@routes.screen("/together")
async def ways_in(context: RequestContext, store: Store, wire: Wire, entrance: Entrance) -> Answer:
    await entrance.show_at("/together")
    if context.path != "/together":
        await check_server(context, entrance, wire)
    tickets = await rooms.tickets(store)
    return Screen("screens/rooms/join.html", {"entrance": entrance, "tickets": tickets})


@routes.tap("/together/check")
async def check_server(context: RequestContext, entrance: Entrance, wire: Wire) -> None:
    async def then(reply: Reply) -> None:
        entrance.server = reply
        if reply.error == "update_app":
            context.effect("look_for_update")

    entrance.server = None
    wire.call("health", then=then)


@routes.screen("/join/<code>")
async def invited(code: str, context: RequestContext, store: Store, entrance: Entrance) -> Answer:
    if not context.device.get("rooms"):
        context.tell("This copy of Well Played has no rooms. Ask the host for their link.")
        return Redirect("/")
    code = entrance.code = tidy_code(code)[:_CODE_LENGTH]
    return Redirect(f"/room/{code}" if code in await rooms.tickets(store) else "/together")


@routes.tap("/together")
async def join(context: RequestContext, store: Store, entrance: Entrance) -> Answer:
    entrance.read_form()
    if not (
        len(entrance.code) == _CODE_LENGTH and entrance.code.isascii() and entrance.code.isalpha()
    ):
        entrance.problem = "A room's code is four letters. It is on the host's screen."
    elif "watch" in context.form:
        return Redirect(f"/watch/{entrance.code}")
    elif entrance.code in await rooms.tickets(store):
        return Redirect(f"/room/{entrance.code}")
    else:
        await entrance.join(context.form.get("as"))
    return None


@routes.screen("/host")
async def host(shelf: PackShelf, entrance: Entrance) -> Answer:
    await entrance.show_at("/host")
    choices = (GAME, *await blend.questions(shelf, entrance, BUILTIN))
    return Screen("screens/rooms/host.html", {"entrance": entrance, "choices": choices})


@routes.screen("/host/game/<game>")
async def host_game(game: str, entrance: Entrance) -> Answer:
    entrance.game = game if game in GAME.answers else entrance.game
    return Redirect("/host")


@routes.tap("/host")
async def choose(context: RequestContext, shelf: PackShelf, entrance: Entrance) -> None:
    entrance.read_form()
    choices = (GAME, *await blend.questions(shelf, entrance, BUILTIN))
    vars(entrance).update(chosen(choices, entrance, context.form))


@routes.tap("/host/open")
async def open_room(drafts: Drafts, shelf: PackShelf, entrance: Entrance) -> None:
    entrance.read_form()
    own = await blend.blended(shelf, entrance, BUILTIN)
    settings = await usual_settings(drafts, entrance.game)
    pack = own[0] if own else None
    await entrance.open_room({"game": entrance.game, "settings": settings, "pack": pack})
