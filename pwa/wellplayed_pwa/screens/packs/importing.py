"""Importing a pack: read it, ask what is unclear, show it, and keep it when its owner says so."""

from dataclasses import replace
from typing import Any

from wellplayed_engine.packs import Hints, limits
from wellplayed_engine.packs.model import STACKS
from wellplayed_engine.text import tidy
from wellplayed_pwa.core import Answer, Redirect, RequestContext, Routes, Screen
from wellplayed_pwa.screens.packs.attempt import Attempt
from wellplayed_pwa.screens.packs.diets import marked
from wellplayed_pwa.screens.packs.library import path_of
from wellplayed_pwa.screens.packs.preview import Bookmark
from wellplayed_pwa.screens.packs.shelf import PackShelf
from wellplayed_pwa.storage import own_packs
from wellplayed_pwa.storage.store import Store

routes = Routes()

_IMPORT, _COLUMNS, _CHECK = "/packs/import", "/packs/import/columns", "/packs/import/check"
_QUESTION = "/packs/import/question"
_UNCHANGED = "unchanged"
_UNITS = {"": None, "kcal": False, "kJ": True}
_AMOUNTS = {
    "": "As given",
    "serving": "One serving",
    **{amount: amount for amount in ("100 g", "100 ml", "100 g/ml", "1 oz", "30 min", "1 hour")},
}
_ENCODINGS = {
    "": "The usual",
    "cp1250": "Central European",
    "cp1257": "Baltic",
    "cp1254": "Turkish",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp874": "Thai",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "cp932": "Japanese",
    "cp949": "Korean",
    "mac_roman": "Old Mac",
}


@routes.screen(_IMPORT)
async def ask(context: RequestContext, attempt: Attempt) -> Answer:
    if context.path != _IMPORT:
        attempt.clear()
    return Screen("screens/packs/import.html", {"attempt": attempt, "limits": limits})


@routes.tap(_IMPORT)
async def read(context: RequestContext, attempt: Attempt) -> Answer:
    if upload := context.request.files.get("file"):
        await attempt.begin(upload.content, upload.name.rsplit(".", 1)[0])
    else:
        attempt.pasted = context.form.get("cells", "")
        await attempt.begin(attempt.pasted, "")
    return _next_step(attempt)


def _next_step(attempt: Attempt) -> Answer:
    """Problems are listed on the screen that led to them."""
    if attempt.reading or attempt.question:
        return Redirect(_CHECK if attempt.reading else _QUESTION)
    return None


@routes.screen(_QUESTION)
async def put_question(attempt: Attempt) -> Answer:
    if not attempt.question:
        return Redirect(_COLUMNS)
    return Screen("screens/packs/question.html", {"question": attempt.question})


@routes.tap(_QUESTION)
async def answer(context: RequestContext, attempt: Attempt) -> Answer:
    # A second tap is no answer to the next question.
    if (question := attempt.question) and question.hint == context.form.get("hint"):
        attempt.read(
            question.answered(attempt.hints, question.answers[int(context.form["answer"])])
        )
    return _next_step(attempt)


@routes.screen(_COLUMNS)
async def show_columns(attempt: Attempt) -> Answer:
    if not attempt.importer:
        return Redirect(_IMPORT)
    values = {"amounts": _AMOUNTS, "encodings": _ENCODINGS, "stacks": STACKS}
    return Screen("screens/packs/columns.html", {"attempt": attempt, **values})


@routes.tap(_COLUMNS)
async def read_as_told(context: RequestContext, attempt: Attempt) -> Answer:
    form, encoding = context.form, context.form.get("encoding", "")
    if not attempt.importer or encoding not in _ENCODINGS:
        return Redirect(_IMPORT)
    if encoding != attempt.hints.encoding:  # The rest was chosen by garbled words.
        attempt.read(Hints(encoding=encoding))
        return _next_step(attempt)
    # A choice that is left as it was stays the importer's.
    changed = {name: value for name, value in form.items() if value != _UNCHANGED}
    columns = ("option", "calories", "category", "serving", "per")
    told: dict[str, Any] = {name: changed[name] for name in columns if name in changed}
    told["kilojoules"] = _UNITS.get(form.get("unit", ""))
    told["ingredients"] = bool(form.get("ingredients"))
    categories = enumerate(() if "category" in told else attempt.importer.stacks)
    stacks = {
        each: changed.get(f"stack-{at}", attempt.hints.stacks.get(each)) for at, each in categories
    }
    told["stacks"] = {each: stack for each, stack in stacks.items() if stack in (*STACKS, "")}
    attempt.read(replace(attempt.hints, **told))
    return _next_step(attempt)


@routes.screen(_CHECK)
async def check(store: Store, attempt: Attempt, bookmark: Bookmark) -> Answer:
    if not (reading := attempt.reading):
        return Redirect(_IMPORT)
    taken = attempt.name in await own_packs.labels(store)
    values = {"attempt": attempt, "taken": taken, "marks": f"{_CHECK}/diets"}
    return Screen("screens/packs/check.html", {**values, **bookmark.preview(reading.pack, _CHECK)})


@routes.tap(f"{_CHECK}/diets")
async def mark(context: RequestContext, attempt: Attempt) -> None:
    if reading := attempt.reading:
        attempt.reading = reading._replace(pack=marked(reading.pack, context.form))


@routes.tap(_CHECK)
async def keep(context: RequestContext, store: Store, shelf: PackShelf, attempt: Attempt) -> Answer:
    if not attempt.reading:
        return Redirect(_IMPORT)
    name = attempt.name = tidy(context.form.get("name", "")) or attempt.reading.pack.name
    if len(name) > limits.NAME_CHARACTERS:
        most = limits.NAME_CHARACTERS
        context.tell(f"A pack's name can have {most} characters; this one has {len(name):,}.")
        return None
    if name in await own_packs.labels(store) and context.form.get("replace") != name:
        return None
    await shelf.keep(replace(attempt.reading.pack, name=name), f"{name} is kept.")
    attempt.pasted = ""
    attempt.clear()
    context.effect("persist")
    return Redirect(path_of(name))
