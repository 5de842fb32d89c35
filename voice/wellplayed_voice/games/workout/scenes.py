"""A fixed position to listen in, for trying sentences without running a class."""

from wellplayed_engine import Match, Seat, Setup
from wellplayed_engine.workout import GameState


def work_scene(player: str) -> Match:
    """The third round of work in a class for one."""
    match = Match(Setup("workout", (Seat(player),)), seed=0)
    while isinstance(state := match.position.state, GameState):
        if (state.phase, state.round) == ("work", 3):
            break
        match.wait()
    return match
