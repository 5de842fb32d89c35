"""The blocks of a class, from its length, format and filters. They end on the minute."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from math import ceil

from wellplayed_engine.chance import Chance
from wellplayed_engine.workout.exercises import WATER, Exercise, from_pack
from wellplayed_engine.workout.settings import BELT_SECONDS, Block, BlockKind, Round, Settings

Pool = Sequence[Exercise]
"""The moves that would do for one round."""

WATER_BREAK = Block("water", (Round(WATER.id),), 60)
_MOST_IN_A_CIRCUIT = 6
# From either end of a mix to its middle, a sixth of the rounds at a time.
_CLIMB = {
    "easy": ("light", "light", "firm"),
    "steady": ("light", "firm", "hard"),
    "hard": ("firm", "hard", "hard"),
}


def generated(settings: Settings, *, grouped: bool = True) -> tuple[Block, ...]:
    """Unless floor moves are `grouped`, they come anywhere, as in the first releases' classes."""
    # Each visit to the floor is two changes of position, and the last stretches are one more.
    visits = (settings.minutes // 6 + 1) // 2 if grouped and not settings.moves else None
    main = list(_main_part(settings, visits))
    spare = settings.minutes * 60 - _length([block for block, _ in main])
    cooling = max(min(60, spare // 60 * 30), spare * 2 // 5 // 30 * 30)
    parts = [_easing(settings, "warm-up", spare - cooling), *main]
    parts.append(_easing(settings, "cool-down", cooling))

    pools = [pool for _, own in parts for pool in own]
    chosen = [each if isinstance(each, str) else from_pack(each) for each in settings.moves]
    rounds = range(len(parts[0][1]), len(pools) - len(parts[-1][1]))
    kept = {n: move for n, move in zip(rounds, chosen, strict=False) if settings.fitted(move)}
    for place, move in kept.items():
        pools[place] = [fitted] if (fitted := settings.fitted(move)) else []
    picked = one_of_each(pools, Chance(settings.mix))
    moves = iter([kept.get(place, move.id) for place, move in enumerate(picked)])
    return tuple(
        replace(block, rounds=tuple(replace(each, move=next(moves)) for each in block.rounds))
        for block, _ in parts
    )


def one_of_each(pools: Sequence[Pool], chance: Chance) -> list[Exercise]:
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


def _main_part(settings: Settings, visits: int | None) -> Iterator[tuple[Block, list[Pool]]]:
    """Blocks whose rounds are still blank, each with a pool for every round."""
    kind = "mix" if settings.format == "own" else settings.format
    work, rest = settings.seconds
    if settings.place == "treadmill":
        rest = max(rest, BELT_SECONDS)
    whole, a_round = settings.minutes * 60, 60 if kind == "emom" else work + rest
    room = whole - min(max(whole // 4, 120), 540)
    rounds, climb = room // a_round, _CLIMB[settings.intensity]
    if kind == "mix":
        pools = []
        for n in range(rounds):
            effort = climb[min(2, 6 * min(n, rounds - 1 - n) // max(rounds - 1, 1))]
            on_floor = None if visits is None else 3 * visits * n // rounds % 3 == 1
            pools.append(_pool(settings, effort, on_floor))
        yield Block(kind, (Round(""),) * rounds, work, rest), pools
        return

    if kind == "tabata":
        gap = WATER_BREAK.work - rest
        sizes = [2] * max(1, (room + gap) // (8 * a_round + gap))
        times = min(4, (whole - 60) // (2 * a_round))
        sizes, times = (sizes, times) if times else ([1], 1)
    else:
        times = 3 if rounds >= 9 else 2 if rounds >= 4 else 1
        moves = rounds // times
        count = ceil(moves / _MOST_IN_A_CIRCUIT)
        sizes = [b - a for a, b in pairwise(moves * n // count for n in range(count + 1))]
    for number, size in enumerate(sizes):
        if number and kind == "tabata":
            yield WATER_BREAK, [[WATER]]
        on_floor = None if visits is None else number % 2 == 1 and number // 2 < visits
        pools = [_pool(settings, climb[1 + n % 2], on_floor) for n in range(size)]
        yield Block(kind, (Round(""),) * size, work, a_round - work, times), pools


def _length(blocks: Sequence[Block]) -> int:
    """A water break takes the place of the rest before it."""
    replaced = sum(block.rest for block, after in pairwise(blocks) if after == WATER_BREAK)
    return sum(len(b.rounds) * b.times * (b.work + b.rest) for b in blocks) - replaced


def _pool(settings: Settings, use: str, on_floor: bool | None) -> Pool:
    allowed = settings.choices(use)
    return [move for move in allowed if on_floor in (None, "floor" in move.places)] or allowed


def _easing(settings: Settings, kind: BlockKind, seconds: int) -> tuple[Block, list[Pool]]:
    """The first move takes any seconds that are over. Stretches on the floor come last."""
    each = 30 if settings.minutes <= 20 else 45
    count, over = divmod(seconds, each)
    rounds = (Round("", each + over if over else None), *[Round("")] * (count - 1))
    pools = [_pool(settings, kind, n >= count / 2) for n in range(len(rounds))]
    return Block(kind, rounds, each), pools
