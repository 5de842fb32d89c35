"""A class from its settings: a warm-up, rounds of work and rest, and a cool-down.

>>> steps = plan(Settings(minutes=5))
>>> [step.seconds for step in steps], sum(step.seconds for step in steps)
([30, 30, 40, 20, 40, 20, 40, 20, 30, 30], 300)
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from wellplayed_engine.activities import Activity
from wellplayed_engine.chance import Chance
from wellplayed_engine.workout.exercises import Exercise, Use, built_in
from wellplayed_engine.workout.settings import Intensity, Settings

Kind = Literal["warm-up", "work", "rest", "cool-down"]

# From either end of the rounds to their middle, a sixth of them at a time.
_CLIMB: dict[Intensity, tuple[Use, Use, Use]] = {
    "easy": ("light", "light", "firm"),
    "steady": ("light", "firm", "hard"),
    "hard": ("firm", "hard", "hard"),
}


@dataclass(frozen=True)
class Interval:
    kind: Kind
    seconds: int
    move: Exercise | None = None
    """None in a rest."""


def plan(settings: Settings) -> tuple[Interval, ...]:
    warm_up, rounds, cool_down = _shape(settings)
    climb = _CLIMB[settings.intensity]
    efforts = (
        climb[min(2, 6 * min(n, rounds - 1 - n) // max(rounds - 1, 1))] for n in range(rounds)
    )
    pools = [
        *(choices(settings, "warm-up") for _ in warm_up),
        *(choices(settings, effort) for effort in efforts),
        *_stretches(settings, len(cool_down)),
    ]
    for place, chosen in enumerate(settings.moves[:rounds], len(warm_up)):
        if move := _as_move(chosen, settings):
            pools[place] = [move]
    moves, rest = iter(_one_of_each(pools, Chance(settings.mix))), settings.rest_seconds
    intervals = [Interval("warm-up", seconds, next(moves)) for seconds in warm_up]
    for _ in range(rounds):
        intervals += Interval("work", settings.work_seconds, next(moves)), Interval("rest", rest)
    return (*intervals, *(Interval("cool-down", seconds, next(moves)) for seconds in cool_down))


def choices(settings: Settings, *uses: Use) -> list[Exercise]:
    return [move for move in built_in().values() if move.use in uses and settings.allows(move)]


def order(settings: Settings) -> list[str | Activity]:
    """The rounds as they stand, in the form of `Settings.moves`, for an instructor to change."""
    worked = (each.move for each in plan(settings) if each.kind == "work" and each.move)
    return [
        move.id if move.places else Activity(move.name, move.seated, move.gentle) for move in worked
    ]


def _shape(settings: Settings) -> tuple[list[int], int, list[int]]:
    """The seconds of each warm-up move, the number of rounds, and the same for the cool-down."""
    whole, a_round = settings.minutes * 60, settings.work_seconds + settings.rest_seconds
    rounds = (whole - min(max(whole // 4, 120), 540)) // a_round
    spare = whole - rounds * a_round
    cooling = max(60, spare * 2 // 5 // 30 * 30)
    each = 30 if settings.minutes <= 20 else 45
    return _cut(spare - cooling, each), rounds, _cut(cooling, each)


def _cut(seconds: int, each: int) -> list[int]:
    count, over = divmod(seconds, each)
    return [each + over, *[each] * (count - 1)]


def _stretches(settings: Settings, count: int) -> list[list[Exercise]]:
    """Those on the floor come last, so that nobody gets down and up again."""
    allowed = choices(settings, "cool-down")
    upright = [move for move in allowed if "floor" not in move.places]
    lying = [move for move in allowed if "floor" in move.places] or upright
    return [upright if place < count / 2 else lying for place in range(count)]


def _as_move(chosen: str | Activity, settings: Settings) -> Exercise | None:
    """None for a move that a filter has since ruled out."""
    if isinstance(chosen, str):
        move = built_in().get(chosen)
        return move if move and settings.allows(move) else None
    own = Exercise(chosen.text, chosen.seated, chosen.gentle)
    for move in built_in().values():
        if move.name.casefold() == own.name.casefold():
            return replace(own, id=move.id, area=move.area, one_sided=move.one_sided)
    return own


def _one_of_each(pools: Sequence[Sequence[Exercise]], chance: Chance) -> list[Exercise]:
    """Never the area just worked; then the move least used, in the area longest rested."""
    picked: list[Exercise] = []
    for place, pool in enumerate(pools):
        ids = [move.id for move in picked]
        last_worked = {move.area: when for when, move in enumerate(picked)}
        next_up = (each[0] for each in pools[place + 1 : place + 2] if len(each) == 1)
        beside = {move.area for move in (*picked[-1:], *next_up)}
        ranks = {
            move: (move.area in beside, ids.count(move.id), last_worked.get(move.area, -1))
            for move in pool
        }
        best = min(ranks.values())
        picked.append(chance.pick([m for m in pool if ranks[m] == best], "plan", 0, place))
    return picked
