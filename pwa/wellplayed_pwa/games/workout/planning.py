"""Shaping a class at set-up: its blocks, its rounds and their times."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from wellplayed_engine.activities import activities
from wellplayed_engine.errors import BadSetup
from wellplayed_engine.packs import PackError
from wellplayed_engine.workout import Settings, editing
from wellplayed_engine.workout.exercises import WATER, Exercise, from_pack
from wellplayed_engine.workout.generator import WATER_BREAK
from wellplayed_engine.workout.plan import blocks, outline, uses
from wellplayed_engine.workout.settings import Block, Round
from wellplayed_pwa.core import Answer, Instead, Phone, Redirect, Routes, Screen
from wellplayed_pwa.screens.packs.shelf import PackShelf
from wellplayed_pwa.screens.setup.drafts import Drafts
from wellplayed_pwa.storage.preferences import Preferences

routes = Routes()
SET_UP = Redirect("/new/workout")
_ACTIVITIES_LISTED = 200
"""Of each pack."""


@dataclass
class Planner:
    """The class in the set-up."""

    phone: Phone
    drafts: Drafts
    before: Settings | None = None
    """As it was before the last change that lost something."""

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
        await self.drafts.put(replace(draft, settings=settings))
        if loss:
            self.before = draft.settings
            self.phone.tell(loss, undo="/new/workout/undo")


@routes.tap("/new/workout/undo")
async def undo(planner: Planner) -> None:
    before, planner.before = planner.before, None
    if before:
        await planner.write(before)


@routes.tap("/new/workout/plan")
async def edit(phone: Phone, drafts: Drafts, planner: Planner, preferences: Preferences) -> Answer:
    """The buttons of the plan. A place is a block's number, and then perhaps a round's: "1/4"."""
    await drafts.typed("workout", form := phone.form)
    settings = await planner.read()
    now, loss = blocks(settings), ""
    match form.get("do"), _place(form.get("at", ""), now), _place(form.get("to", ""), now):
        case "open", [_, *rounds], _:
            return Redirect(f"/new/workout/{'round' if rounds else 'block'}/{form['at']}")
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


@routes.screen("/new/workout/block/<block>")
async def show_block(block: str, planner: Planner) -> Answer:
    now = blocks(await planner.read())
    [number] = _found(block, now)
    return Screen("games/workout/block.html", {"block": now[number]})


@routes.tap("/new/workout/block/<block>")
async def change_block(block: str, phone: Phone, planner: Planner) -> Answer:
    now = blocks(settings := await planner.read())
    [number] = _found(block, now)
    work, rest, times = (_number(phone.form, name) for name in ("work", "rest", "times"))
    old = now[number]
    new = Block(old.kind, old.rounds, old.work if work is None else work, rest or 0)
    new = replace(new, times=1 if times is None else times)
    await planner.write(editing.put_block(settings, number, new))
    return SET_UP


@routes.screen("/new/workout/round/<block>/<round>")
async def show_round(block: str, round_: str, planner: Planner, shelf: PackShelf) -> Answer:
    """One past a block's last round is a new one."""
    now = blocks(settings := await planner.read())
    number, place = _found(f"{block}/{round_}", now)
    timed = [rounds for _, rounds in outline(settings)]
    values = {
        "block": now[number],
        "round": next(iter(now[number].rounds[place:]), None),
        "now": next((each.move for each in timed[number][place:]), None),
        "taken": {each.move.name for rounds in timed for each in rounds},
        "moves": settings.choices(*uses(now[number])),
        "packs": await _pack_moves(shelf, settings),
    }
    return Screen("games/workout/round.html", values)


@routes.tap("/new/workout/round/<block>/<round>")
async def change_round(
    block: str, round_: str, phone: Phone, planner: Planner, shelf: PackShelf
) -> Answer:
    """Its times, and a move by its id, by its pack and name, or as typed."""
    form, now = phone.form, blocks(settings := await planner.read())
    number, place = _found(f"{block}/{round_}", now)
    move = next((each.move for each in now[number].rounds[place:]), None)
    if "pack" in form:
        offered = (await _pack_moves(shelf, settings)).get(form["pack"], {})
        move = offered.get(form.get("move", ""), move)
    elif settings.fitted(form.get("move", "")):
        move = form["move"]
    elif form.get("name", "").strip():
        move = editing.typed_move(settings, form["name"], form.get("cue", ""))
    if not move:
        raise BadSetup("Type the name of a move, or pick one from the list.")
    new = Round(move, _number(form, "work"), _number(form, "rest"))
    await planner.write(editing.put_round(settings, number, place, new))
    return SET_UP


def _place(text: str, now: tuple[Block, ...]) -> list[int]:
    """Empty if there is no such place."""
    places = (
        [number, *round_]
        for number, block in enumerate(now)
        for round_ in ([], *([n] for n in range(len(block.rounds) + 1)))
    )
    return next((place for place in places if "/".join(map(str, place)) == text), [])


def _found(text: str, now: tuple[Block, ...]) -> list[int]:
    if not (place := _place(text, now)):
        raise Instead(SET_UP)
    return place


def _number(form: Mapping[str, str], name: str) -> int | None:
    if not (text := form.get(name, "").strip()):
        return None
    if not (text.isdecimal() and len(text) < 10):
        raise BadSetup(f"{name.capitalize()} should be a whole number, such as 30.")
    return int(text)


async def _pack_moves(shelf: PackShelf, settings: Settings) -> dict[str, dict[str, Exercise]]:
    """By pack, and by the name that each has within the filters. The Packs screen says what is
    wrong with a pack that cannot be read."""
    found = {}
    for name in (await shelf.choice(["everyday"])).answers:
        with suppress(PackError):
            moves = map(from_pack, activities(await shelf.read(name))[:_ACTIVITIES_LISTED])
            found[name] = {fit.name: move for move in moves if (fit := settings.fitted(move))}
    return found
