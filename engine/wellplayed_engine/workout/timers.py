"""What happens by itself: the bell, and the rolls that work has earned."""

from collections.abc import Iterator

from wellplayed_engine.chance import Chance
from wellplayed_engine.dice import Dice, hits, thrown
from wellplayed_engine.game import Context, Due, Event
from wellplayed_engine.workout import events
from wellplayed_engine.workout.state import VOLLEY, GameState, apply


def due(state: GameState) -> Iterator[Due]:
    """The earliest first."""
    if state.phase in ("rest", "cool-down"):
        yield from (Due(state.since, "volley", seat) for seat in _waiting(state))
    yield Due(state.ends, "bell")


def run(state: GameState, due: Due, context: Context) -> list[Event]:
    if due.seat is None:
        return move_on(state, context)
    return [events.Volleyed(due.seat, tuple(_volley(state, due.seat, context.chance)))]


def move_on(state: GameState, context: Context) -> list[Event]:
    return [events.IntervalEnded()] if state.coming else end(state, context)


def end(state: GameState, context: Context) -> list[Event]:
    """Dice that have been earned are rolled first."""
    rolled: list[Event] = []
    while waiting := _waiting(state):
        rolled += run(state, Due(context.now, "volley", waiting[0]), context)
        state = apply(state, rolled[-1], context.now)
    return [*rolled, events.ClassEnded(), *([events.Won(state.leaders)] if state.habits else [])]


def _waiting(state: GameState) -> list[int]:
    return [seat for seat, player in enumerate(state.players) if player.earned and player.to_go]


def _volley(state: GameState, seat: int, chance: Chance) -> Iterator[Dice]:
    player = state.players[seat]
    for count in range(player.rolls, player.rolls + VOLLEY):
        yield (dice := thrown(chance, seat, count))
        if hits(dice, player.to_go[0].number):
            return
