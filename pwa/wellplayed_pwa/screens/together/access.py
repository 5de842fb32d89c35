"""Gives a handler this phone's place in the room that its path names."""

import functools
from collections.abc import Awaitable, Callable
from urllib.parse import quote

from wellplayed_pwa.phone import Phone
from wellplayed_pwa.rooms import presence
from wellplayed_pwa.rooms.follower import Follower
from wellplayed_pwa.routing import Answer, Handler, Redirect, Screen


def in_room(handler: Callable[..., Awaitable[Answer]]) -> Handler:
    @functools.wraps(handler)
    async def admitted(phone: Phone, code: str, *parts: str) -> Answer:
        if (member := await presence.member_of(phone, code)) is None:
            return Redirect(f"/join/{quote(code, safe='')}")
        return await handler(phone, member, *parts)

    return admitted


def instead_of_the_room(follower: Follower) -> Screen | None:
    """The screen for a room that has ended, or has yet to arrive."""
    if follower.ending:
        return Screen("together/ended.html", {"follower": follower}, "ended")
    if not follower.ready:
        return Screen("together/arriving.html", {"follower": follower}, "arriving")
    return None
