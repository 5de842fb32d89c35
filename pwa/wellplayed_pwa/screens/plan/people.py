"""Whose plans this device keeps: starting, renaming and deleting one."""

import secrets
from dataclasses import replace

from wellplayed_engine.errors import BadName
from wellplayed_engine.plan import Plan
from wellplayed_engine.seats import clean_name, same_name
from wellplayed_pwa.core import Answer, Redirect, RequestContext, Routes, Screen
from wellplayed_pwa.screens.common.undo import Undo
from wellplayed_pwa.screens.plan.access import OwnPlan, keep_edit, path_of, screen
from wellplayed_pwa.storage import plans
from wellplayed_pwa.storage.store import Store

routes = Routes()


@routes.screen("/plan")
async def my_plan(store: Store) -> Answer:
    """Straight to the plan, on a device that has only one."""
    ids = list(await plans.read_all(store))
    return Redirect(f"/plans/{ids[0]}" if len(ids) == 1 else "/plans")


@routes.screen("/plans")
async def everyone(store: Store) -> Answer:
    return Screen("screens/plan/list.html", {"plans": await plans.read_all(store)})


@routes.tap("/plans")
async def start(context: RequestContext, store: Store) -> Answer:
    plan = Plan(
        secrets.token_hex(8), await _typed_name(context, store), edited=int(context.clock.wall())
    )
    await plans.write(store, plan)
    context.effect("persist")
    return Redirect(f"{path_of(plan)}/board")


@routes.screen("/plans/<id>/manage")
async def manage(plan: OwnPlan) -> Answer:
    return screen("manage", plan)


@routes.tap("/plans/<id>/manage")
async def rename(plan: OwnPlan, context: RequestContext, store: Store) -> Answer:
    name = await _typed_name(context, store, plan.id)
    await keep_edit(context, store, plan, lambda latest: replace(latest, name=name))
    return Redirect(path_of(plan))


@routes.screen("/plans/<id>/delete")
async def confirm(plan_id: str, store: Store) -> Answer:
    plan = (await plans.read_all(store)).get(plan_id)
    return Screen("screens/plan/delete.html", {"plan_id": plan_id, "plan": plan})


@routes.tap("/plans/<id>/delete")
async def delete(plan_id: str, undo: Undo) -> Answer:
    await undo.write(plans.removal(plan_id), "The plan is deleted.")
    return Redirect("/plans")


async def _typed_name(context: RequestContext, store: Store, own_id: str = "") -> str:
    if not (typed := context.form.get("name", "")).strip():
        raise BadName("Type a name first, so that you can tell whose plan it is.")
    name = clean_name(typed)
    for plan in await plans.readable(store):
        if plan.id != own_id and same_name(plan.name, name):
            raise BadName(f"{plan.name} already has a plan here. Pick another name.")
    return name
