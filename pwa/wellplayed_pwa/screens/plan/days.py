"""A plan's main screen: checking in, and the weeks so far."""

from dataclasses import dataclass
from datetime import date, timedelta

from wellplayed_engine.plan import MAX_GOALS, Plan
from wellplayed_engine.years.cards import TARGETS
from wellplayed_pwa.phone import Phone
from wellplayed_pwa.routing import Answer, Routes
from wellplayed_pwa.screens.plan.access import path_of, screen, with_plan
from wellplayed_pwa.storage import plans

routes = Routes()
WEEKS_CHARTED = 8


@dataclass
class _Viewing:
    day: date | None = None
    """None for today, which stays today when midnight passes."""


@routes.screen("/plans/<id>")
@with_plan
async def show(phone: Phone, plan: Plan) -> Answer:
    if phone.path != path_of(plan):
        phone.part(_Viewing).day = None
    day, today = _day_in_view(phone), phone.today
    weeks = plan.weeks(day, WEEKS_CHARTED)
    return screen("plan", plan, day=day, today=today, weeks=weeks, most_goals=MAX_GOALS)


@routes.tap("/plans/<id>/day")
async def turn_the_calendar(phone: Phone, plan_id: str) -> Answer:
    day = _day_in_view(phone) + timedelta(days=int(phone.form["by"]))
    phone.part(_Viewing).day = day if day < phone.today else None
    return None


@routes.tap("/plans/<id>/check-in")
@with_plan
async def check_in(phone: Phone, plan: Plan) -> Answer:
    target, done = TARGETS[phone.form["habit"]], phone.form["done"] == "true"
    await plans.write(phone.store, plan.check_in(target, _day_in_view(phone), phone.today, done))
    return None


def _day_in_view(phone: Phone) -> date:
    return min(phone.part(_Viewing).day or date.max, phone.today)
