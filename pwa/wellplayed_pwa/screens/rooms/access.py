"""Gives a handler this phone's place in the room that its path names."""

from typing import Annotated
from urllib.parse import quote

from wellplayed_pwa.core import Abort, Redirect, Screen
from wellplayed_pwa.tables.rooms.follower import Follower
from wellplayed_pwa.tables.rooms.member import Member
from wellplayed_pwa.tables.session import Session


async def _member_of(code: str, session: Session) -> Member:
    if (member := await session.member_of(code)) is None:
        raise Abort(Redirect(f"/join/{quote(code, safe='')}"))
    return member


InRoom = Annotated[Member, _member_of]


def instead_of_the_room(follower: Follower) -> Screen | None:
    """The screen for a room that has ended, or has yet to arrive."""
    if follower.ending == "update_app" and follower.context.device.get("update"):
        follower.context.effect("update")  # The page reloads, and comes back to this room.
    if follower.ending:
        return Screen("screens/rooms/ended.html", {"follower": follower}, "ended")
    if not follower.ready:
        return Screen("screens/rooms/arriving.html", {"follower": follower}, "arriving")
    return None
