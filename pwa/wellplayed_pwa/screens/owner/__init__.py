"""Asking the phone's owner for their name: once before a game for one, or under Settings."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from wellplayed_pwa.core import Answer, Redirect, RequestContext, Routes, Screen
from wellplayed_pwa.speech.commentary import Commentary
from wellplayed_pwa.speech.screen import SpokenScreen
from wellplayed_pwa.storage.preferences import Preferences
from wellplayed_voice.hearing.menu import Menu

routes = Routes()


@dataclass
class WaitingGame:
    start: Callable[[], Awaitable[Redirect]] | None = None


@routes.screen("/name")
async def ask(waiting: WaitingGame) -> Answer:
    if not waiting.start:
        return Redirect("/")
    menu = Menu(suggestions=("my name is Sam", "start"), asks_name=True)
    summary = ["What is your name?"]
    return SpokenScreen("screens/owner/name.html", {"starts": True}, menu=menu, summary=summary)


@routes.tap("/name")
async def answer(context: RequestContext, preferences: Preferences, waiting: WaitingGame) -> Answer:
    await preferences.name_owner(context.form.get("name", ""))
    start, waiting.start = waiting.start, None
    return await start() if start else None


@routes.signal("/said/name")
async def say_name(
    context: RequestContext, preferences: Preferences, waiting: WaitingGame, commentary: Commentary
) -> Answer:
    await preferences.name_owner(context.form["value"])
    context.effect("reset_boxes")
    if context.path == "/name" and (start := waiting.start):
        waiting.start = None
        context.tell(f"Hello, {preferences.owner_name}.")
        return await start()
    commentary.speak_instead(f"Hello, {preferences.owner_name}.")
    return None


@routes.screen("/settings/name")
async def show() -> Answer:
    return Screen("screens/owner/name.html", {"starts": False})


@routes.tap("/settings/name")
async def change(context: RequestContext, preferences: Preferences) -> Answer:
    await preferences.name_owner(context.form.get("name", ""))
    return Redirect("/settings")
