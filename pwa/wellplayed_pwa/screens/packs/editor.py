"""Writing, editing, moving and deleting one card of a player's own pack."""

from typing import Annotated

from wellplayed_engine import Refused
from wellplayed_engine.packs import Card, Pack, PackError, limits
from wellplayed_engine.packs.mixing import with_card
from wellplayed_engine.packs.model import DIETS, FREE_TIME, STACKS
from wellplayed_pwa.core import Abort, Answer, Redirect, RequestContext, Routes, Screen
from wellplayed_pwa.screens.packs.card_form import CardForm, about_its_option
from wellplayed_pwa.screens.packs.library import path_of
from wellplayed_pwa.screens.packs.preview import Bookmark
from wellplayed_pwa.screens.packs.shelf import PackShelf
from wellplayed_pwa.storage import own_packs

routes = Routes()

CARD = "/packs/card"
_FIRST_PACK = "My cards"


async def _begun(form: CardForm) -> CardForm:
    if not form.pack:
        raise Abort(Redirect("/packs"))
    return form


Begun = Annotated[CardForm, _begun]


@routes.tap("/packs/card/open")
async def open_card(context: RequestContext, shelf: PackShelf, form: CardForm) -> Answer:
    name, stack = context.form.get("pack", _FIRST_PACK), context.form.get("stack", "")
    pack = await _as_kept(context, shelf, name)
    original = pack.stacks.get(stack, {}).get(context.form.get("card", ""))
    form.open(name, original, stack if stack in STACKS else "Lunch")
    return Redirect(CARD)


@routes.screen(CARD)
async def show(form: Begun, shelf: PackShelf) -> Answer:
    exists = form.pack in await own_packs.labels(shelf.store)
    values = {"form": form, "back": path_of(form.pack) if exists else "/packs"}
    values |= {"stacks": dict(zip(STACKS, STACKS, strict=True)), "diets": DIETS}
    return Screen("screens/packs/card.html", values | {"active": form.card["stack"] == FREE_TIME})


@routes.tap(CARD)
async def change(context: RequestContext, form: Begun) -> Answer:
    form.take(context.form)
    removed = context.form.get("remove")
    form.options = [cells for at, cells in enumerate(form.options) if str(at) != removed]
    if "add" in context.form and not form.is_full:
        form.add()
    return Redirect(f"{CARD}/foods") if "search" in context.form else None


@routes.tap("/packs/card/save")
async def save(
    context: RequestContext, form: Begun, shelf: PackShelf, bookmark: Bookmark
) -> Answer:
    form.take(context.form)
    form.drop_blanks()
    if len(form.options) < limits.FEWEST_OPTIONS:
        form.problems = (f"A card needs {limits.FEWEST_OPTIONS} options or more.",)
        return None
    try:
        card, doubts = form.read()
    except PackError as error:
        form.problems = tuple(dict.fromkeys(map(about_its_option, error.problems)))
        return None
    pack = await _put(card, " ".join(["The card is kept.", *doubts[:1]]), form, context, shelf)
    context.effect("persist")
    bookmark.turn_to(pack, path_of(pack.name), card)
    return Redirect(path_of(pack.name))


@routes.tap("/packs/card/delete")
async def delete(context: RequestContext, form: Begun, shelf: PackShelf) -> Answer:
    before = await _as_kept(context, shelf, form.pack)
    is_last = before == Pack(before.name, (form.original,) if form.original else ())
    await _put(None, f"{before.name if is_last else 'The card'} is deleted.", form, context, shelf)
    return Redirect("/packs" if is_last else path_of(before.name))


async def _put(
    card: Card | None, sentence: str, form: CardForm, context: RequestContext, shelf: PackShelf
) -> Pack:
    """Put it in place of the card that was opened, unless another tab has changed that since."""
    original, before = form.original, await _as_kept(context, shelf, form.pack)
    try:
        await shelf.change(before.name, lambda kept: with_card(kept, card, original), sentence)
    except Refused as refusal:
        form.problems = (str(refusal),)
        form.original = original and before.stacks.get(original.stack, {}).get(original.id)
        raise Abort(None) from None
    form.pack = ""
    return await _as_kept(context, shelf, before.name)


async def _as_kept(context: RequestContext, shelf: PackShelf, name: str) -> Pack:
    """As it is now, since another tab may have changed it. Empty if there is none yet."""
    try:
        return await shelf.read(name) if name in await own_packs.labels(shelf.store) else Pack(name)
    except PackError as error:
        context.tell(str(error))
        raise Abort(None) from None
