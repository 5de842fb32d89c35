"""A plan's main screen: checking in, and the weeks so far."""

from dataclasses import dataclass
from datetime import date, timedelta
from math import ceil

from wellplayed_engine.plan import MAX_GOALS
from wellplayed_engine.targets import TARGETS
from wellplayed_pwa.core import Answer, RequestContext, Routes
from wellplayed_pwa.screens.plan.access import OwnPlan, path_of, screen
from wellplayed_pwa.storage import plans
from wellplayed_pwa.storage.store import Store

routes = Routes()
WEEKS_CHARTED = 8
_TURNED_SECONDS = 600
_DAY_SECONDS = 86_400


@dataclass
class _Calendar:
    """It shows today, except for a few minutes after somebody has turned it back."""

    context: RequestContext
    shown: date = date.min
    """The day last drawn. A tap means that one, even if midnight has passed since."""
    _turned_on: date = date.min
    _turned_until: float = 0

    def turn_to(self, day: date) -> None:
        self.shown, self._turned_on = min(day, self.context.today), self.context.today
        self._turned_until = self.context.clock() + _TURNED_SECONDS

    def refresh(self) -> int:
        """Go back to today if it is time to. Returns the milliseconds until it next may be."""
        context = self.context
        turned_for = self._turned_until - context.clock() if self._turned_on == context.today else 0
        if turned_for <= 0:
            self.shown, turned_for = context.today, _DAY_SECONDS
        local_time = context.clock.wall() + 60 * context.device.get("utc_offset", 0)
        return ceil(1000 * min(turned_for, _DAY_SECONDS - local_time % _DAY_SECONDS))


@routes.screen("/plans/<id>")
async def show(plan: OwnPlan, context: RequestContext, calendar: _Calendar) -> Answer:
    if context.path != path_of(plan):
        calendar.turn_to(context.today)
    wake_in, day = calendar.refresh(), calendar.shown
    values = {"day": day, "weeks": plan.weeks(day, WEEKS_CHARTED), "most_goals": MAX_GOALS}
    return screen("plan", plan, today=context.today, wake_in=wake_in, **values)


@routes.tap("/plans/<id>/day")
async def turn_the_calendar(plan_id: str, context: RequestContext, calendar: _Calendar) -> None:
    calendar.turn_to(calendar.shown + timedelta(days=int(context.form["by"])))


@routes.tap("/plans/<id>/check-in")
async def check_in(
    plan: OwnPlan, context: RequestContext, store: Store, calendar: _Calendar
) -> None:
    target, done = TARGETS[context.form["habit"]], context.form["done"] == "true"
    day, today = calendar.shown, context.today
    calendar.turn_to(day)
    await plans.change(store, plan.id, lambda latest: latest.check_in(target, day, today, done))
