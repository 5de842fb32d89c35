"""Narrowing several seats to one: the opening roll, and the eight tie-breakers."""

from typing import cast, get_args

from wellplayed_engine.calories.events import Method, Narrowed, Picked, Threw, Throw
from wellplayed_engine.calories.state import Contest
from wellplayed_engine.chance import Chance
from wellplayed_engine.game import Event

METHODS: tuple[Method, ...] = get_args(Method)
PICKS = ("rock", "paper", "scissors")
_BEATS = {"rock": "scissors", "paper": "rock", "scissors": "paper"}


def roll(contest: Contest, seat: int, real_die: int | None, chance: Chance) -> list[Event]:
    die = real_die or chance.die("contest", seat, contest.round)
    threw = Threw(seat, die, real=real_die is not None)
    if contest.waiting != (seat,):
        return [threw]
    return [threw, _highest((*contest.throws, Throw(seat, die)))]


def pick(contest: Contest, seat: int, shape: str, chance: Chance) -> list[Event]:
    if contest.waiting != (seat,):
        return [Picked(seat, shape)]
    # A game carried out of a room may hold a pick that this device was never shown.
    throws = tuple(
        Throw(throw.seat, throw.value or random_pick(contest, throw.seat, chance))
        for throw in (*contest.throws, Throw(seat, shape))
    )
    shapes = {str(throw.value) for throw in throws}
    beaten = {_BEATS[shape] for shape in shapes} if len(shapes) == 2 else set()
    left = sorted(throw.seat for throw in throws if throw.value not in beaten)
    return [Picked(seat, shape), Narrowed(throws, tuple(left))]


def random_pick(contest: Contest, seat: int, chance: Chance) -> str:
    return chance.pick(PICKS, "pick", seat, contest.round)


def flip_coins(contest: Contest, chance: Chance) -> Narrowed:
    """Heads stay in. Two players share one coin, so that one flip settles it."""
    heads = [chance.below(2, "coin", seat, contest.round) == 0 for seat in contest.seats]
    if len(heads) == 2:
        heads[1] = not heads[0]
    sides = zip(contest.seats, heads, strict=True)
    throws = tuple(Throw(seat, "heads" if head else "tails") for seat, head in sides)
    left = tuple(throw.seat for throw in throws if throw.value == "heads")
    return Narrowed(throws, left or contest.seats)


def draw_straws(contest: Contest, chance: Chance) -> Narrowed:
    """No two straws are alike, and the longest wins."""
    lengths = chance.shuffled(range(1, len(contest.seats) + 1), "straws", contest.round)
    return _highest(tuple(map(Throw, contest.seats, lengths)))


def _highest(throws: tuple[Throw, ...]) -> Narrowed:
    best = max(cast(int, throw.value) for throw in throws)
    return Narrowed(throws, tuple(sorted(throw.seat for throw in throws if throw.value == best)))
