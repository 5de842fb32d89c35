"""Marking the diets that the foods of a player's own pack suit."""

from collections.abc import Mapping
from dataclasses import dataclass

from wellplayed_engine.packs import Pack
from wellplayed_engine.packs.diets import with_diets, with_verdict
from wellplayed_engine.packs.model import DIETS
from wellplayed_pwa.core import Answer, Redirect, RequestContext, Routes, Screen
from wellplayed_pwa.screens.packs.library import Own, path_of
from wellplayed_pwa.screens.packs.preview import Bookmark
from wellplayed_pwa.screens.packs.shelf import PackShelf

routes = Routes()


@dataclass
class _Origin:
    path: str = "/packs"


def marked(pack: Pack, form: Mapping[str, str]) -> Pack:
    """As one of the buttons under a food asks."""
    for diet in DIETS:
        if diet == form.get("diet"):
            return with_verdict(pack, form.get("food", ""), diet, suits=form.get("suits") == "True")
    return pack


@routes.screen("/packs/own/<name>/diets")
async def show(pack: Own, context: RequestContext, origin: _Origin, bookmark: Bookmark) -> Answer:
    path = f"{path_of(pack.name)}/diets"
    if context.path != path:
        origin.path = context.path if context.path.startswith("/new/") else path_of(pack.name)
    values = bookmark.preview(with_diets(pack), path) | {"back": origin.path, "marks": path}
    return Screen("screens/packs/diets.html", values)


@routes.tap("/packs/own/<name>/diets")
async def mark(pack: Own, context: RequestContext, shelf: PackShelf, origin: _Origin) -> Answer:
    form = dict(context.form)
    await shelf.change(
        pack.name, lambda kept: marked(with_diets(kept), form), "The diets are kept."
    )
    return None if "diet" in form else Redirect(origin.path)
