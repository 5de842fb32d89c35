"""Which card comes next."""

from collections import Counter

from wellplayed_engine import cards
from wellplayed_engine.calories.board import BOARD
from wellplayed_engine.calories.state import GameState
from wellplayed_engine.game import Context
from wellplayed_engine.packs.model import MEALS, Pack


def draw(state: GameState, seat: int, context: Context) -> cards.DrawnCard:
    """No card repeats until the stack is used up, and those seen lately come last."""
    stack, settings = _stack_for(state, seat, context.pack), state.settings
    playable = cards.playable(context.pack, stack, settings.diet)
    times = Counter(key for key in state.drawn if key in playable)
    passes = times.total() // len(playable)
    left = cards.freshest([key for key in playable if times[key] <= passes], settings.recent)
    top = context.chance.pick(left, f"stack/{stack}", 0, times.total())
    return cards.face(playable[top], settings.diet, context.chance, times[top])


def _stack_for(state: GameState, seat: int, pack: Pack) -> str:
    player = state.players[seat]
    if state.settings.mode == "cards":
        return cards.ROUNDS[len(player.notepad)]
    space = BOARD[player.space]
    eaten = any((line.lap, line.stack) == (player.lap, space) for line in player.notepad)
    extras = f"{space} extra"
    return extras if space in MEALS and eaten and extras in pack.stacks else space
