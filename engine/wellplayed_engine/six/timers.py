"""What happens by itself: the reveal, and in a timed game the next card."""

from collections.abc import Iterator

from wellplayed_engine.cards import CANCEL_MS
from wellplayed_engine.game import Context, Due, Event
from wellplayed_engine.six import moves
from wellplayed_engine.six.state import GameState

LAST_CALL_MS = 30_000
"""How long a room with no countdown waits after the latest choice."""
SHOWN_MS = 15_000
_READ_MS = 3500


def due(state: GameState) -> Iterator[Due]:
    if not state.people:
        yield Due(state.began + _READ_MS, "reveal" if state.open else "next")
    elif not state.open:
        if state.settings.countdown:
            yield Due(state.began + SHOWN_MS, "next")
    elif not state.waiting:
        yield Due(
            max(state.began, state.chosen_at) + CANCEL_MS,
            "confirm",
            state.last_to_choose,
            settles=True,
        )
    elif (at := deadline(state)) is not None:
        yield Due(at, "time_up")


def deadline(state: GameState) -> int | None:
    """When the open card will be revealed, whoever has yet to choose."""
    if not (state.open and state.waiting):
        return None
    if state.settings.countdown:
        return state.began + 1000 * state.settings.countdown
    begun = state.settings.linked and any(choice is not None for choice in state.open.choices)
    return state.chosen_at + LAST_CALL_MS if begun else None


def run(state: GameState, due: Due, context: Context) -> list[Event]:
    return [moves.reveal(state, context)] if state.open else moves.move_on(state, context)
