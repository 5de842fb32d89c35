"""The list of packs, and what can be done with one."""

import re
from urllib.parse import quote

from wellplayed_engine.packs import BUILTIN, Pack, PackError, to_csv
from wellplayed_engine.packs.shipped import TEMPLATES, starting_point
from wellplayed_pwa.phone import Phone
from wellplayed_pwa.routing import Answer, Redirect, Routes, Screen
from wellplayed_pwa.screens.packs.choosing import read_own
from wellplayed_pwa.screens.packs.preview import preview
from wellplayed_pwa.storage import own_packs

routes = Routes()

_BYTE_ORDER_MARK = "\ufeff"  # Without it, Excel takes UTF-8 for Windows-1252.


def path_of(name: str, shelf: str = "own") -> str:
    return f"/packs/{shelf}/{quote(name, safe='')}"


@routes.screen("/packs")
async def show(phone: Phone) -> Answer:
    labels = await own_packs.labels(phone.store)
    return Screen("packs/list.html", {"labels": labels, "path_of": path_of})


@routes.screen("/packs/built-in/<name>")
async def show_built_in(phone: Phone, name: str) -> Answer:
    if name not in (*BUILTIN, *TEMPLATES):
        return Redirect("/packs")
    values = preview(phone, starting_point(name), path_of(name, "built-in"))
    return Screen("packs/pack.html", {**values, "own": False})


@routes.screen("/packs/own/<name>")
async def show_own(phone: Phone, name: str) -> Answer:
    try:
        pack = await read_own(phone, name)
    except PackError as error:
        phone.tell(str(error))
        return Redirect("/packs")
    return Screen("packs/pack.html", {**preview(phone, pack, path_of(name)), "own": True})


@routes.tap("/packs/built-in/<name>/export")
async def export_built_in(phone: Phone, name: str) -> Answer:
    if name in (*BUILTIN, *TEMPLATES):
        _download(phone, starting_point(name))
    return None


@routes.tap("/packs/own/<name>/export")
async def export_own(phone: Phone, name: str) -> Answer:
    try:
        _download(phone, await read_own(phone, name))
    except PackError as error:
        phone.tell(str(error))
    return None


@routes.screen("/packs/own/<name>/delete")
async def confirm(phone: Phone, name: str) -> Answer:
    return Screen("packs/delete.html", {"name": name})


@routes.tap("/packs/own/<name>/delete")
async def delete(phone: Phone, name: str) -> Answer:
    await own_packs.delete(phone.store, name)
    phone.tell(f"{name} is deleted.")
    return Redirect("/packs")


def _download(phone: Phone, pack: Pack) -> None:
    filename = re.sub(r'[\\/:*?"<>|]', "-", pack.name) + ".csv"
    text = _BYTE_ORDER_MARK + to_csv(pack)
    phone.effect("download", filename=filename, type="text/csv", text=text)
