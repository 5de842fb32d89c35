"""Workout: the clock runs a class, whose work can earn the dice of a game of Healthy Years."""

from wellplayed_engine.game import Game, events_in
from wellplayed_engine.workout import (
    events,
    moves,
    opening,
    results,
    settings,
    state,
    timers,
    transitions,
)
from wellplayed_engine.workout.settings import Settings as Settings
from wellplayed_engine.workout.state import GameState as GameState

GAME = Game(
    title="Workout",
    seats=range(1, 13),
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
    packs=lambda chosen: ("habits",),
    host_pauses=True,
    measures=results.measures,
)
