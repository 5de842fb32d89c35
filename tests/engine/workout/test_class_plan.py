"""What holds in the plan of every class, whatever its length and filters."""

import re
from dataclasses import replace
from itertools import groupby, pairwise, product
from typing import get_args

import pytest

from wellplayed_engine.errors import BadSetup
from wellplayed_engine.packs.model import Activity
from wellplayed_engine.workout.exercises import Place, built_in
from wellplayed_engine.workout.plan import plan
from wellplayed_engine.workout.settings import (
    BELT_SECONDS,
    MINUTES,
    REST_SECONDS,
    WORK_SECONDS,
    Format,
    Intensity,
    Settings,
    check,
)

EFFORTS = ("light", "firm", "hard")
JACKS = Activity("Jumping jacks", "Open and close your arms", "Jump less high")


@pytest.fixture(scope="module")
def classes():
    """Every length of every format, each with a share of the other answers."""
    others = list(product(get_args(Intensity), get_args(Place), (True, False)))
    usual = [
        Settings(minutes, *answers, mix=minutes, format=kind)
        for minutes, kind in product(MINUTES, get_args(Format))
        for answers in others[minutes % 5 :: 5]
    ]
    ends = ((each[0], each[-1]) for each in (WORK_SECONDS, REST_SECONDS))
    extremes = product(MINUTES[::5], *ends, ("mix", "circuit", "tabata"))
    timed = [Settings(m, work=work, rest=rest, format=kind) for m, work, rest, kind in extremes]
    return {settings: plan(settings) for settings in usual + timed}


@pytest.fixture(scope="module")
def mixes(classes):
    return {settings: each for settings, each in classes.items() if settings.format == "mix"}


def moves_in(intervals, *kinds):
    return [each.move for each in intervals if each.move and (each.kind in kinds or not kinds)]


def test_w1_a_class_is_a_warm_up_then_rounds_then_a_cool_down_and_ends_on_the_minute(classes):
    for settings, intervals in classes.items():
        rounds = len(moves_in(intervals, "work"))
        kinds = [kind for kind, _ in groupby(each.kind for each in intervals)]
        assert kinds == ["warm-up", *["work", "rest"] * max(rounds, 1), "cool-down"], settings
        assert sum(each.seconds for each in intervals) == 60 * settings.minutes, settings
        lengths = dict(zip(("work", "rest"), settings.seconds, strict=True))
        for each in intervals if settings.place != "treadmill" else ():
            assert each.water or each.seconds == lengths.get(each.kind, max(each.seconds, 30))


def test_w2_no_area_is_worked_twice_running(mixes):
    for settings, intervals in mixes.items():
        assert all(a.area != b.area for a, b in pairwise(moves_in(intervals))), settings


def test_w2_effort_climbs_to_the_middle_and_falls_again(mixes):
    for settings, intervals in mixes.items():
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
    made = {tuple(moves_in(plan(Settings(mix=mix)))) for mix in range(30)}
    assert len(made) == 30
    assert all(len(set(moves)) == len(moves) for moves in made)


def test_w2_a_class_changes_between_floor_and_standing_once_in_six_minutes_plus_two(classes):
    for settings, intervals in classes.items():
        spells = groupby("floor" in move.places for move in moves_in(intervals))
        assert len(list(spells)) - 1 <= settings.minutes // 6 + 2, settings
    assert any("floor" in move.places for move in moves_in(plan(Settings(10)), "work"))


def test_each_format_has_its_own_shape():
    circuit = moves_in(plan(Settings(format="circuit")), "work")
    assert circuit == circuit[:5] * 3
    assert len(set(circuit)) == 5
    tabata = [each.seconds for each in plan(Settings(10, format="tabata")) if not each.move]
    assert tabata == [10] * 8
    for place in get_args(Place):
        emom = plan(Settings(20, "hard", place, format="emom"))
        minutes = {a.seconds + b.seconds for a, b in pairwise(emom) if a.kind == "work"}
        assert minutes == {60}


def test_w8_on_a_treadmill_every_round_is_undone_with_time_to_do_it(classes):
    for settings, intervals in classes.items():
        for work, rest in pairwise(intervals) if settings.place == "treadmill" else ():
            if work.kind == "work":
                assert rest.seconds >= BELT_SECONDS, settings
                assert "walk" in rest.wind_down
                assert ("slope" in work.move.cue) == ("Flatten the slope" in rest.wind_down)
                assert ("speed up" in work.move.cue.lower()) <= ("Slow the belt" in rest.wind_down)


def test_there_are_sixty_moves_or_more_and_each_says_all_that_a_class_needs():
    moves = built_in().values()
    assert len({move.name for move in moves}) == len(moves) >= 60
    for move in moves:
        assert all((move.area, move.cue, move.gentle))
        assert bool(move.seated) == (move.places != ("treadmill",))
        assert bool(move.hard) == (move.use in EFFORTS)


@pytest.mark.parametrize(
    ("filters", "words"),
    [
        ({"jumping": False}, r"jump|\bjog|\brun\b|\bhop\b|leap|bounce"),
        ({"place": "seated"}, r"jump|\bjog|\bstand|\bstep|\bwall|\bwalk|\blie\b"),
        ({"place": "standing"}, r"\blie\b|kneel|all fours|plank|face down|push-up each"),
        ({"place": "treadmill"}, r"chair|\bsit\b|over your head|sky|punch|sideways|backward|eyes"),
    ],
)
def test_no_version_of_a_move_asks_for_what_a_filter_rules_out(filters, words):
    settings = Settings(**filters)
    for move in settings.choices("warm-up", *EFFORTS, "cool-down"):
        for version in settings.versions:
            assert not re.search(words, move.version(version)[1], re.IGNORECASE), move.name


@pytest.mark.parametrize(
    ("filters", "name"),
    [
        ({}, "Jumping jacks"),
        ({"place": "seated", "jumping": False}, "Open and close your arms"),
        ({"jumping": False}, None),
        ({"place": "treadmill"}, None),
    ],
)
def test_a_packs_activity_is_done_only_in_a_version_known_to_keep_to_the_filters(filters, name):
    [first, *_] = moves_in(plan(Settings(moves=(JACKS,), **filters)), "work")
    assert first.name == name if name else Settings(**filters).allows(first)
    assert (first.gentle == JACKS.gentle) == (not filters)


def test_a_filter_replaces_only_the_instructors_moves_that_it_rules_out():
    chosen = Settings(minutes=5, moves=("squats", "burpees", "plank"))
    first, second, third = moves_in(plan(replace(chosen, jumping=False)), "work")
    assert (first.id, third.id) == ("squats", "plank")
    assert second.impact != "high"


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"minutes": 61}, "A class lasts from 5 to 60 minutes"),
        ({"work": 5}, "Work lasts from 20 to 90 seconds"),
        ({"rest": -1}, "A rest lasts from 10 to 60 seconds"),
        ({"moves": ("squats",) * 301}, "can have 300 rounds"),
        ({"moves": (Activity(" ", "", ""),)}, "needs a name"),
        ({"format": "emom", "work": 61}, "up to 60 seconds"),
        ({"format": "own"}, "no moves yet"),
    ],
)
def test_settings_that_make_no_class_are_refused_with_the_limit(change, reason):
    with pytest.raises(BadSetup, match=reason):
        check((), Settings(**change))
