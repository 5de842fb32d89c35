"""Ticking a plan's board, and choosing what to work on."""

from functools import partial

from wellplayed_engine.plan import MAX_STEP_LENGTH, Plan
from wellplayed_engine.targets import TARGETS
from wellplayed_pwa.core import Answer, Redirect, RequestContext, Routes
from wellplayed_pwa.screens.plan.access import OwnPlan, habit, keep_edit, path_of, screen
from wellplayed_pwa.storage.store import Store

routes = Routes()


@routes.screen("/plans/<id>/board")
async def board(plan: OwnPlan) -> Answer:
    return screen("board", plan)


@routes.tap("/plans/<id>/board")
async def tick(plan: OwnPlan, context: RequestContext, store: Store) -> None:
    target, on = TARGETS[context.form["habit"]], context.form["on"] == "true"
    await keep_edit(context, store, plan, lambda latest: latest.tick(target, on))


@routes.screen("/plans/<id>/pick")
async def pick(plan: OwnPlan) -> Answer:
    return screen("pick", plan)


@routes.screen("/plans/<id>/goal/<habit>")
async def goal(plan: OwnPlan, name: str) -> Answer:
    if not (target := TARGETS.get(name)) or target not in plan.to_go:
        return Redirect(path_of(plan))
    return screen("goal", plan, goal=plan.goal(target), longest=MAX_STEP_LENGTH)


@routes.tap("/plans/<id>/goal/<habit>")
async def change_goal(plan: OwnPlan, name: str, context: RequestContext, store: Store) -> Answer:
    target = TARGETS[name]
    match context.form.get("outcome"):
        case "achieved":
            edit = partial(Plan.tick, target=target, on=target.colour == "black")
            moved = "is on your board" if target.colour == "black" else "is off your board"
            context.tell(f"Well played! “{habit(target).action}” {moved}.")
        case "set aside":
            edit = partial(Plan.set_aside, target=target)
        case _:
            edit = partial(Plan.work_on, target=target, step=context.form.get("step", ""))
    await keep_edit(context, store, plan, edit)
    return Redirect(path_of(plan))
