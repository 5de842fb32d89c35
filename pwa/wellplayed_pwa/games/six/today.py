"""Today's six: one game for each date, kept under that date, and the calendar of their scores."""

from calendar import Calendar
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta

from wellplayed_engine import packs, six
from wellplayed_engine.serialization import Malformed
from wellplayed_engine.six import days
from wellplayed_engine.six.settings import SET_LENGTH
from wellplayed_pwa.core import Abort, Answer, Redirect, RequestContext, Routes, Screen
from wellplayed_pwa.games.six.alone import Alone
from wellplayed_pwa.storage.games import SavedGames
from wellplayed_pwa.storage.recordbook import Records
from wellplayed_pwa.storage.store import Conflict

routes = Routes()
_PREFIX = "six-"


@dataclass(frozen=True)
class News:
    day: date
    today: six.GameState | None
    yesterday: six.GameState | None


async def news(saved: SavedGames, day: date) -> News:
    return News(day, await _state(saved, day), await _state(saved, day - timedelta(1)))


@routes.tap("/six/today")
@routes.screen("/six/today")
async def play(context: RequestContext, saved: SavedGames, alone: Alone) -> Answer:
    return await play_date(str(context.today), context, saved, alone)


@routes.screen("/six/today/<written>")
async def play_date(
    written: str, context: RequestContext, saved: SavedGames, alone: Alone
) -> Answer:
    """A shared link names its date, since the friend's phone may be on another."""
    day = _date(written, context)
    if not await saved.has(game_id := f"{_PREFIX}{day}"):
        with suppress(Conflict):  # It was there after all.
            pack = packs.builtin("everyday", days.edition_on(day))
            return await alone.start(six.Settings(day=day), pack, game_id)
    return Redirect(f"/play/{game_id}")


@routes.screen("/six/calendar")
async def this_month(context: RequestContext) -> Answer:
    return Redirect(f"/six/calendar/{context.today:%Y-%m}")


@routes.screen("/six/calendar/<month>")
async def calendar(month: str, context: RequestContext, records: Records) -> Answer:
    first = _date(f"{month}-01", context)
    scores = {
        game_id.removeprefix(_PREFIX): sum(pick.best for pick in seats[0].picks)
        for game_id, seats in (await records.results(_PREFIX)).items()
    }
    times = Counter(scores.values())
    values = {
        "first": first,
        "days": list(Calendar().itermonthdays(first.year, first.month)),
        "before": first - timedelta(1),
        "after": first + timedelta(31),
        "scores": scores,
        "spread": {right: times[right] for right in range(SET_LENGTH, -1, -1)},
    }
    return Screen("games/six/calendar.html", values)


def _date(written: str, context: RequestContext) -> date:
    with suppress(ValueError):
        if (day := date.fromisoformat(written)).year in range(2000, 3000):
            return day
    context.tell("That link has no date in it. Ask for it to be sent again.")
    raise Abort(Redirect("/"))


async def _state(saved: SavedGames, day: date) -> six.GameState | None:
    with suppress(Malformed):
        state = (await saved.open(f"{_PREFIX}{day}")).position.state
        return state if isinstance(state, six.GameState) else None
    return None
