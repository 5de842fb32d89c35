"""Launching, the home screen, and how to play."""

from urllib.parse import quote

from wellplayed_pwa.core import Answer, Redirect, RequestContext, Routes, Screen
from wellplayed_pwa.screens.games import Games
from wellplayed_pwa.screens.install.first_visit import FirstVisit
from wellplayed_pwa.screens.records import headline
from wellplayed_pwa.speech.hearing import Hearing
from wellplayed_pwa.speech.screen import SpokenScreen
from wellplayed_pwa.storage import last_route, rooms
from wellplayed_pwa.storage.games import SavedGames
from wellplayed_pwa.storage.preferences import Preferences
from wellplayed_pwa.storage.recordbook import Records
from wellplayed_pwa.storage.store import Store
from wellplayed_pwa.tables.rooms.pending_leaves import PendingLeaves
from wellplayed_voice.hearing.menu import Menu
from wellplayed_voice.hearing.replies import what_to_say
from wellplayed_voice.hearing.words import words_of

routes = Routes()
_ROOM_OFFERED_SECONDS = 86_400
SCREEN = Screen(
    "screens/home/home.html",
    {
        "unfinished": None,
        "room_code": None,
        "headlines": {},
        "news": {},
        "way": None,
    },
)


@routes.screen("/launch")
async def launch(
    context: RequestContext,
    store: Store,
    saved: SavedGames,
    preferences: Preferences,
    pending_leaves: PendingLeaves,
) -> Answer:
    """Follow the link or shortcut that opened the app, or go back to what was showing."""
    await preferences.load()
    await pending_leaves.resend()
    saved.build = str(context.device.get("build", ""))
    if (opened := context.form.get("open", "")).startswith("/"):
        return Redirect(opened)
    if code := context.form.get("room"):
        return Redirect(f"/join/{quote(code, safe='')}")
    return Redirect(context.form.get("last") or await last_route.read(store))


@routes.signal("/refresh")
async def refresh() -> None:
    """Nothing has changed but what the page reports of itself."""


@routes.screen("/")
async def home(
    context: RequestContext,
    store: Store,
    saved: SavedGames,
    games: Games,
    hearing: Hearing,
    records: Records,
    first_visit: FirstVisit,
) -> Answer:
    tickets = (await rooms.tickets(store)).values()
    recent = (
        each.code for each in tickets if context.clock.wall() - each.joined < _ROOM_OFFERED_SECONDS
    )
    summaries = await saved.summaries()
    under_way = ((key, game) for key, game in summaries.items() if game and not game.over)
    unfinished = next(under_way, None)

    values: dict[str, object] = {"unfinished": unfinished, "room_code": next(recent, None)}
    book = await records.read(summaries)
    values["headlines"] = {name: headline(book, game) for name, game in games.items()}
    values["news"] = {name: await game.news() for name, game in games.items()}
    values["way"] = await first_visit.way_for_home()
    examples = ["resume"] * bool(unfinished) + [f"play {game.title}" for game in games.values()]
    menu = Menu(suggestions=examples)
    summary = ["Well Played.", *([what_to_say(examples)] if hearing.is_on else ())]
    return SpokenScreen(SCREEN.template, values, menu=menu, summary=summary)


@routes.screen("/how/<game>")
async def how_to_play(game: str, games: Games) -> Answer:
    if game not in games:
        return Redirect("/")
    return SpokenScreen(
        f"games/{game}/how.html", {"game": games[game]}, summary=words_of(game).rules
    )


@routes.tap("/device/<effect>")
async def ask_the_page(effect: str, context: RequestContext) -> None:
    if effect in ("install", "update", "retry_offline"):
        context.effect(effect)
