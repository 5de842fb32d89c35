"""What happens by itself: the bell, and the rolls that work has earned."""

from collections.abc import Iterator

from wellplayed_engine.chance import Chance
from wellplayed_engine.dice import Dice, hits, thrown
from wellplayed_engine.game import Context, Due, Event
from wellplayed_engine.workout import events
from wellplayed_engine.workout.state import VOLLEY, GameState


def due(state: GameState) -> Iterator[Due]:
    """The earliest first."""
    if state.phase in ("rest", "cool-down"):
        for seat, player in enumerate(state.players):
            if player.earned and player.to_go:
                yield Due(state.since, "volley", seat)
    yield Due(state.ends, "bell")


def run(state: GameState, due: Due, context: Context) -> list[Event]:
    if due.seat is None:
        return move_on(state)
    return [events.Volleyed(due.seat, tuple(_volley(state, due.seat, context.chance)))]


def move_on(state: GameState) -> list[Event]:
    return [events.IntervalEnded()] if state.coming else end(state)


def end(state: GameState) -> list[Event]:
    return [events.ClassEnded(), events.Won(state.leaders)]


def _volley(state: GameState, seat: int, chance: Chance) -> Iterator[Dice]:
    player = state.players[seat]
    for count in range(player.rolls, player.rolls + VOLLEY):
        yield (dice := thrown(chance, seat, count))
        if hits(dice, player.to_go[0].number):
            return
