"""A finished class in figures, for simulations."""

from collections import Counter
from statistics import fmean

from wellplayed_engine.workout.state import GameState


def measures(state: GameState) -> dict[str, float]:
    if not state.has_dice:
        return {}
    rests = [number for number, each in enumerate(state.intervals) if each.kind == "rest"]
    with_a_hit = {volley.step for volley in state.volleys if volley.hit}
    last_third = rests[len(rests) * 2 // 3 :]
    return {
        "cards moved": fmean(player.moved for player in state.players),
        "% of rests with a hit": 100 * fmean(rest in with_a_hit for rest in rests),
        "% still open in the last third": 100 * any(_open(state, rest) for rest in last_third),
        "% with a shared win": 100 * (len(state.winners) > 1),
    }


def _open(state: GameState, rest: int) -> bool:
    """Whether, as that rest began, a seat that went on to lose was level or ahead."""
    moved = Counter(each.seat for each in state.volleys if each.hit and each.step < rest)
    best = max(moved[seat] for seat in state.leaders)
    return any(moved[seat] >= best for seat in state.everyone if seat not in state.leaders)
