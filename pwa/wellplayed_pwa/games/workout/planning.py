"""The plan at set-up: seeing it whole, and swapping and reordering its moves."""

from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

from wellplayed_engine.activities import Activity, activities
from wellplayed_engine.packs import PackError
from wellplayed_engine.workout import Settings
from wellplayed_engine.workout.exercises import EFFORTS, built_in
from wellplayed_engine.workout.plan import Interval, choices, order, plan
from wellplayed_pwa.core import Answer, Phone, Redirect, Routes, Screen
from wellplayed_pwa.screens.packs.shelf import PackShelf
from wellplayed_pwa.screens.setup.drafts import Drafts

routes = Routes()
_GAME = "workout"
_SET_UP = Redirect(f"/new/{_GAME}")
_ACTIVITIES_LISTED = 200
"""Of each pack."""


@dataclass(frozen=True)
class Line:
    starts: str
    interval: Interval
    repeats_area: bool
    """Only an instructor's own order can."""


def outline(settings: Settings) -> list[Line]:
    """The plan without its rests."""
    intervals = plan(settings)
    starts = accumulate((each.seconds for each in intervals), initial=0)
    timed = [(start, each) for start, each in zip(starts, intervals, strict=False) if each.move]
    areas = pairwise([None, *(each.move and each.move.area for _, each in timed)])
    return [
        Line(f"{start // 60}:{start % 60:02}", each, bool(area) and area == before)
        for (start, each), (before, area) in zip(timed, areas, strict=True)
    ]


@routes.tap("/new/workout/plan")
async def edit(phone: Phone, drafts: Drafts) -> Answer:
    """Start afresh, move a round to an earlier place, or go and pick another move for it."""
    form, draft = phone.form, await drafts.typed(_GAME, phone.form)
    settings, moves = draft.settings, order(draft.settings)
    if "swap" in form:
        return Redirect(f"/new/workout/round/{_place(form['swap'], moves) + 1}")
    if "afresh" in form:
        settings = replace(settings, moves=(), mix=settings.mix + (not settings.moves))
    elif place := _place(form.get("earlier", ""), moves):
        moves[place - 1 : place + 1] = moves[place], moves[place - 1]
        settings = replace(settings, moves=tuple(moves))
    await drafts.put(replace(draft, settings=settings))
    return None


@routes.screen("/new/workout/round/<number>")
async def pick(number: str, drafts: Drafts, shelf: PackShelf) -> Answer:
    settings = (await drafts.of(_GAME)).settings
    moves = order(settings)
    place = _place(number, moves)
    offered = {"moves": choices(settings, *EFFORTS), "own": await _own_activities(shelf)}
    values = {"round": place + 1, "now": moves[place], "taken": moves, **offered}
    return Screen("games/workout/pick.html", values)


@routes.tap("/new/workout/round/<number>")
async def swap(number: str, phone: Phone, drafts: Drafts, shelf: PackShelf) -> Answer:
    """For a move by its id, or for an activity by its pack and its name."""
    draft, wanted = await drafts.of(_GAME), phone.form.get("move", "")
    moves = order(draft.settings)
    own = (await _own_activities(shelf)).get(phone.form.get("pack", ""), [])
    activity = next((each for each in own if each.text == wanted), None)
    if activity or wanted in built_in():
        moves[_place(number, moves)] = activity or wanted
        await drafts.put(replace(draft, settings=replace(draft.settings, moves=tuple(moves))))
    return _SET_UP


def _place(number: str, moves: list[str | Activity]) -> int:
    """Of the round with that number, or of the first if there is none."""
    return next((place for place in range(len(moves)) if str(place + 1) == number), 0)


async def _own_activities(shelf: PackShelf) -> dict[str, list[Activity]]:
    """By pack. The Packs screen says what is wrong with one that cannot be read."""
    found = {}
    for name in (await shelf.choice(["everyday"])).answers:
        with suppress(PackError):
            found[name] = activities(await shelf.read(name))[:_ACTIVITIES_LISTED]
    return found
