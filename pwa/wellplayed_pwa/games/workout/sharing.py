"""Sending a class as a link, and taking one up."""

from wellplayed_engine.errors import BadSetup
from wellplayed_engine.serialization import Malformed
from wellplayed_engine.workout import Settings, link
from wellplayed_pwa.core import Abort, Answer, Redirect, RequestContext, Routes, Screen
from wellplayed_pwa.games.workout.planning import SET_UP, Planner
from wellplayed_pwa.screens.common.qr import qr_code

routes = Routes()
_LONGEST_QR = 1500
"""Characters. A denser code is hard to scan from a phone's screen."""


@routes.screen("/new/workout/keep")
async def keep_or_send(context: RequestContext, planner: Planner) -> Answer:
    try:
        code = link.encode(settings := await planner.read())
    except BadSetup as reason:
        context.tell(str(reason))
        return SET_UP
    address = f"{context.device.get('url', './')}?open=/class/{code}"
    qr = qr_code(address) if len(address) <= _LONGEST_QR else None
    return Screen("games/workout/keep.html", {"settings": settings, "link": address, "qr": qr})


@routes.screen("/class/<code>")
async def offer(code: str, context: RequestContext) -> Answer:
    return Screen("games/workout/take.html", {"settings": _class_in(code, context)})


@routes.tap("/class/<code>")
async def take(code: str, context: RequestContext, planner: Planner) -> Answer:
    lost = "It has taken the place of your own class." if (await planner.read()).blocks else ""
    await planner.write(_class_in(code, context), lost)
    return SET_UP


def _class_in(code: str, context: RequestContext) -> Settings:
    try:
        return link.decode(code)
    except Malformed as reason:
        context.tell(f"That class link cannot be used: {reason}.")
        raise Abort(Redirect("/")) from reason
