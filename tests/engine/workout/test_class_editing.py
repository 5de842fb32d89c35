"""Shaping a class, and sending it as a link."""

from dataclasses import replace

import pytest

from wellplayed_engine.errors import BadSetup
from wellplayed_engine.links import packed
from wellplayed_engine.serialization import Malformed, to_data
from wellplayed_engine.workout import editing, link
from wellplayed_engine.workout.exercises import Exercise
from wellplayed_engine.workout.plan import blocks, plan
from wellplayed_engine.workout.settings import Block, Round, Settings

SQUATS, PLANK, WATER = Round("squats"), Round("plank"), Round("water", 45)


def own(*chosen, **filters):
    return editing.with_blocks(Settings(**filters), chosen)


def steps(settings):
    return [(e.move.name if e.move else "water" * e.water, e.seconds) for e in plan(settings)]


def test_a_round_has_its_own_times_and_a_water_break_takes_the_place_of_a_rest():
    circuit = Block("circuit", (Round("squats", 50, 0), PLANK, WATER), 30, 10, times=2)
    assert steps(own(circuit)) == [("Squats", 50), ("Plank", 30), ("water", 45)] * 2


def test_on_the_minute_a_round_with_its_own_work_still_takes_a_minute():
    assert steps(own(Block("emom", (Round("squats", 25),), 40))) == [("Squats", 25), ("", 35)]


@pytest.mark.parametrize("kind", ["warm-up", "tabata"])
def test_on_a_treadmill_even_a_round_with_no_rest_is_undone(kind):
    typed = editing.typed_move(Settings(place="treadmill"), "Sprint", "")
    block = Block(kind, (Round("hill-walk"), Round(typed), Round("water", 5)), 20)
    _, first, _, second = plan(own(block, place="treadmill"))
    assert (first.seconds, second.seconds) == (20, 20)
    assert all(rest.cue.startswith("Flatten the slope") for rest in (first, second))


def test_new_blocks_go_where_they_belong_and_anything_can_be_moved_or_deleted():
    settings = own()
    for kind in ("cool-down", "circuit", "water", "warm-up", "tabata"):
        settings = editing.add_block(settings, kind)
    kinds = ["warm-up", "circuit", "water", "tabata", "cool-down"]
    assert [block.kind for block in settings.blocks] == kinds
    assert editing.move_block(settings, 3, 1).blocks[1] == settings.blocks[3]
    moved = editing.move_round(settings, 1, 4, 3, 1).blocks
    assert (len(moved[1].rounds), moved[3].rounds[1]) == (4, settings.blocks[1].rounds[4])
    assert editing.put_block(settings, 0).blocks == settings.blocks[1:]


def test_a_typed_move_keeps_to_the_filters_that_it_was_typed_under_and_is_never_lost():
    swing = editing.typed_move(Settings(place="standing"), " Kettlebell  swing ", "Snap your hips")
    settings = own(Block("mix", (Round(swing),), 30), place="standing")
    assert steps(settings) == steps(replace(settings, place="floor")) == [("Kettlebell swing", 30)]
    for stricter in ({"place": "seated"}, {"jumping": False}):
        assert plan(replace(settings, **stricter))[0].move.id
        assert blocks(replace(settings, **stricter)) == settings.blocks
    with pytest.raises(BadSetup, match="does not keep to"):
        editing.typed_move(Settings(jumping=False), "BURPEES", "")


@pytest.mark.parametrize(
    ("block", "reason"),
    [
        (Block("mix", (Round("squats", 4),), 30), "Work lasts from 5 to 600 seconds"),
        (Block("mix", (SQUATS,), 30, 601), "A rest lasts from 0 to 600 seconds"),
        (Block("emom", (SQUATS,), 61), "from 5 to 60 seconds"),
        (Block("mix", (SQUATS,), 30, times=21), "from 1 to 20 times"),
        (Block("mix", (SQUATS,) * 16, 30, times=20), "300 rounds"),
        (Block("mix", (Round(Exercise("x" * 301)),), 30), "up to 300 characters"),
    ],
)
def test_a_change_past_a_limit_is_refused_by_name(block, reason):
    with pytest.raises(BadSetup, match=reason):
        own(block)


@pytest.mark.parametrize("kind", ["mix", "circuit", "tabata", "emom"])
def test_a_link_brings_the_same_class(kind):
    settings = Settings(60, format=kind, mix=9)
    assert plan(link.decode(link.encode(settings))) == plan(settings)


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        (link.encode(Settings())[:-9], "part of it is missing"),
        (packed({"format": 2}), "newer version"),
        (packed({"format": 1}), "should be an object"),
        (packed({"format": 1, "class": to_data(Settings(minutes=0))}), "from 5 to 60 minutes"),
        (packed({"format": 1, "class": "x" * link.MAX_BYTES}), "which is the limit"),
    ],
    ids=["cut", "newer", "empty", "no class", "huge"],
)
def test_a_link_that_holds_no_class_says_why(code, reason):
    with pytest.raises(Malformed, match=reason):
        link.decode(code)
