"""A plan's main screen: checking in, and the weeks so far."""

from dataclasses import dataclass
from datetime import date, timedelta
from math import ceil

from wellplayed_engine.plan import MAX_GOALS
from wellplayed_engine.targets import TARGETS
from wellplayed_pwa.core import Answer, Phone, Routes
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

    phone: Phone
    shown: date = date.min
    """The day last drawn. A tap means that one, even if midnight has passed since."""
    _turned_on: date = date.min
    _turned_until: float = 0

    def turn_to(self, day: date) -> None:
        self.shown, self._turned_on = min(day, self.phone.today), self.phone.today
        self._turned_until = self.phone.clock() + _TURNED_SECONDS

    def refresh(self) -> int:
        """Go back to today if it is time to. Returns the milliseconds until it next may be."""
        phone = self.phone
        turned_for = self._turned_until - phone.clock() if self._turned_on == phone.today else 0
        if turned_for <= 0:
            self.shown, turned_for = phone.today, _DAY_SECONDS
        local_time = phone.clock.wall() + 60 * phone.device.get("utc_offset", 0)
        return ceil(1000 * min(turned_for, _DAY_SECONDS - local_time % _DAY_SECONDS))


@routes.screen("/plans/<id>")
async def show(plan: OwnPlan, phone: Phone, calendar: _Calendar) -> Answer:
    if phone.path != path_of(plan):
        calendar.turn_to(phone.today)
    wake_in, day = calendar.refresh(), calendar.shown
    values = {"day": day, "weeks": plan.weeks(day, WEEKS_CHARTED), "most_goals": MAX_GOALS}
    return screen("plan", plan, today=phone.today, wake_in=wake_in, **values)


@routes.tap("/plans/<id>/day")
async def turn_the_calendar(plan_id: str, phone: Phone, calendar: _Calendar) -> None:
    calendar.turn_to(calendar.shown + timedelta(days=int(phone.form["by"])))


@routes.tap("/plans/<id>/check-in")
async def check_in(plan: OwnPlan, phone: Phone, store: Store, calendar: _Calendar) -> None:
    target, done = TARGETS[phone.form["habit"]], phone.form["done"] == "true"
    day, today = calendar.shown, phone.today
    calendar.turn_to(day)
    await plans.change(store, plan.id, lambda latest: latest.check_in(target, day, today, done))
