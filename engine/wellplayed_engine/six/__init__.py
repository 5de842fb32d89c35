"""Six Cards: everybody gets the same cards, and chooses in secret."""

from wellplayed_engine.game import Game, events_in
from wellplayed_engine.six import (
    days,
    events,
    moves,
    opening,
    results,
    settings,
    state,
    timers,
    transitions,
)
from wellplayed_engine.six.settings import Settings as Settings
from wellplayed_engine.six.state import GameState as GameState

GAME = Game(
    title="Six Cards",
    seats=range(1, 41),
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
    edition=lambda chosen: chosen.day and days.edition_on(chosen.day),
    host_pauses=True,
    can_challenge=results.can_challenge,
    score=results.score,
    measures=results.measures,
)
