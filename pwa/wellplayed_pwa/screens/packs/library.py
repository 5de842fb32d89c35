"""The list of packs, and what can be done with one."""

import re
from typing import Annotated
from urllib.parse import quote

from wellplayed_engine.packs import BUILTIN, Pack, PackError, to_csv
from wellplayed_engine.packs.shipped import TEMPLATES, starting_point
from wellplayed_pwa.core import Abort, Answer, Redirect, RequestContext, Routes, Screen
from wellplayed_pwa.screens.packs.preview import Bookmark
from wellplayed_pwa.screens.packs.shelf import PackShelf
from wellplayed_pwa.storage import own_packs
from wellplayed_pwa.storage.store import Store

routes = Routes()


def path_of(name: str, kind: str = "own") -> str:
    return f"/packs/{kind}/{quote(name, safe='')}"


async def _own(name: str, context: RequestContext, shelf: PackShelf) -> Pack:
    try:
        return await shelf.read(name)
    except PackError as error:
        context.tell(str(error))
        raise Abort(Redirect("/packs")) from None


Own = Annotated[Pack, _own]


@routes.screen("/packs")
async def show(store: Store) -> Answer:
    labels = await own_packs.labels(store)
    return Screen("screens/packs/list.html", {"labels": labels, "path_of": path_of})


@routes.screen("/packs/built-in/<name>")
async def show_built_in(name: str, bookmark: Bookmark) -> Answer:
    if name not in (*BUILTIN, *TEMPLATES):
        return Redirect("/packs")
    values = bookmark.preview(starting_point(name), path_of(name, "built-in"))
    return Screen("screens/packs/pack.html", {**values, "own": False})


@routes.screen("/packs/own/<name>")
async def show_own(pack: Own, bookmark: Bookmark) -> Answer:
    values = bookmark.preview(pack, path_of(pack.name))
    return Screen("screens/packs/pack.html", {**values, "own": True})


@routes.tap("/packs/built-in/<name>/export")
async def export_built_in(name: str, context: RequestContext) -> None:
    if name in (*BUILTIN, *TEMPLATES):
        _download(context, starting_point(name))


@routes.tap("/packs/own/<name>/export")
async def export_own(pack: Own, context: RequestContext) -> None:
    _download(context, pack, share="share" in context.form)


@routes.screen("/packs/own/<name>/delete")
async def confirm(name: str) -> Answer:
    return Screen("screens/packs/delete.html", {"name": name})


@routes.tap("/packs/own/<name>/delete")
async def delete(name: str, shelf: PackShelf) -> Answer:
    await shelf.delete(name)
    return Redirect("/packs")


def _download(context: RequestContext, pack: Pack, *, share: bool = False) -> None:
    context.save_csv(re.sub(r'[\\/:*?"<>|]', "-", pack.name), to_csv(pack), share=share)
