"""Sending a class as a link, and taking one up."""

from wellplayed_engine.errors import BadSetup
from wellplayed_engine.serialization import Malformed
from wellplayed_engine.workout import Settings, link
from wellplayed_pwa.core import Answer, Instead, Phone, Redirect, Routes, Screen
from wellplayed_pwa.games.workout.planning import SET_UP, Planner
from wellplayed_pwa.screens.common.qr import qr_code

routes = Routes()
_LONGEST_QR = 1500
"""Characters. A denser code is hard to scan from a phone's screen."""


@routes.screen("/new/workout/keep")
async def keep_or_send(phone: Phone, planner: Planner) -> Answer:
    try:
        code = link.encode(settings := await planner.read())
    except BadSetup as reason:
        phone.tell(str(reason))
        return SET_UP
    address = f"{phone.device.get('url', './')}?open=/class/{code}"
    qr = await qr_code(phone, address) if len(address) <= _LONGEST_QR else None
    return Screen("games/workout/keep.html", {"settings": settings, "link": address, "qr": qr})


@routes.screen("/class/<code>")
async def offer(code: str, phone: Phone) -> Answer:
    return Screen("games/workout/take.html", {"settings": _class_in(code, phone)})


@routes.tap("/class/<code>")
async def take(code: str, phone: Phone, planner: Planner) -> Answer:
    lost = "It has taken the place of your own class." if (await planner.read()).blocks else ""
    await planner.write(_class_in(code, phone), lost)
    return SET_UP


def _class_in(code: str, phone: Phone) -> Settings:
    try:
        return link.decode(code)
    except Malformed as reason:
        phone.tell(f"That class link cannot be used: {reason}.")
        raise Instead(Redirect("/")) from reason
