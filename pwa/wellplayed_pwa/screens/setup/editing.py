"""The set-up screen and its buttons."""

from dataclasses import replace

from wellplayed_engine.seats import MAX_NAME_LENGTH
from wellplayed_pwa.core import Answer, Redirect, RequestContext, Routes
from wellplayed_pwa.screens.common.undo import Undo
from wellplayed_pwa.screens.setup import spoken
from wellplayed_pwa.screens.setup.drafts import Drafts
from wellplayed_pwa.screens.setup.unsayable import Unsayable
from wellplayed_pwa.speech.microphone_line import MicrophoneLine
from wellplayed_pwa.speech.screen import SpokenScreen
from wellplayed_pwa.storage import setups
from wellplayed_pwa.storage.store import Store
from wellplayed_voice.hearing.menu import Menu

routes = Routes([spoken.routes])


@routes.screen("/new/<game>")
async def show(
    game: str,
    context: RequestContext,
    store: Store,
    drafts: Drafts,
    line: MicrophoneLine,
    unsayable: Unsayable,
) -> Answer:
    if game not in drafts.games:
        return Redirect("/")
    draft, in_app = await drafts.of(game), drafts.games[game]
    if context.path != f"/new/{game}":
        drafts.problem = ""
    values: dict[str, object] = {"game": in_app, "draft": draft, "drafts": drafts}
    values["saved"] = [name for name in await setups.read_all(store, game) if name != setups.LAST]
    values["by_number"] = await unsayable.options_in(draft.packs, draft.built_in)
    values["own"] = await drafts.own_choices(draft)
    return SpokenScreen(
        "screens/setup/setup.html",
        values,
        menu=Menu(suggestions=("start", "add a player", "yes", "go back"), editing=game),
        summary=[drafts.problem] if drafts.problem else spoken.summary(in_app, draft, line),
        needs_words=True,
    )


@routes.tap("/new/<game>")
async def edit(game: str, context: RequestContext, drafts: Drafts) -> None:
    await drafts.edit(game, context.form)


@routes.tap("/new/<game>/with")
async def with_pack(game: str, context: RequestContext, drafts: Drafts) -> Answer:
    await drafts.put(replace(await drafts.of(game), packs=(context.form.get("pack", ""),)))
    return Redirect(f"/new/{game}")


@routes.tap("/new/<game>/start")
async def start(game: str, context: RequestContext, drafts: Drafts) -> Answer:
    return await drafts.submit(game, context.form)


@routes.tap("/new/<game>/saved")
async def use_saved(
    game: str, context: RequestContext, store: Store, drafts: Drafts, undo: Undo
) -> None:
    """Keep this set-up under a name, or load or forget one that was kept."""
    form, draft = context.form, await drafts.typed(game, context.form)
    if name := form.get("load"):
        if kept := (await setups.read_all(store, game)).get(name):
            await drafts.put(drafts.games[game].after_loading(kept, name))
        context.effect("reset_boxes")
    elif name := form.get("forget"):
        await undo.write(setups.removal(game, name), f"{name} is forgotten.")
    elif 0 < len(name := " ".join(form.get("title", "").split())) <= MAX_NAME_LENGTH:
        news = "Saved over" if name in await setups.read_all(store, game) else "Saved as"
        draft = await drafts.put(drafts.games[game].before_saving(draft, name))
        await undo.write(setups.changes_for(draft, name), f"{news} {name}.")
    else:
        context.tell(f"Give the set-up a name of up to {MAX_NAME_LENGTH} characters.")
