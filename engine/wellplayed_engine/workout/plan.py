"""A class as the clock runs it: its blocks, within the filters, as one list of intervals.

>>> steps = plan(Settings(minutes=5))
>>> [step.seconds for step in steps], sum(step.seconds for step in steps)
([30, 30, 40, 20, 40, 20, 40, 20, 30, 30], 300)
"""

from dataclasses import dataclass
from typing import Literal

from wellplayed_engine.chance import Chance
from wellplayed_engine.serialization import added_later
from wellplayed_engine.workout.exercises import WATER, Exercise
from wellplayed_engine.workout.generator import generated, one_of_each
from wellplayed_engine.workout.settings import BELT_SECONDS, Block, Round, Settings

Kind = Literal["warm-up", "work", "rest", "cool-down"]

EASY_WALK = "Flatten the slope, and slow to an easy walk."
"""Undoes whatever a move may have done to a treadmill."""


@dataclass(frozen=True)
class Interval:
    kind: Kind
    seconds: int
    move: Exercise | None = None
    """None in a rest."""
    water: bool = added_later(False)
    """This rest is a water break."""
    wind_down: str = added_later("")
    """In a rest on a treadmill, how to undo what the round began."""

    @property
    def cue(self) -> str:
        if self.move:
            return self.move.cue
        drink = "Have some water." if self.water else ""
        return f"{self.wind_down} {drink}".strip() or "Catch your breath."


@dataclass(frozen=True)
class TimedMove:
    """A round as it will be done."""

    move: Exercise
    work: int
    rest: int
    swapped: bool
    """The filters rule out the move that was chosen, so this one stands in."""


def blocks(settings: Settings) -> tuple[Block, ...]:
    return settings.blocks if settings.format == "own" else generated(settings)


def outline(settings: Settings) -> list[tuple[Block, list[TimedMove]]]:
    """Each block, with its rounds once through."""
    chosen = blocks(settings)
    fitted = [(b, settings.fitted(each.move)) for b in chosen for each in b.rounds]
    pools = [[move] if move else settings.choices(*uses(block)) for block, move in fitted]
    moves = iter(one_of_each(pools, Chance(settings.mix)))
    return [(b, [_timed(next(moves), each, b, settings) for each in b.rounds]) for b in chosen]


def uses(block: Block) -> tuple[str, ...]:
    """The kinds of built-in move that belong in it."""
    return (block.kind,) if _kind(block) != "work" else ("light", "firm", "hard")


def plan(settings: Settings) -> tuple[Interval, ...]:
    intervals: list[Interval] = []
    for block, rounds in outline(settings):
        for each in rounds * block.times:
            if each.move == WATER:
                _add_water(intervals, each.work)
                continue
            intervals.append(Interval(_kind(block), each.work, each.move))
            if each.rest:
                undo = (each.move.after or EASY_WALK) if settings.place == "treadmill" else ""
                intervals.append(Interval("rest", each.rest, wind_down=undo))
    return tuple(intervals)


def _kind(block: Block) -> Kind:
    return block.kind if block.kind in ("warm-up", "cool-down") else "work"


def _timed(move: Exercise, chosen: Round, block: Block, settings: Settings) -> TimedMove:
    work, rest = chosen.work or block.work, block.rest if chosen.rest is None else chosen.rest
    if move == WATER:
        return TimedMove(move, work, 0, swapped=False)
    easing = _kind(block) != "work" and move.use == block.kind
    least_rest = BELT_SECONDS if settings.place == "treadmill" and not easing else 0
    if block.kind == "emom":
        work = min(work, 60 - least_rest)
        rest = 60 - work
    return TimedMove(move, work, max(rest, least_rest), not settings.fitted(chosen.move))


def _add_water(intervals: list[Interval], seconds: int) -> None:
    """It takes the place of a rest that it follows, and is never shorter."""
    resting = intervals and intervals[-1].kind == "rest" and not intervals[-1].water
    rest = intervals.pop() if resting else Interval("rest", 0)
    intervals.append(Interval("rest", max(seconds, rest.seconds), None, True, rest.wind_down))
