"""Asking the phone's owner for their name: once before a game for one, or under Settings."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from wellplayed_pwa.core import Answer, Phone, Redirect, Routes, Screen
from wellplayed_pwa.storage.preferences import Preferences

routes = Routes()


@dataclass
class WaitingGame:
    start: Callable[[], Awaitable[Redirect]] | None = None


@routes.screen("/name")
async def ask(waiting: WaitingGame) -> Answer:
    return Screen("screens/owner/name.html", {"starts": True}) if waiting.start else Redirect("/")


@routes.tap("/name")
async def answer(phone: Phone, preferences: Preferences, waiting: WaitingGame) -> Answer:
    await preferences.name_owner(phone.form.get("name", ""))
    start, waiting.start = waiting.start, None
    return await start() if start else None


@routes.screen("/settings/name")
async def show() -> Answer:
    return Screen("screens/owner/name.html", {"starts": False})


@routes.tap("/settings/name")
async def change(phone: Phone, preferences: Preferences) -> Answer:
    await preferences.name_owner(phone.form.get("name", ""))
    return Redirect("/settings")
