import contextlib
import json
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

import pytest

from tests.engine.tables import ANA, Years
from tests.helpers.damage import damaged
from wellplayed_engine import Refused
from wellplayed_engine.plan import Goal, Plan
from wellplayed_engine.serialization import Malformed
from wellplayed_engine.targets import TARGETS

WALK, VEG, FRIENDS, LIFT, SLEEP = (
    TARGETS[name] for name in ("black 1", "black 2", "black 3", "black 4", "red 2")
)
TODAY = date(2026, 3, 30)
WALKING = Plan("a1", "Ana").work_on(WALK, "Take the stairs")
FROZEN = json.loads(
    (Path(__file__).parents[1] / "compatibility/formats/plan-1.json").read_text("utf-8")
)


def done(plan, target, *days_ago):
    for ago in days_ago:
        plan = plan.check_in(target, TODAY - timedelta(days=ago), TODAY)
    return plan


def test_h2_the_board_serves_as_a_real_life_plan_and_can_be_dealt():
    plan = Plan("a1", "Ana").tick(SLEEP).tick(WALK).tick(VEG).tick(VEG, on=False)
    assert plan.board == (WALK, SLEEP)
    assert (len(plan.to_go), plan.to_go[0], plan.to_go[-1]) == (13, VEG, SLEEP)
    assert Years(boards=(plan.board,)).players[ANA].to_go == plan.to_go


@pytest.mark.parametrize("target", [FRIENDS, SLEEP])
def test_h2_only_a_good_habit_lacked_or_a_bad_one_carried_is_worked_on(target):
    with pytest.raises(Refused, match="that you do not have yet"):
        WALKING.tick(FRIENDS).work_on(target, "")


def test_h2_up_to_three_are_worked_on_at_a_time():
    three = WALKING.work_on(VEG, "").work_on(FRIENDS, "")
    with pytest.raises(Refused, match="Three at a time"):
        three.work_on(LIFT, "")
    assert three.work_on(WALK, "Walk to work").current[0] == Goal(WALK, "Walk to work")
    swapped = three.set_aside(VEG).work_on(LIFT, "")
    assert [goal.target for goal in swapped.current] == [WALK, FRIENDS, LIFT]


def test_a_step_is_kept_in_its_owners_words():
    assert WALKING.work_on(WALK, " <b>散歩\n 🚶 ").goal(WALK).step == "<b>散歩 🚶"
    for step, reason in [("x" * 141, "this one has 141"), ("\x00", "cannot be shown")]:
        with pytest.raises(Refused, match=reason):
            WALKING.work_on(WALK, step)


def test_gaining_a_habit_ends_the_work_on_it_and_keeps_its_days():
    gained = done(WALKING, WALK, 0).tick(WALK)
    assert (gained.current, gained.week(TODAY).total) == ((), 1)
    assert gained.tick(WALK, on=False).work_on(WALK, "").goal(WALK).days == (TODAY,)
    with pytest.raises(Refused, match="not working on"):
        done(gained, WALK, 1)


def test_a_day_counts_once_and_can_be_cleared():
    plan = done(WALKING, WALK, 0, 1, 0)
    assert plan.goal(WALK).days == (date(2026, 3, 29), TODAY)
    assert plan.check_in(WALK, TODAY, TODAY, done=False) == done(WALKING, WALK, 1)


def test_tomorrow_cannot_be_marked_but_a_mark_survives_a_flight_back_over_the_date_line():
    with pytest.raises(Refused, match="still to come"):
        done(WALKING, WALK, -1)
    yesterday = TODAY - timedelta(days=1)
    flown = done(WALKING, WALK, 0).check_in(WALK, yesterday, today=yesterday)
    assert flown.goal(WALK).days == (yesterday, TODAY)
    assert flown.check_in(WALK, TODAY, yesterday, done=False).goal(WALK).days == (yesterday,)


def test_weeks_run_from_monday_to_sunday_and_count_each_habit():
    plan = done(done(WALKING.work_on(VEG, ""), WALK, 0, 1, 7, 8), VEG, 2)
    assert [(week.monday.day, week.check_ins) for week in plan.weeks(TODAY, 4)] == [
        (9, {}),
        (16, {WALK: 1}),
        (23, {WALK: 2, VEG: 1}),
        (30, {WALK: 1}),
    ]
    assert [day.day for day in plan.week(date(2027, 1, 3)).days] == [28, 29, 30, 31, 1, 2, 3]


def test_a_merge_keeps_every_check_in_and_the_later_edits():
    phone = done(done(WALKING.work_on(VEG, "Soup"), WALK, 1, 2), VEG, 1)
    tablet = replace(done(WALKING, WALK, 0, 1).tick(SLEEP).work_on(WALK, "Hills"), edited=9)
    merged = phone.merged(tablet)
    assert (merged.board, merged.current[0].step, len(merged.current)) == ((SLEEP,), "Hills", 1)
    assert [(goal.step, len(goal.days)) for goal in merged.goals] == [("Hills", 3), ("Soup", 1)]
    assert merged == tablet.merged(phone) == merged.merged(phone) == merged.merged(tablet)


def test_a_merge_with_an_earlier_copy_of_itself_changes_nothing():
    later = done(WALKING, WALK, 0)
    assert later.merged(WALKING) == WALKING.merged(later) == later


def test_the_frozen_plan_opens():
    plan = Plan.from_data(FROZEN)
    assert (plan.name, plan.board) == ("Zoë", (FRIENDS, SLEEP))
    assert [week.total for week in plan.weeks(TODAY, 2)] == [3, 1]
    assert Plan.from_data(json.loads(json.dumps(plan.to_data()))) == plan


def goals(*numbers, **fields):
    return {"goals": [{"target": {"colour": "black", "number": n}, **fields} for n in numbers]}


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"id": "../game"}, "Its id"),
        ({"name": ""}, "needs a name"),
        (goals(1, 1), "twice"),
        (goals(1, days=["2026-01-01"] * 2), "twice"),
        (goals(1, 2, 4, 5), "more than three"),
        (goals(1, step="x" * 141), "140 characters"),
        (goals(1, days=["2026-02-30"]), r"days\[0\] should be a date"),
        (goals(1, days=[20260101]), "should be a date"),
    ],
)
def test_a_damaged_plan_is_refused_by_name(change, reason):
    with pytest.raises(Malformed, match=reason):
        Plan.from_data(FROZEN | change)


def test_any_damage_raises_only_malformed_and_a_newer_plan_says_so():
    for data in damaged(FROZEN, 300):
        with contextlib.suppress(Malformed):
            Plan.from_data(data).weeks(TODAY, 2)
    with pytest.raises(Malformed, match="newer version"):
        Plan.from_data({"format": 2})
