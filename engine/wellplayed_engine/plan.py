"""A board of habits for real life: what I have, what I am working on, and the days I did.

A day is a date on its owner's own calendar, never a moment, so that no time zone or clock change
can move it.

>>> walking = Target("black", 1)
>>> plan = Plan("a1", "Ana").work_on(walking, "Get off the bus a stop early")
>>> plan = plan.check_in(walking, date(2026, 3, 28), today=date(2026, 3, 29))
>>> [(week.monday.day, week.total) for week in plan.weeks(date(2026, 3, 30), count=2)]
[(23, 1), (30, 0)]
"""

import re
import unicodedata
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Any

from wellplayed_engine.errors import Refused
from wellplayed_engine.saves import check_format
from wellplayed_engine.seats import clean_name, told_apart
from wellplayed_engine.serialization import Malformed, from_data, to_data, to_json
from wellplayed_engine.targets import Target, still_to_move

FORMAT = 1
MAX_GOALS = 3
MAX_STEP_LENGTH = 140


@dataclass(frozen=True)
class Goal:
    """A black habit to gain or a red one to lose. One that is set aside keeps its days."""

    target: Target
    step: str = ""
    current: bool = True
    days: tuple[date, ...] = ()


@dataclass(frozen=True)
class Week:
    monday: date
    check_ins: dict[Target, int]

    @property
    def days(self) -> list[date]:
        return [self.monday + timedelta(days=offset) for offset in range(7)]

    @property
    def total(self) -> int:
        return sum(self.check_ins.values())


@dataclass(frozen=True)
class Plan:
    id: str
    name: str
    board: tuple[Target, ...] = ()
    """The ticked habits: good ones had and bad ones carried. `Settings.boards` deals it."""
    goals: tuple[Goal, ...] = ()
    edited: int = 0
    """When anything but a check-in last changed, in seconds since 1970. It settles a merge."""

    @property
    def to_go(self) -> tuple[Target, ...]:
        return still_to_move(self.board)

    @property
    def current(self) -> tuple[Goal, ...]:
        return tuple(goal for goal in self.goals if goal.current)

    def goal(self, target: Target) -> Goal:
        """The goal for a habit; for one never worked on, an empty one."""
        found = (goal for goal in self.goals if goal.target == target)
        return next(found, Goal(target, current=False))

    def tick(self, target: Target, on: bool = True) -> "Plan":
        """A habit that this gains or loses is no longer one to work on."""
        board = {*self.board, target} if on else set(self.board) - {target}
        plan = replace(self, board=tuple(sorted(board)))
        return plan if target in plan.to_go else plan.set_aside(target)

    def work_on(self, target: Target, step: str) -> "Plan":
        """Take up a habit, or reword the next step of one."""
        goal = self.goal(target)
        if target not in self.to_go:
            raise Refused("Pick a good habit that you do not have yet, or a bad one that you have.")
        if not goal.current and len(self.current) >= MAX_GOALS:
            raise Refused("Three at a time is plenty. Set one aside first.")
        return self._with(replace(goal, step=_clean_step(step), current=True))

    def set_aside(self, target: Target) -> "Plan":
        goal = self.goal(target)
        return self._with(replace(goal, current=False)) if goal.current else self

    def check_in(self, target: Target, day: date, today: date, done: bool = True) -> "Plan":
        """Mark or clear a day. After a flight west, a marked day can be later than today."""
        goal = self.goal(target)
        if not goal.current:
            raise Refused("You are not working on that habit at the moment.")
        if done and day > today:
            raise Refused("That day is still to come.")
        days = {*goal.days, day} if done else set(goal.days) - {day}
        return self._with(replace(goal, days=tuple(sorted(days))))

    def week(self, day: date) -> Week:
        """The week, from Monday to Sunday, that has this day in it."""
        monday = day - timedelta(days=day.weekday())
        counts = {
            goal.target: sum(0 <= (done - monday).days < 7 for done in goal.days)
            for goal in self.goals
        }
        return Week(monday, {target: count for target, count in counts.items() if count})

    def weeks(self, until: date, count: int) -> list[Week]:
        return [self.week(until - timedelta(weeks=back)) for back in reversed(range(count))]

    def merged(self, other: "Plan") -> "Plan":
        """Two copies as one: the check-ins of both, and all else from the one edited later."""
        older, plan = sorted((self, other), key=lambda copy: (copy.edited, to_json(copy)))
        for theirs in older.goals:
            ours = plan.goal(theirs.target)
            known = ours if ours in plan.goals else replace(theirs, current=False)
            plan = plan._with(replace(known, days=tuple(sorted({*ours.days, *theirs.days}))))
        return plan

    def to_data(self) -> dict[str, Any]:
        return {"format": FORMAT, **to_data(self)}

    @classmethod
    def from_data(cls, data: Any) -> "Plan":
        check_format(data, FORMAT, "a plan")
        plan = from_data(cls, {name: value for name, value in data.items() if name != "format"})
        plan = replace(plan, name=told_apart([plan.name])[0])
        try:
            _check(plan)
        except Refused as reason:
            raise Malformed(f"the plan is not valid ({reason})") from None
        return plan

    def _with(self, goal: Goal) -> "Plan":
        by_target = {each.target: each for each in (*self.goals, goal)}
        return replace(self, goals=tuple(by_target.values()))


def _clean_step(typed: str) -> str:
    step = " ".join(typed.split())
    if len(step) > MAX_STEP_LENGTH:
        raise Refused(f"A step can have {MAX_STEP_LENGTH} characters; this one has {len(step)}.")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in step):
        raise Refused("That step has a character that cannot be shown.")
    return step


def _check(plan: Plan) -> None:
    clean_name(plan.name)
    if not re.fullmatch("[0-9a-z]{1,32}", plan.id):
        raise Refused("Its id should be up to 32 digits and small letters.")
    lists = (plan.board, [goal.target for goal in plan.goals], *(goal.days for goal in plan.goals))
    if any(len(set(items)) < len(items) for items in lists):
        raise Refused("It has the same habit or day twice.")
    if len(plan.current) > MAX_GOALS:
        raise Refused("It has more than three habits to work on.")
    for goal in plan.goals:
        _clean_step(goal.step)
