"""Starting a game: the first card."""

from wellplayed_engine.game import Context, Event
from wellplayed_engine.six import deals, moves
from wellplayed_engine.six.state import GameState


def start(state: GameState, context: Context) -> list[Event]:
    deals.Dealer(state.settings, context.pack).check()
    return moves.move_on(state, context)
