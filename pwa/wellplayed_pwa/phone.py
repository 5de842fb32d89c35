"""Everything that a screen can reach: this device's data, its table, and the request in hand."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, replace
from datetime import date
from typing import Any, TypeVar, cast

from wellplayed_engine import Entry
from wellplayed_pwa.storage import preferences
from wellplayed_pwa.storage.games import Games
from wellplayed_pwa.storage.preferences import Preferences
from wellplayed_pwa.storage.resilient import ResilientStore
from wellplayed_pwa.storage.store import Store
from wellplayed_pwa.tables import Table
from wellplayed_pwa.web import Request

T = TypeVar("T")
Clock = Callable[[], float]
"""Seconds since 1970."""
Loader = Callable[[str], Awaitable[None]]
"""Makes a library importable that is not loaded at start."""

_NOTICE_SECONDS = 5


@dataclass(frozen=True)
class Notice:
    text: str
    until: float


class Phone:
    def __init__(self, store: Store, load: Loader, clock: Clock) -> None:
        self.store = ResilientStore(store)
        self.load = load
        self.clock = clock
        self.games = Games(self.store, clock)
        self.preferences = Preferences()
        self.table: Table | None = None
        self.path = "/"
        self.request = Request("GET", "/")
        self.effects: list[dict[str, Any]] = []
        self.touched = False
        """Whether a player made this request, and not one of the page's scripts."""
        self.news: list[Entry] = []
        """What has happened at the table during this request."""
        self._notice: Notice | None = None
        self._parts: dict[type, object] = {}

    @property
    def form(self) -> Mapping[str, str]:
        return self.request.form

    @property
    def device(self) -> Mapping[str, Any]:
        return self.request.device

    @property
    def today(self) -> date:
        """Only the page knows the time zone; Python's own clock is in UTC."""
        return date.fromisoformat(self.device["today"])

    @property
    def notice(self) -> Notice | None:
        return self._notice if self._notice and self.clock() < self._notice.until else None

    def tell(self, text: str) -> None:
        """Show a sentence for a few seconds, over whatever screen comes next."""
        self._notice = Notice(text, self.clock() + _NOTICE_SECONDS)

    def dismiss(self) -> None:
        self._notice = None

    def effect(self, name: str, **detail: Any) -> None:
        """Ask the page for something that only it can do, once the screen has changed."""
        self.effects.append({"name": name, **detail})

    def part(self, kind: type[T]) -> T:
        """A feature's own memory, made on first use and kept until the app closes."""
        if kind not in self._parts:
            self._parts[kind] = kind()
        return cast(T, self._parts[kind])

    def must_confirm_age(self, game: str) -> bool:
        """Caloric Consequences is for those aged 21 and up. A device is asked once."""
        return game == "calories" and not self.preferences.adult

    async def note_start(self, game: str) -> None:
        """Starting a game answers the age question that its start button asked."""
        if self.must_confirm_age(game):
            await self.prefer(adult=True)

    async def erase(self) -> None:
        """Forget all that is stored, and all that is only remembered."""
        await self.store.erase()
        self.preferences, self.table = Preferences(), None
        self._parts.clear()

    async def prefer(self, **changes: Any) -> None:
        # Read again first, so that another tab's choices survive.
        self.preferences = replace(await preferences.read(self.store, self.preferences), **changes)
        await preferences.write(self.store, self.preferences)
