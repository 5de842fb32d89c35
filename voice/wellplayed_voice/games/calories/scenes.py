"""A fixed position to listen in, for trying recordings without playing a game."""

from collections.abc import Sequence
from dataclasses import replace

from wellplayed_engine import Match, Seat, Setup
from wellplayed_engine.calories import GameState
from wellplayed_engine.cards import DrawnCard, DrawnOption


def option_scene(players: Sequence[str], options: Sequence[str] = ("",) * 4) -> Match:
    """The first player has a card to answer."""
    match = Match(Setup("calories", tuple(map(Seat, players))), seed=0)
    state = match.position.state
    assert isinstance(state, GameState)
    offers = tuple(DrawnOption(row, text) for row, text in enumerate(options))
    card = DrawnCard("Snack", id="", scenario="", serving="", options=offers)
    asking = replace(state, phase="card", card=card)
    match.position = replace(match.position, state=asking, earlier=(state,))  # For "undo".
    return match
