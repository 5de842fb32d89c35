"""Gives a handler the plan that its path names, and keeps what it changes."""

import functools
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

from wellplayed_engine.packs import builtin
from wellplayed_engine.packs.model import Habit
from wellplayed_engine.plan import Plan
from wellplayed_engine.records import Malformed
from wellplayed_engine.years.cards import TARGETS, Target
from wellplayed_pwa.phone import Phone
from wellplayed_pwa.routing import Answer, Handler, Redirect, Screen
from wellplayed_pwa.storage import plans


def with_plan(handler: Callable[..., Awaitable[Answer]]) -> Handler:
    """The plan is read afresh each time, so that a tap never undoes what another tab did."""

    @functools.wraps(handler)
    async def opened(phone: Phone, plan_id: str, *parts: str) -> Answer:
        try:
            plan = await plans.read(phone.store, plan_id)
        except Malformed as reason:
            return Screen("plan/damaged.html", {"plan_id": plan_id, "reason": str(reason)})
        if plan is None:
            phone.tell("That plan is no longer on this device.")
            return Redirect("/plans")
        return await handler(phone, plan, *parts)

    return opened


async def keep_edit(phone: Phone, plan: Plan) -> None:
    # Always later than the last edit, even one from a device whose clock runs fast.
    edited = max(int(phone.clock()), plan.edited + 1)
    await plans.write(phone.store, replace(plan, edited=edited))


def path_of(plan: Plan) -> str:
    return f"/plans/{plan.id}"


def habit(target: Target) -> Habit:
    return builtin("habits").habit(target.colour, target.number)


def screen(template: str, plan: Plan, **values: Any) -> Screen:
    common = {"plan": plan, "path": path_of(plan), "habit": habit, "targets": TARGETS.values()}
    return Screen(f"plan/{template}.html", {**common, **values})
