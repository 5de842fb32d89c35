"""Shaping a class at set-up: its blocks, its rounds and their times."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from wellplayed_engine.errors import BadSetup
from wellplayed_engine.packs import PackError
from wellplayed_engine.workout import Settings, editing
from wellplayed_engine.workout.exercises import WATER, Exercise, from_pack
from wellplayed_engine.workout.generator import WATER_BREAK
from wellplayed_engine.workout.plan import blocks, outline, uses
from wellplayed_engine.workout.settings import Block, Round
from wellplayed_pwa.core import Answer, Redirect, RequestContext, Routes, Screen
from wellplayed_pwa.screens.common.undo import Undo
from wellplayed_pwa.screens.packs.shelf import PackShelf
from wellplayed_pwa.screens.setup.drafts import Drafts
from wellplayed_pwa.storage import setups
from wellplayed_pwa.storage.preferences import Preferences

routes = Routes()
SET_UP = Redirect("/new/workout")
_ACTIVITIES_LISTED = 200


@dataclass
class Planner:
    """The class in the set-up."""

    drafts: Drafts
    undo: Undo
    pack: str = ""
    """The player's own pack whose activities are listed."""

    async def read(self) -> Settings:
        """With the mix that would be started."""
        draft = await self.drafts.of("workout")
        settings: Settings = self.drafts.games["workout"].with_history(draft.settings)
        return settings

    async def write(self, settings: Settings, loss: str = "") -> None:
        """A `loss` is told, and can be undone."""
        draft = await self.drafts.of("workout")
        if draft.settings.blocks and draft.settings.format != "own" == settings.format:
            loss = loss or "This is now your own class, in place of the last one."
        draft = replace(draft, settings=settings)
        if loss:
            await self.undo.write(setups.changes_for(draft, setups.LAST), loss)
        else:
            await self.drafts.put(draft)


@routes.tap("/new/workout/plan")
async def edit(
    context: RequestContext, drafts: Drafts, planner: Planner, preferences: Preferences
) -> Answer:
    """The buttons of the plan. A place is a block's number, and then perhaps a round's: "1-4"."""
    await drafts.typed("workout", form := context.form)
    settings = await planner.read()
    now, loss = blocks(settings), ""
    match form.get("do"), _place(form.get("at", ""), now), _place(form.get("to", ""), now):
        case "open", [_, *_], _:
            return Redirect(f"/new/workout/edit/{form['at']}")
        case "mix", _, _:
            await preferences.change(mix=preferences.mix + 1)
            settings = replace(settings, moves=())
        case "add", _, _ if (kind := form.get("kind")) in editing.NEW_BLOCKS:
            settings = editing.add_block(settings, kind)
        case "delete", [block], _:
            settings, loss = editing.put_block(settings, block), "The block is deleted."
        case "delete", [block, place], _:
            settings, loss = editing.put_round(settings, block, place), "The round is deleted."
        case "water", [block, place], _:
            drink = Round(WATER.id, WATER_BREAK.work)
            settings = editing.put_round(settings, block, place, drink)
        case "move", [block], [to, *_]:
            settings = editing.move_block(settings, block, to)
        case "move", [block, place], [to_block, *to] if place < len(now[block].rounds):
            settings = editing.move_round(settings, block, place, to_block, *to or [0])
    await planner.write(settings, loss)
    return None


@routes.screen("/new/workout/edit/<place>")
async def show(place: str, planner: Planner, shelf: PackShelf) -> Answer:
    """A block or a round. One past a block's last round is a new one."""
    now = blocks(settings := await planner.read())
    if not (found := _place(place, now)):
        return SET_UP
    block, timed = now[found[0]], [rounds for _, rounds in outline(settings)]
    values: dict[str, object] = {"block": block}
    for number in found[1:]:
        values["round"] = next(iter(block.rounds[number:]), None)
        values["now"] = next((each.move for each in timed[found[0]][number:]), None)
        values["taken"] = {each.move.name for rounds in timed for each in rounds}
        values["moves"] = settings.choices(*uses(block))
        values["packs"] = packs = list((await shelf.choice(["everyday"])).answers)
        values["pack"] = pack = planner.pack if planner.pack in packs else next(iter(packs), "")
        values["pack_moves"] = await _pack_moves(shelf, pack, settings) if pack else {}
    return Screen("games/workout/edit.html", values)


@routes.tap("/new/workout/pack")
async def list_pack(context: RequestContext, planner: Planner) -> None:
    planner.pack = context.form["pack"]


@routes.tap("/new/workout/edit/<place>")
async def change(place: str, context: RequestContext, planner: Planner, shelf: PackShelf) -> Answer:
    form, now = context.form, blocks(settings := await planner.read())
    work, rest, times = (_number(form, name) for name in ("work", "rest", "times"))
    match _place(place, now):
        case [block]:
            new = Block(now[block].kind, now[block].rounds, work or 0, rest or 0, times or 0)
            await planner.write(editing.put_block(settings, block, new))
        case [block, number]:
            before = (each.move for each in now[block].rounds[number:])
            if not (move := await _move_in(form, shelf, settings) or next(before, None)):
                raise BadSetup("Type the name of a move, or pick one from the list.")
            await planner.write(editing.put_round(settings, block, number, Round(move, work, rest)))
    return SET_UP


async def _move_in(
    form: Mapping[str, str], shelf: PackShelf, settings: Settings
) -> str | Exercise | None:
    """By its pack and name, by its id, or as typed."""
    if "pack" in form:
        return (await _pack_moves(shelf, form["pack"], settings)).get(form["move"])
    if form.get("name", "").strip() and "move" not in form:
        return editing.typed_move(settings, form["name"], form.get("cue", ""))
    return form.get("move")


def _place(text: str, now: tuple[Block, ...]) -> list[int]:
    """Empty if there is no such place."""
    places = (
        [number, *round_]
        for number, block in enumerate(now)
        for round_ in ([], *([n] for n in range(len(block.rounds) + 1)))
    )
    return next((place for place in places if "-".join(map(str, place)) == text), [])


def _number(form: Mapping[str, str], name: str) -> int | None:
    if not (text := form.get(name, "").strip()):
        return None
    if not (text.isdecimal() and len(text) < 10):
        raise BadSetup(f"{name.capitalize()} should be a whole number, such as 30.")
    return int(text)


async def _pack_moves(shelf: PackShelf, pack: str, settings: Settings) -> dict[str, Exercise]:
    """By the name that each has within the filters."""
    try:
        moves = map(from_pack, (await shelf.read(pack)).activities[:_ACTIVITIES_LISTED])
    except PackError:
        return {}  # The Packs screen says what is wrong with it.
    return {fit.name: move for move in moves if (fit := settings.fitted(move))}
