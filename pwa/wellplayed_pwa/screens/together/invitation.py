"""How to join a room, as its lobby and its big screen show it."""

from typing import Any
from urllib.parse import urlsplit

from wellplayed_pwa.phone import Phone
from wellplayed_pwa.rooms.follower import Follower
from wellplayed_pwa.screens.qr import qr_code


class _Drawn:
    """A QR code takes far longer to make than a screen, and a room's is drawn at every event."""

    link = qr = ""


async def invitation(phone: Phone, follower: Follower) -> dict[str, Any]:
    drawn, address = phone.part(_Drawn), urlsplit(follower.link)
    if drawn.link != follower.link:
        drawn.link, drawn.qr = follower.link, await qr_code(phone, follower.link)
    return {
        "follower": follower,
        "qr": drawn.qr,
        "address": address.netloc + address.path.rstrip("/"),
        "only_here": address.hostname in ("localhost", "127.0.0.1", "::1"),
    }
