"""How to join a room, as its lobby and its big screen show it."""

from typing import Any
from urllib.parse import urlsplit

from wellplayed_pwa.screens.common.qr import is_only_here, qr_code
from wellplayed_pwa.tables.rooms.follower import Follower


class Invitation:
    # A QR code takes far longer to make than a screen, and a room's is drawn at every event.
    _link = _qr = ""

    def to(self, follower: Follower) -> dict[str, Any]:
        address = urlsplit(follower.link)
        if self._link != follower.link:
            self._link, self._qr = follower.link, qr_code(follower.link)
        return {
            "follower": follower,
            "qr": self._qr,
            "address": address.netloc + address.path.rstrip("/"),
            "only_here": is_only_here(follower.link),
        }
