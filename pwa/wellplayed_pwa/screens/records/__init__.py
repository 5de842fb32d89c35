"""The records: a screen of them all, a line on each of Home's boxes, and a few with a result."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from wellplayed_engine.recordbook import Recordbook, Rivalry, results
from wellplayed_pwa.core import Answer, Routes, Screen
from wellplayed_pwa.screens.games import Game, Games
from wellplayed_pwa.screens.table.view import View
from wellplayed_pwa.storage.recordbook import Records

routes = Routes()
_RIVALRIES_WITH_A_RESULT = 3
_RIVALRIES_LISTED = 12


@dataclass(frozen=True)
class RecordRow:
    text: str
    name: str = ""
    """Whose best it is. A rivalry names its own two."""
    new: bool = False


@routes.screen("/records")
async def show(records: Records, games: Games) -> Answer:
    book = await records.read(wait=True)
    pages = {game.title: rows for game in games.values() if (rows := _page(book, game))}
    values = {"book": book, "pages": pages, "day_of": date.fromisoformat}
    return Screen("screens/records/records.html", values)


def headline(book: Recordbook, game: Game) -> str:
    """How things stand for those who played it last."""
    if (page := book.pages.get(game.name)) is None:
        return ""
    if rivalries := book.rivalries(game.name, page.latest):
        return _standing(rivalries[0])
    for seat in page.latest:
        if seat.score and (best := page.best_of(seat)):
            return game.best(seat.score.kind, best.figure)
    return ""


def personal_bests(book: Recordbook, game: Game, name: str) -> list[str]:
    bests = book.pages[game.name].bests if game.name in book.pages else {}
    return [game.best(kind, best.figure) for kind, best in bests.get(name.casefold(), {}).items()]


async def with_result(records: Records, game: Game, view: View[Any]) -> list[RecordRow]:
    book, table = await records.read(), view.table
    if (page := book.pages.get(game.name)) is None:
        return []
    # A room's game has just been kept under an id of its own.
    game_id = page.latest_id if table.connection else table.id
    seats, lines = records.preferences.with_owner(results(view.state, table.seats)), []
    for seat in seats:
        if seat.score and (best := page.best_of(seat)):
            new = best.beat_another and best.game_id == game_id
            if new or len(view.mine) == 1:
                lines.append(RecordRow(game.best(seat.score.kind, best.figure), seat.name, new))
    rivalries = book.rivalries(game.name, seats)[:_RIVALRIES_WITH_A_RESULT]
    return lines + [RecordRow(_standing(rivalry)) for rivalry in rivalries]


def _page(book: Recordbook, game: Game) -> list[RecordRow]:
    if (page := book.pages.get(game.name)) is None:
        return []
    rivalries = book.rivalries(game.name)[:_RIVALRIES_LISTED]
    return [RecordRow(_standing(each)) for each in rivalries] + [
        RecordRow(game.best(kind, best.figure), book.names[who])
        for who, bests in page.bests.items()
        for kind, best in bests.items()
    ]


def _standing(rivalry: Rivalry) -> str:
    (leader, chaser), (more, fewer) = rivalry.names, rivalry.wins
    if more == fewer:
        return f"{leader} and {chaser} are level at {more}–{fewer}"
    return f"{leader} leads {chaser} {more}–{fewer}"
