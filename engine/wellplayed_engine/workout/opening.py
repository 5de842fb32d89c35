"""Starting a class: its plan, and each seat's cards."""

from wellplayed_engine.chance import Chance
from wellplayed_engine.dice import WAYS
from wellplayed_engine.game import Context, Event
from wellplayed_engine.packs.model import COLOURS, NUMBERS
from wellplayed_engine.targets import Target, check_habits
from wellplayed_engine.workout.events import ClassBegan
from wellplayed_engine.workout.plan import plan
from wellplayed_engine.workout.state import GameState


def start(state: GameState, context: Context) -> list[Event]:
    check_habits(context.pack)
    dice = state.settings.dice == "on" or (state.settings.dice == "auto" and len(state.seats) > 1)
    hands = tuple(_hand(seat, context.chance) if dice else () for seat in state.everyone)
    return [ClassBegan(plan(state.settings), hands)]


def _hand(seat: int, chance: Chance) -> tuple[Target, ...]:
    """Each number in one colour and then in the other, easiest first: the same odds for all."""
    numbers = sorted(NUMBERS, key=lambda number: -WAYS[number])
    first = {number: chance.below(2, "colour", seat, number) for number in numbers}
    return tuple(Target(COLOURS[first[n] ^ lap], n) for lap in (0, 1) for n in numbers)
