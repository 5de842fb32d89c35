"""Launching, the home screen, and how to play."""

from urllib.parse import quote

from wellplayed_engine.games import GAMES
from wellplayed_engine.years.dice import WAYS
from wellplayed_pwa.phone import Phone
from wellplayed_pwa.routing import Answer, Redirect, Routes, Screen
from wellplayed_pwa.screens.way_back import way_back
from wellplayed_pwa.storage import preferences, rooms, showing
from wellplayed_pwa.storage.games import Summary

routes = Routes()
_ROOM_OFFERED_SECONDS = 86_400
SCREEN = Screen("home.html", {"unfinished": None, "room_code": None})


@routes.screen("/launch")
async def launch(phone: Phone) -> Answer:
    """Follow the link or shortcut that opened the app, or go back to the game that was showing."""
    phone.preferences = await preferences.read(phone.store)
    phone.games.build = str(phone.device.get("build", ""))
    if (opened := phone.form.get("open", "")).startswith("/"):
        return Redirect(opened)
    if code := phone.form.get("room"):
        return Redirect(f"/join/{quote(code, safe='')}")
    last = phone.form.get("last") or await showing.read(phone.store)
    return Redirect(showing.game_screen(last) or "/")


@routes.signal("/refresh")
async def refresh(phone: Phone) -> Answer:
    return None


@routes.screen("/")
async def home(phone: Phone) -> Answer:
    tickets = (await rooms.tickets(phone.store)).values()
    recent = (each.code for each in tickets if phone.clock() - each.joined < _ROOM_OFFERED_SECONDS)
    values = {"unfinished": await latest_unfinished(phone), "room_code": next(recent, None)}
    return Screen(SCREEN.template, values)


async def latest_unfinished(phone: Phone) -> tuple[str, Summary] | None:
    games = (await phone.games.summaries()).items()
    return next(((key, game) for key, game in games if game and not game.winners), None)


@routes.screen("/how/<game>")
async def how_to_play(phone: Phone, game: str) -> Answer:
    if game not in GAMES:
        return Redirect("/")
    return Screen(f"how/{game}.html", {"back": way_back(phone, "/how/"), "ways": WAYS})


@routes.screen("/install")
async def install_steps(phone: Phone) -> Answer:
    return Screen("install.html")


@routes.tap("/device/<effect>")
async def ask_the_page(phone: Phone, effect: str) -> Answer:
    if effect in ("install", "update", "retry_offline"):
        phone.effect(effect)
    return None
