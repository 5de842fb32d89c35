"""The request in hand, and what a handler can do besides answering it with a screen."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime
from itertools import takewhile
from typing import Any

from wellplayed_pwa.core.actions import Action
from wellplayed_pwa.core.clock import SteadyClock
from wellplayed_pwa.core.web import Request

Loader = Callable[[str], Awaitable[None]]
"""Makes a library importable that is not loaded at start."""
Post = Callable[[dict[str, Any]], None]
"""Sends the page an effect ahead of the answer."""

_NOTICE_SECONDS = 5
_UNDO_SECONDS = 60


@dataclass(frozen=True)
class Notice:
    text: str
    until: float
    undo: str = ""
    """The path of a tap that takes back what it reports."""


class RequestContext:
    def __init__(self, load: Loader, clock: SteadyClock, post: Post) -> None:
        self.load, self.clock, self._post = load, clock, post
        self._trail = ["/"]
        self.request = Request("GET", "/")
        self.effects: list[dict[str, Any]] = []
        self.actions: list[Action] = []
        """Those of the screen that is showing."""
        self.touched = False
        """Whether a player made this request, and not one of the page's scripts."""
        self.aimed_here = True
        """Whether it was begun in the scene that is showing."""
        self._notice: Notice | None = None

    @property
    def path(self) -> str:
        return self._trail[-1]

    @property
    def way_back(self) -> str:
        """The screen that led here, for one that many others link to."""
        return self._trail[-2] if self._trail[1:] else "/"

    def arrive(self, path: str) -> None:
        """Coming back to a screen forgets all that lay beyond it."""
        self._trail = [*takewhile(path.__ne__, self._trail), path]

    @property
    def form(self) -> Mapping[str, str]:
        return self.request.form

    @property
    def device(self) -> Mapping[str, Any]:
        return self.request.device

    @property
    def unattended(self) -> bool:
        """The page can be neither seen nor heard."""
        return bool(self.device.get("hidden")) and not self.device.get("sounding")

    @property
    def is_ios_app(self) -> bool:
        """Installed on an iPhone or iPad, and so without Safari's downloads, menus and settings."""
        return bool(self.device.get("ios")) and self.device.get("install") == "installed"

    @property
    def today(self) -> date:
        """Only the page knows the time zone; Python's own clock is in UTC."""
        told = self.device.get("today")
        return (
            date.fromisoformat(told)
            if told
            else datetime.fromtimestamp(self.clock.wall(), UTC).date()
        )

    @property
    def notice(self) -> Notice | None:
        return self._notice if self._notice and self.clock() < self._notice.until else None

    def tell(self, text: str, undo: str = "") -> None:
        """Show a sentence for a few seconds, over whatever screen comes next."""
        seconds = _UNDO_SECONDS if undo else _NOTICE_SECONDS
        self._notice = Notice(text, self.clock() + seconds, undo)

    def dismiss(self) -> None:
        self._notice = None

    def effect(self, name: str, **detail: Any) -> None:
        """Ask the page for something that only it can do, once the screen has changed."""
        self.effects.append({"name": name, **detail})

    def save_csv(self, name: str, text: str, *, share: bool = False) -> None:
        # Without the byte order mark, Excel takes UTF-8 for Windows-1252.
        file = {"filename": f"{name}.csv", "type": "text/csv", "text": f"\ufeff{text}"}
        self.effect("download", **file, share=share)

    def at_once(self, name: str, **detail: Any) -> None:
        """The same, in the middle of a long task."""
        self._post({"name": name, **detail})

    def progress(self, task: str, share: float) -> None:
        self.at_once("progress", task=task, share=share)
