"""Getting into a room: hosting one, joining by its code, or going back to one."""

import functools
import secrets
from dataclasses import dataclass, field
from typing import Any

from wellplayed_engine import Refused
from wellplayed_engine.games import GAMES
from wellplayed_engine.packs import BUILTIN, Pack
from wellplayed_engine.seats import clean_name
from wellplayed_pwa.phone import Phone
from wellplayed_pwa.rooms import presence, wire
from wellplayed_pwa.rooms.wire import Reply
from wellplayed_pwa.routing import Answer, Redirect, Routes, Screen
from wellplayed_pwa.screens.choices import chosen
from wellplayed_pwa.screens.packs.choosing import chosen_packs, pack_choice
from wellplayed_pwa.screens.together.settings import GAME, usual_settings
from wellplayed_pwa.storage import rooms
from wellplayed_pwa.storage.rooms import KeptRoom, Ticket

routes = Routes()

_CODE_LENGTH = 4
_TRIES = 4
_KEEP_SECONDS = 7 * 86_400


@dataclass
class _Entrance:
    """What has been typed and chosen on the way in."""

    code: str = ""
    name: str = ""
    game: str = next(iter(GAMES))
    packs: tuple[str, ...] = ()
    problem: str = ""
    server: Reply | None = None
    """Its answer to a health check, once there is one."""
    waiting: bool = False
    request_id: str = field(default_factory=lambda: secrets.token_hex(16))
    """Kept until the server answers, so that trying again never takes a second seat."""


@routes.screen("/together")
async def together(phone: Phone) -> Answer:
    entrance = _on_screen(phone, "/together")
    if phone.path != "/together":
        await check_server(phone)
    return Screen(
        "together/join.html", {"entrance": entrance, "tickets": await rooms.tickets(phone.store)}
    )


@routes.tap("/together/check")
async def check_server(phone: Phone) -> Answer:
    entrance = phone.part(_Entrance)

    async def then(reply: Reply) -> None:
        entrance.server = reply
        if reply.error == "update_app":
            phone.effect("look_for_update")

    entrance.server = None
    wire.call(phone, "health", then=then)
    return None


@routes.screen("/join/<code>")
async def invited(phone: Phone, code: str) -> Answer:
    if not phone.device.get("rooms"):
        phone.tell("This copy of Well Played has no rooms. Ask the host for their link.")
        return Redirect("/")
    code = phone.part(_Entrance).code = _tidy(code)[:_CODE_LENGTH]
    return Redirect(f"/room/{code}" if code in await rooms.tickets(phone.store) else "/together")


@routes.tap("/together")
async def join(phone: Phone) -> Answer:
    entrance = _typed(phone)
    if not (
        len(entrance.code) == _CODE_LENGTH and entrance.code.isascii() and entrance.code.isalpha()
    ):
        entrance.problem = "A room's code is four letters. It is on the host's screen."
    elif "watch" in phone.form:
        return Redirect(f"/watch/{entrance.code}")
    elif entrance.code in await rooms.tickets(phone.store):
        return Redirect(f"/room/{entrance.code}")
    else:
        _ask_for_a_seat(phone, f"rooms/{entrance.code}/seats", {})
    return None


@routes.screen("/host")
async def host(phone: Phone) -> Answer:
    choices = (GAME, await pack_choice(phone, BUILTIN))
    return Screen(
        "together/host.html", {"entrance": _on_screen(phone, "/host"), "choices": choices}
    )


@routes.tap("/host")
async def choose(phone: Phone) -> Answer:
    entrance = _typed(phone)
    vars(entrance).update(chosen((GAME, await pack_choice(phone, BUILTIN)), entrance, phone.form))
    return None


@routes.tap("/host/open")
async def open_room(phone: Phone) -> Answer:
    entrance = _typed(phone)
    own = await chosen_packs(phone, entrance.packs, BUILTIN)
    settings = await usual_settings(phone, entrance.game)
    pack = functools.reduce(Pack.over, own) if own else None
    _ask_for_a_seat(phone, "rooms", {"game": entrance.game, "settings": settings, "pack": pack})
    return None


def _on_screen(phone: Phone, path: str) -> _Entrance:
    """On arriving at `path`, it has no problem yet and offers the name last used."""
    entrance = phone.part(_Entrance)
    if phone.path != path:
        entrance.problem, entrance.name = "", entrance.name or phone.preferences.name
    return entrance


def _typed(phone: Phone) -> _Entrance:
    entrance = phone.part(_Entrance)
    entrance.code, entrance.name = (
        _tidy(phone.form.get("code", entrance.code)),
        phone.form.get("name", ""),
    )
    entrance.problem = ""
    return entrance


def _tidy(code: str) -> str:
    return "".join(filter(str.isalnum, code)).upper()


def _ask_for_a_seat(phone: Phone, path: str, body: dict[str, Any]) -> None:
    entrance, asked_at = phone.part(_Entrance), phone.path
    code = entrance.code
    try:
        name = clean_name(entrance.name)
    except Refused as reason:
        entrance.problem = str(reason)
        return

    async def then(reply: Reply) -> Answer:
        entrance.waiting = False
        if reply.error != wire.UNREACHABLE:
            entrance.request_id = secrets.token_hex(16)
        if reply.error:
            entrance.problem = reply.message
            return None
        ticket = Ticket(reply.data.get("code", code), reply.data["token"], int(phone.clock()))
        await _keep(phone, ticket)
        await phone.prefer(name=name)
        entrance.code = ""
        return Redirect(f"/room/{ticket.code}") if phone.path == asked_at else None

    if not entrance.waiting:
        entrance.waiting = True
        request = {**body, "name": name, "id": entrance.request_id}
        wire.call(phone, path, request, then=then, tries=_TRIES)


async def _keep(phone: Phone, ticket: Ticket) -> None:
    """Clear out rooms long expired, and any earlier one that had this code."""
    for old in (await rooms.tickets(phone.store)).values():
        if old.code == ticket.code or ticket.joined - old.joined > _KEEP_SECONDS:
            await KeptRoom(phone.store, old.code).forget()
    if (follower := presence.current(phone)) and follower.code == ticket.code:
        presence.close(phone)
    await KeptRoom(phone.store, ticket.code).keep_ticket(ticket)
