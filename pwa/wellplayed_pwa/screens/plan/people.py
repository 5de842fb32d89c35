"""Whose plans this device keeps: starting, renaming and deleting one."""

import secrets
from dataclasses import replace

from wellplayed_engine.errors import BadName
from wellplayed_engine.plan import Plan
from wellplayed_engine.seats import clean_name, same_name
from wellplayed_pwa.phone import Phone
from wellplayed_pwa.routing import Answer, Redirect, Routes, Screen
from wellplayed_pwa.screens.plan.access import keep_edit, path_of, screen, with_plan
from wellplayed_pwa.storage import plans

routes = Routes()


@routes.screen("/plan")
async def my_plan(phone: Phone) -> Answer:
    """Straight to the plan, on a device that has only one."""
    ids = list(await plans.read_all(phone.store))
    return Redirect(f"/plans/{ids[0]}" if len(ids) == 1 else "/plans")


@routes.screen("/plans")
async def everyone(phone: Phone) -> Answer:
    return Screen("plan/list.html", {"plans": await plans.read_all(phone.store)})


@routes.tap("/plans")
async def start(phone: Phone) -> Answer:
    plan = Plan(secrets.token_hex(8), await _typed_name(phone))
    await keep_edit(phone, plan)
    phone.effect("persist")
    return Redirect(f"{path_of(plan)}/board")


@routes.screen("/plans/<id>/manage")
@with_plan
async def manage(phone: Phone, plan: Plan) -> Answer:
    return screen("manage", plan)


@routes.tap("/plans/<id>/manage")
@with_plan
async def rename(phone: Phone, plan: Plan) -> Answer:
    await keep_edit(phone, replace(plan, name=await _typed_name(phone, plan.id)))
    return Redirect(path_of(plan))


@routes.screen("/plans/<id>/delete")
async def confirm(phone: Phone, plan_id: str) -> Answer:
    plan = (await plans.read_all(phone.store)).get(plan_id)
    return Screen("plan/delete.html", {"plan_id": plan_id, "plan": plan})


@routes.tap("/plans/<id>/delete")
async def delete(phone: Phone, plan_id: str) -> Answer:
    await plans.delete(phone.store, plan_id)
    phone.tell("The plan is deleted.")
    return Redirect("/plans")


async def _typed_name(phone: Phone, own_id: str = "") -> str:
    if not (typed := phone.form.get("name", "")).strip():
        raise BadName("Type a name first, so that you can tell whose plan it is.")
    name = clean_name(typed)
    for plan in await plans.readable(phone.store):
        if plan.id != own_id and same_name(plan.name, name):
            raise BadName(f"{plan.name} already has a plan here. Pick another name.")
    return name
