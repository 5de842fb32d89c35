"""`wellplayed workout`: the plan of a class."""

import json
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import Any, get_args

import click

from wellplayed_engine.errors import BadSetup
from wellplayed_engine.workout.exercises import Place
from wellplayed_engine.workout.plan import Interval, plan
from wellplayed_engine.workout.settings import (
    MINUTES,
    REST_SECONDS,
    WORK_SECONDS,
    Format,
    Intensity,
    Settings,
    check,
)


def _within(allowed: range) -> click.IntRange:
    return click.IntRange(allowed[0], allowed[-1])


@click.command(context_settings={"show_default": True})
@click.option("--minutes", type=_within(MINUTES), default=Settings.minutes)
@click.option(
    "--format",
    type=click.Choice(get_args(Format)),
    default=Settings.format,
    help="emom is every minute on the minute.",
)
@click.option("--intensity", type=click.Choice(get_args(Intensity)), default=Settings.intensity)
@click.option("--work", type=_within(WORK_SECONDS), help="Seconds, in place of the intensity's.")
@click.option("--rest", type=_within(REST_SECONDS), help="Seconds, in place of the intensity's.")
@click.option("--no-jumping", is_flag=True, help="One foot stays on the ground.")
@click.option("--no-floor", is_flag=True, help="Nobody kneels or lies down.")
@click.option("--seated", is_flag=True, help="Every move is done on a chair.")
@click.option("--treadmill", is_flag=True, help="Every move is done on a treadmill.")
@click.option("--seed", "mix", type=int, default=0, help="Another seed gives another mix of moves.")
@click.option("--json", "as_json", is_flag=True, help="Print the plan as JSON.")
def workout(
    no_jumping: bool, no_floor: bool, seated: bool, treadmill: bool, as_json: bool, **given: Any
) -> None:
    """Print the plan of a class: warm-up, rounds of work and rest, and cool-down."""
    if seated and treadmill:
        raise click.UsageError("A class is either --seated or on a --treadmill.")
    asked: dict[Place, bool] = {"seated": seated, "treadmill": treadmill, "standing": no_floor}
    place = next((name for name, wanted in asked.items() if wanted), Settings.place)
    answers = {name: value for name, value in given.items() if value is not None}
    settings = Settings(place=place, jumping=not no_jumping, **answers)
    try:
        check((), settings)
    except BadSetup as reason:
        raise click.UsageError(str(reason)) from None
    intervals = plan(settings)
    if as_json:
        click.echo(json.dumps({"intervals": list(_as_data(intervals, place))}))
        return
    starts = accumulate((each.seconds for each in intervals), initial=0)
    for start, each in zip(starts, intervals, strict=False):
        click.echo(f"{start // 60:2}:{start % 60:02}  {_as_line(each)}")
    click.echo(f"{settings.minutes:2}:00  end")


def _as_data(intervals: Iterable[Interval], place: Place) -> Iterator[dict[str, object]]:
    """A rest is taken in the position of the move before it."""
    position = place
    for each in intervals:
        if (move := each.move) and place == "floor":
            position = "floor" if "floor" in move.places else "standing"
        yield {
            "kind": each.kind,
            "seconds": each.seconds,
            "move": move and move.name,
            "area": move and move.area,
            "position": position,
            "cue": each.cue,
        }


def _as_line(interval: Interval) -> str:
    line = f"{interval.kind:9}  {interval.seconds:2} s"
    if not (move := interval.move):
        return f"{line}  {interval.cue}" if interval.water or interval.wind_down else line
    return f"{line}  {move.name} ({move.area}{', both sides' if move.one_sided else ''})"
