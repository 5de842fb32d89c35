"""Today's six: one game for each date, kept under that date."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta

from wellplayed_engine import packs, six
from wellplayed_engine.six import days
from wellplayed_pwa.core import Answer, Phone, Redirect, Routes
from wellplayed_pwa.games.six.alone import Alone
from wellplayed_pwa.screens.games import Games
from wellplayed_pwa.storage.games import SavedGames, Unreadable
from wellplayed_pwa.storage.store import Conflict

routes = Routes()


@dataclass(frozen=True)
class News:
    day: date
    today: six.GameState | None
    yesterday: six.GameState | None
    asks_age: bool


async def news(saved: SavedGames, day: date, asks_age: bool) -> News:
    return News(day, await _state(saved, day), await _state(saved, day - timedelta(1)), asks_age)


@routes.tap("/six/today")
async def play(phone: Phone, saved: SavedGames, alone: Alone) -> Answer:
    if not await saved.has(game_id := _id(phone.today)):
        with suppress(Conflict):  # It was there after all.
            pack = packs.builtin("everyday", days.edition_on(phone.today))
            return await alone.start(six.Settings(day=phone.today), pack, game_id)
    return Redirect(f"/play/{game_id}")


@routes.screen("/six/today")
async def by_link_or_voice(phone: Phone, saved: SavedGames, alone: Alone, games: Games) -> Answer:
    if games["six"].must_confirm_age:
        phone.tell("Tap Today’s six to say that you are 21 or over.")
        return Redirect("/")
    return await play(phone, saved, alone)


async def _state(saved: SavedGames, day: date) -> six.GameState | None:
    with suppress(Unreadable):
        state = (await saved.open(_id(day))).position.state
        return state if isinstance(state, six.GameState) else None
    return None


def _id(day: date) -> str:
    return f"six-{day}"
