"""Caloric Consequences: get through one day on the fewest calories."""

from wellplayed_engine.calories import (
    events,
    moves,
    opening,
    results,
    settings,
    state,
    timers,
    transitions,
)
from wellplayed_engine.calories.settings import Settings as Settings
from wellplayed_engine.calories.state import GameState as GameState
from wellplayed_engine.game import Game, events_in

GAME = Game(
    title="Caloric Consequences",
    seats=range(2, 5),
    Settings=Settings,
    GameState=GameState,
    events=events_in(events),
    moves=moves.MOVES,
    initial=state.initial,
    start=opening.start,
    apply=transitions.apply,
    due=timers.due,
    run=timers.run,
    check=settings.check,
    can_challenge=results.can_challenge,
    score=results.score,
    measures=results.measures,
)
