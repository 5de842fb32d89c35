import json

import pytest
from click.testing import CliRunner

from wellplayed_engine.workout.exercises import built_in
from wellplayed_server.cli import main


def run(arguments):
    return CliRunner().invoke(main, ["workout", *arguments.split()])


def intervals(arguments):
    return json.loads(run(f"{arguments} --json").output)["intervals"]


def test_the_plan_is_printed_with_the_time_that_each_interval_starts():
    lines = run("--minutes 5 --seed 1").output.splitlines()
    assert [line.split()[:2] for line in lines[1:4]] == [
        ["0:30", "warm-up"],
        ["1:00", "work"],
        ["1:40", "rest"],
    ]
    assert lines[-1] == " 5:00  end"


def test_as_json_a_seed_always_gives_the_same_plan():
    plan = intervals("--minutes 20 --seed 3")
    assert plan == intervals("--seed 3") != intervals("--seed 4")
    assert sum(each["seconds"] for each in plan) == 1200
    assert all(
        list(each) == ["kind", "seconds", "move", "area", "position", "cue"] for each in plan
    )
    assert {each["position"] for each in plan} == {"floor", "standing"}
    assert all(each["cue"] for each in plan)


def test_a_format_reaches_the_plan():
    work = [each for each in intervals("--format tabata --minutes 10") if each["kind"] == "work"]
    assert [each["seconds"] for each in work] == [20] * 8


@pytest.mark.parametrize(
    ("flag", "place"),
    [("--no-floor", "standing"), ("--seated", "seated"), ("--treadmill", "treadmill")],
)
def test_filters_reach_the_plan(flag, place):
    allowed = {m.name for m in built_in().values() if place in m.places and m.impact != "high"}
    plan = intervals(f"{flag} --no-jumping")
    assert {each["move"] for each in plan} <= {*allowed, None}
    assert {each["position"] for each in plan} == {place}


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("--minutes 4", "5<=x<=60"),
        ("--seated --treadmill", "either"),
        ("--format emom --rest 30", "what is left"),
    ],
)
def test_a_class_that_cannot_be_is_refused(arguments, reason):
    result = run(arguments)
    assert result.exit_code == 2
    assert reason in result.output
