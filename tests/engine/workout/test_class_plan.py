"""What holds in the plan of every class, whatever its length and filters."""

from dataclasses import replace
from itertools import groupby, pairwise, product
from typing import get_args

import pytest

from wellplayed_engine.activities import Activity
from wellplayed_engine.errors import BadSetup
from wellplayed_engine.workout.exercises import EFFORTS, Place, built_in
from wellplayed_engine.workout.plan import order, plan
from wellplayed_engine.workout.settings import (
    MINUTES,
    REST_SECONDS,
    WORK_SECONDS,
    Intensity,
    Settings,
    check,
)


@pytest.fixture(scope="module")
def classes():
    asked = product(MINUTES, get_args(Intensity), get_args(Place), (True, False))
    usual = [Settings(*answers, mix=mix) for mix, answers in enumerate(asked)]
    extremes = product(MINUTES, *((each[0], each[-1]) for each in (WORK_SECONDS, REST_SECONDS)))
    timed = [Settings(minutes, work=work, rest=rest) for minutes, work, rest in extremes]
    return {settings: plan(settings) for settings in usual + timed}


def moves_in(intervals, *kinds):
    return [each.move for each in intervals if each.move and (each.kind in kinds or not kinds)]


def test_w1_a_class_is_a_warm_up_then_rounds_then_a_cool_down_and_ends_on_the_minute(classes):
    for settings, intervals in classes.items():
        rounds = len(moves_in(intervals, "work"))
        kinds = [kind for kind, _ in groupby(each.kind for each in intervals)]
        assert kinds == ["warm-up", *["work", "rest"] * max(rounds, 1), "cool-down"], settings
        assert sum(each.seconds for each in intervals) == 60 * settings.minutes, settings
        lengths = {"work": settings.work_seconds, "rest": settings.rest_seconds}
        for each in intervals:
            assert each.seconds == lengths.get(each.kind, max(each.seconds, 30)), settings


def test_w2_no_area_is_worked_twice_running(classes):
    for settings, intervals in classes.items():
        assert all(a.area != b.area for a, b in pairwise(moves_in(intervals))), settings


def test_w2_effort_climbs_to_the_middle_and_falls_again(classes):
    for settings, intervals in classes.items():
        efforts = [EFFORTS.index(move.use) for move in moves_in(intervals, "work")]
        rising = efforts[: (len(efforts) + 1) // 2]
        assert rising == sorted(rising), settings
        assert efforts == efforts[::-1], settings
        assert len(efforts) < 3 or efforts[0] < rising[-1], settings


def test_w2_the_filters_hold_from_the_warm_up_to_the_cool_down(classes):
    for settings, intervals in classes.items():
        for move in moves_in(intervals):
            assert settings.jumping or move.impact != "high", settings
            on_foot = settings.place == "floor" and "standing" in move.places
            assert on_foot or settings.place in move.places, settings


def test_a_twenty_minute_class_repeats_no_move_and_another_mix_is_another_class():
    mixes = {tuple(moves_in(plan(Settings(mix=mix)))) for mix in range(30)}
    assert len(mixes) == 30
    assert all(len(set(moves)) == len(moves) for moves in mixes)


def test_there_are_sixty_moves_or_more_and_each_says_all_that_a_class_needs():
    moves = built_in().values()
    assert len({move.name for move in moves}) == len(moves) >= 60
    assert all(move.area and move.cue and move.seated and move.gentle for move in moves)


def test_the_instructors_own_order_and_activities_are_kept():
    own = Activity("Carry the bench", "Lift a bottle", "Carry a mat")
    mine = (own, *reversed(order(Settings())[1:]))
    assert order(Settings(moves=mine)) == list(mine)


def test_a_filter_replaces_only_the_instructors_moves_that_it_rules_out():
    chosen = Settings(minutes=5, moves=("squats", "burpees", "plank"))
    first, second, third = order(replace(chosen, jumping=False))
    assert (first, third) == ("squats", "plank")
    assert built_in()[second].impact != "high"


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"minutes": 61}, "A class lasts from 5 to 60 minutes"),
        ({"work": 5}, "Work lasts from 20 to 90 seconds"),
        ({"rest": -1}, "A rest lasts from 10 to 60 seconds"),
        ({"moves": ("squats",) * 121}, "can have 120 moves"),
        ({"moves": (Activity(" ", "", ""),)}, "needs a name"),
    ],
)
def test_settings_that_make_no_class_are_refused_with_the_limit(change, reason):
    with pytest.raises(BadSetup, match=reason):
        check((), Settings(**change))
