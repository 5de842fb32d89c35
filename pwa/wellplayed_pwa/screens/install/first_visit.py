"""Shows a new visitor how to install the app in their browser, once."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from wellplayed_pwa.core import Abort, Redirect, RequestContext
from wellplayed_pwa.storage.preferences import Preferences

STEPS = "/install"

_INSIDE_ANOTHER_APP = r"FBAN|FBAV|Instagram|LinkedInApp|Snapchat|GSA/|; wv\)"
_ON_IOS = {"CriOS|FxiOS|EdgiOS": "ios", "": "ios-safari"}
_ELSEWHERE = {
    "SamsungBrowser": "samsung",
    "Android": "android",
    "Macintosh.*Version/": "mac-safari",
}


def way_to_install(device: Mapping[str, Any]) -> str | None:
    """Which of the steps in steps.html to follow. None if there is no known way, or no need."""
    install, agent = device.get("install", "installed"), device.get("agent", "")
    if install == "installed":
        return None
    if re.search(_INSIDE_ANOTHER_APP, agent):
        return "embedded"
    if device.get("offline") == "unavailable":
        return None
    if install == "prompt":
        return "prompt"
    ways = _ON_IOS if install == "ios" else _ELSEWHERE
    return next((way for sign, way in ways.items() if re.search(sign, agent)), None)


@dataclass
class FirstVisit:
    context: RequestContext
    preferences: Preferences
    onward: str | None = None
    """The screen that the steps stand before."""
    on_home: bool = False

    async def stand_before(self, path: str) -> None:
        """On iOS the installed app sees nothing that the browser saved, so the steps come first."""
        device = self.context.device
        if device.get("install") != "ios" or path in ("/launch", STEPS):
            return
        # A tap made while the app was starting arrives after the launch, from an earlier scene.
        if (self.onward and device.get("scene") != STEPS) or await self._is_first_showing():
            self.onward = path
            raise Abort(Redirect(STEPS))
        if self.onward:
            self.context.arrive("/")  # Back must not lead to the steps again.
        self.onward = None

    async def way_for_home(self) -> str | None:
        """Elsewhere they can wait beside the games, until the player moves on."""
        self.on_home = (self.on_home and self.context.path == "/") or await self._is_first_showing()
        return way_to_install(self.context.device) if self.on_home else None

    async def _is_first_showing(self) -> bool:
        if self.preferences.install_shown or not way_to_install(self.context.device):
            return False
        await self.preferences.change(install_shown=True)
        return True
