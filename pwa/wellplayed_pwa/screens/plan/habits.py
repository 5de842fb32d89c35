"""Ticking a plan's board, and choosing what to work on."""

from wellplayed_engine.plan import MAX_STEP_LENGTH, Plan
from wellplayed_engine.years.cards import TARGETS
from wellplayed_pwa.phone import Phone
from wellplayed_pwa.routing import Answer, Redirect, Routes
from wellplayed_pwa.screens.plan.access import habit, keep_edit, path_of, screen, with_plan

routes = Routes()


@routes.screen("/plans/<id>/board")
@with_plan
async def board(phone: Phone, plan: Plan) -> Answer:
    return screen("board", plan)


@routes.tap("/plans/<id>/board")
@with_plan
async def tick(phone: Phone, plan: Plan) -> Answer:
    await keep_edit(phone, plan.tick(TARGETS[phone.form["habit"]], phone.form["on"] == "true"))
    return None


@routes.screen("/plans/<id>/pick")
@with_plan
async def pick(phone: Phone, plan: Plan) -> Answer:
    return screen("pick", plan)


@routes.screen("/plans/<id>/goal/<habit>")
@with_plan
async def goal(phone: Phone, plan: Plan, name: str) -> Answer:
    if not (target := TARGETS.get(name)) or target not in plan.to_go:
        return Redirect(path_of(plan))
    return screen("goal", plan, goal=plan.goal(target), longest=MAX_STEP_LENGTH)


@routes.tap("/plans/<id>/goal/<habit>")
@with_plan
async def change_goal(phone: Phone, plan: Plan, name: str) -> Answer:
    target = TARGETS[name]
    match phone.form.get("outcome"):
        case "achieved":
            plan = plan.tick(target, on=target.colour == "black")
            moved = "is on your board" if target.colour == "black" else "is off your board"
            phone.tell(f"Well played! “{habit(target).action}” {moved}.")
        case "set aside":
            plan = plan.set_aside(target)
        case _:
            plan = plan.work_on(target, phone.form.get("step", ""))
    await keep_edit(phone, plan)
    return Redirect(path_of(plan))
