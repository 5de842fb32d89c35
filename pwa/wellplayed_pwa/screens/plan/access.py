"""Gives a handler the plan that its path names, and keeps what it changes."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Any

from wellplayed_engine.packs import builtin
from wellplayed_engine.packs.model import Habit
from wellplayed_engine.plan import Plan
from wellplayed_engine.serialization import Malformed
from wellplayed_engine.targets import TARGETS, Target
from wellplayed_pwa.core import Abort, Redirect, RequestContext, Screen
from wellplayed_pwa.storage import plans
from wellplayed_pwa.storage.store import Store


async def _plan_called(plan_id: str, context: RequestContext, store: Store) -> Plan:
    try:
        plan = await plans.read(store, plan_id)
    except Malformed as reason:
        values = {"plan_id": plan_id, "reason": str(reason)}
        raise Abort(Screen("screens/plan/damaged.html", values)) from reason
    if plan is None:
        context.tell("That plan is no longer on this device.")
        raise Abort(Redirect("/plans"))
    return plan


OwnPlan = Annotated[Plan, _plan_called]


async def keep_edit(
    context: RequestContext, store: Store, plan: Plan, edit: Callable[[Plan], Plan]
) -> None:
    def stamped(latest: Plan) -> Plan:
        # Always later than the last edit, even one from a device whose clock runs fast.
        return replace(edit(latest), edited=max(int(context.clock.wall()), latest.edited + 1))

    await plans.change(store, plan.id, stamped)


def path_of(plan: Plan) -> str:
    return f"/plans/{plan.id}"


def habit(target: Target) -> Habit:
    return builtin("habits").habit(target.colour, target.number)


def screen(template: str, plan: Plan, **values: Any) -> Screen:
    common = {"plan": plan, "path": path_of(plan), "habit": habit, "targets": TARGETS.values()}
    return Screen(f"screens/plan/{template}.html", {**common, **values})
