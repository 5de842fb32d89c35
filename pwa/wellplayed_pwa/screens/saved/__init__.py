"""The list of saved and finished games."""

from contextlib import suppress
from dataclasses import dataclass

from wellplayed_engine.prose import counted
from wellplayed_engine.serialization import Malformed
from wellplayed_pwa.core import Answer, Redirect, RequestContext, Routes, Screen
from wellplayed_pwa.screens.common.undo import Undo
from wellplayed_pwa.screens.games import Games
from wellplayed_pwa.storage.games import SavedGames
from wellplayed_pwa.storage.store import Store
from wellplayed_pwa.tables.local import LocalTable
from wellplayed_pwa.tables.session import Session

routes = Routes()
PAGE = 20


@dataclass
class _Listing:
    context: RequestContext
    saved: SavedGames
    games: Games
    first: int = 0

    async def under_way(self, game_id: str) -> str:
        """Its kind, and how it stands."""
        with suppress(Malformed):
            table = LocalTable(self.saved, await self.saved.open(game_id), self.context.clock)
            view, game = self.games.view_of(table), self.games[table.position.game]
            kind = game.questions.stated(table.game.header.setup.settings)
            places = [f"{view.names[each.seat]} {each.result}".strip() for each in view.standings]
            return " · ".join([", ".join(places), *kind])
        return "It may be damaged"


@routes.screen("/games")
async def show(context: RequestContext, saved: SavedGames, listing: _Listing) -> Answer:
    summaries = list((await saved.summaries()).items())
    if context.path == "/" or listing.first >= len(summaries):
        listing.first = 0
    page = dict(summaries[listing.first :][:PAGE])
    unfinished = [key for key, game in page.items() if game and not game.over]
    values = {"summaries": page, "first": listing.first, "total": len(summaries), "size": PAGE}
    under_way = {key: await listing.under_way(key) for key in unfinished}
    return Screen("screens/saved/list.html", values | {"under_way": under_way})


@routes.tap("/games")
async def turn_the_page(context: RequestContext, listing: _Listing) -> None:
    listing.first = max(0, listing.first + int(context.form["by"]))


@routes.screen("/games/old")
async def confirm_old(saved: SavedGames) -> Answer:
    old = len(await saved.summaries()) - PAGE
    values = {"old": old, "size": PAGE}
    return Screen("screens/saved/delete_old.html", values) if old > 0 else Redirect("/games")


@routes.tap("/games/old")
async def delete_old(
    context: RequestContext, store: Store, saved: SavedGames, session: Session
) -> Answer:
    old = list(await saved.summaries())[PAGE:]
    deleted = 0
    context.progress("Deleting", 0)
    async for changes in saved.removals(old):
        await store.write(changes)
        deleted += sum(key.startswith("head/") for key in changes)
        context.progress("Deleting", deleted / len(old))
    if session.table and session.table.id in old:
        session.table = None
    context.tell(f"Deleted {counted(len(old), 'game')}.")
    return Redirect("/games")


@routes.screen("/games/<id>/delete")
async def confirm(game_id: str, saved: SavedGames) -> Answer:
    summary = (await saved.summaries()).get(game_id)
    return Screen("screens/saved/delete.html", {"summary": summary})


@routes.tap("/games/<id>/delete")
async def delete(game_id: str, saved: SavedGames, session: Session, undo: Undo) -> Answer:
    await undo.write(await saved.removal(game_id), "The game is deleted.")
    if session.table and session.table.id == game_id:
        session.table = None
    return Redirect("/games")
