"""A finished game in figures, for challenges and simulations."""

from statistics import fmean

from wellplayed_engine.years.settings import Settings
from wellplayed_engine.years.state import GameState


def can_challenge(settings: Settings) -> bool:
    # A player's own board is their real-life plan, which never leaves the device.
    return settings.dice != "real" and not any(settings.boards)


def score(state: GameState, seat: int) -> tuple[int, int]:
    return state.players[seat].rolls, state.cards_to_win(seat)


def measures(state: GameState) -> dict[str, float]:
    return {
        "calls": sum(player.moved for player in state.players),
        "pauses": state.calls,
        "rolls": fmean(player.rolls for player in state.players),
    }
