"""A fixed position to listen in, for trying recordings without playing a game."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from wellplayed_engine import Match, Seat, Setup
from wellplayed_engine.calories import GAME, GameState, Settings
from wellplayed_engine.cards import DrawnCard, DrawnOption
from wellplayed_engine.packs.model import Card, Option


def option_scene(players: Sequence[str], options: Sequence[str] = ("",) * 4) -> Match:
    """The first player has a card to answer."""
    match = Match(Setup("calories", tuple(map(Seat, players))), seed=0)
    state = match.position.state
    assert isinstance(state, GameState)
    own = Card("Snack", "scene", "", "", tuple(Option(text, 100) for text in options))
    drawn = tuple(DrawnOption(row, text) for row, text in enumerate(options))
    card = DrawnCard(own.stack, own.id, scenario="", serving="", options=drawn)
    match.pack = replace(match.pack, cards=(*match.pack.cards, own))
    asking = replace(state, phase="card", card=card)
    match.position = replace(match.position, state=asking, earlier=(state,))  # For "undo".
    return match


def roll_scene(players: Sequence[str]) -> Match:
    """It is the first player's roll, after a turn each."""
    match = _played(
        players, Settings(), lambda now: now.phase == "roll" and now.active == 0 < len(now.drawn)
    )
    match.position = replace(match.position, earlier=(match.position.state,))  # For "undo".
    return match


def results_scene(players: Sequence[str]) -> Match:
    return _played(players, Settings(mode="cards"), lambda now: now.over)


def _played(
    players: Sequence[str], settings: Settings, until: Callable[[GameState], bool]
) -> Match:
    match = Match(Setup("calories", tuple(map(Seat, players)), settings), seed=0)
    while isinstance(state := match.position.state, GameState) and not until(state):
        moves = (move for seat in (*state.people, None) for move in match.legal(seat))
        if move := next((move for move in moves if not GAME.is_detour(state, move)), None):
            match.play(move)
        else:
            match.wait()
    return match
