"""A finished day in figures, for challenges and simulations."""

from statistics import fmean

from wellplayed_engine.calories.settings import Settings
from wellplayed_engine.calories.state import GameState


def can_challenge(settings: Settings) -> bool:
    return settings.die != "real"


def score(state: GameState, seat: int) -> tuple[int, int]:
    return state.score(seat), 0


def measures(state: GameState) -> dict[str, float]:
    return {
        "total": fmean(player.total for player in state.players),
        "cards": fmean(len(player.notepad) for player in state.players),
    }
