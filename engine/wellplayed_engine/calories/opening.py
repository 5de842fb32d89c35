"""Starting a game: there is only the pack to check."""

from wellplayed_engine.calories.state import GameState
from wellplayed_engine.cards import ROUNDS, check_stacks
from wellplayed_engine.game import Context, Event


def start(state: GameState, context: Context) -> list[Event]:
    settings, pack = state.settings, context.pack
    check_stacks(pack, settings.diet, ROUNDS if settings.mode == "cards" else pack.stacks)
    return []
