"""Healthy Years: collect every black number and get rid of every red one."""

from wellplayed_engine.game import Game, events_in
from wellplayed_engine.years import (
    events,
    moves,
    opening,
    results,
    settings,
    state,
    timers,
    transitions,
)
from wellplayed_engine.years.settings import Settings as Settings
from wellplayed_engine.years.state import GameState as GameState

GAME = Game(
    title="Healthy Years",
    seats=range(2, 13),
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
    packs=lambda chosen: ("habits", "everyday") if chosen.workout else ("habits",),
    can_challenge=results.can_challenge,
    score=results.score,
    measures=results.measures,
)
