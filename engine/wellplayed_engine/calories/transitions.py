"""How each event changes the state."""

from dataclasses import replace
from typing import Any

from wellplayed_engine.calories import events
from wellplayed_engine.calories.state import (
    Contest,
    GameState,
    NotepadLine,
    Phase,
    Player,
    Step,
    Throw,
)
from wellplayed_engine.game import Event, replaced


def apply(state: GameState, event: Event, at: int) -> GameState:
    def enter(phase: Phase, **changes: Any) -> GameState:
        return replace(state, phase=phase, since=at, **changes)

    def players_with(seat: int, **changes: Any) -> tuple[Player, ...]:
        return replaced(state.players, seat, replace(state.players[seat], **changes))

    contest = state.contest
    match event:
        case events.Threw(seat, value) | events.Picked(seat, value):
            throws = (*contest.throws, Throw(seat, value))
            return enter(state.phase, contest=replace(contest, throws=throws))
        case events.Narrowed(throws, seats):
            return _narrowed(state, seats, throws, at)
        case events.Judged(seats):
            return _narrowed(state, seats, (), at)
        case events.TurnBegan(seat):
            return enter("roll", active=seat, card=None, choice=0, figures=())
        case events.Moved(seat, die, start, end, lap):
            players = players_with(seat, space=end, lap=lap, rolls=state.players[seat].rolls + 1)
            return enter("landed", players=players, step=Step(seat, die, start, end))
        case events.BonusEarned(seat, calories):
            return replace(state, players=players_with(seat, bonus=calories))
        case events.CardDrawn(_, card):
            return enter("card", card=card, drawn=(*state.drawn, card.key))
        case events.Chose(_, option):
            assert state.card is not None
            assert 1 <= option <= len(state.card.options)
            return enter("chosen", choice=option)
        case events.Cancelled():
            return enter("card", choice=0)
        case events.Revealed(seat, _, figures):
            notepad = (*state.players[seat].notepad, _line(state, event))
            phase: Phase = "ready" if state.chosen.right_now else "shown"
            return enter(phase, players=players_with(seat, notepad=notepad), figures=figures)
        case events.ActivityBegan(_, version) if state.phase == "active":
            return replace(state, version=version)
        case events.ActivityBegan(_, version):
            return enter("active", version=version, time_up=False)
        case events.TimeUp():
            return replace(state, time_up=True)
        case events.Tied(seats):
            return enter("tie", card=None, contest=Contest(seats, round=contest.round))
        case events.TiebreakChosen(method):
            return enter("tiebreak", contest=replace(contest, method=method, last=()))
        case events.Won(seats):
            return enter("over", card=None, winners=seats)
    return state


def _narrowed(
    state: GameState, seats: tuple[int, ...], throws: tuple[Throw, ...], at: int
) -> GameState:
    contest = Contest(seats, state.contest.method, state.contest.round + 1, last=throws)
    phase: Phase = "opening" if state.phase == "opening" else "tie"
    survived = (*state.survived, *seats) if phase == "tie" else ()
    return replace(state, phase=phase, since=at, contest=contest, survived=survived)


def _line(state: GameState, event: events.Revealed) -> NotepadLine:
    assert state.card is not None
    figures, options = event.figures, state.card.options
    assert (state.phase, state.choice, len(options)) == ("chosen", event.option, len(figures))
    lightest = min(range(len(options)), key=lambda index: figures[index].calories)
    chosen = figures[event.option - 1]
    return NotepadLine(
        lap=state.players[event.seat].lap,
        stack=state.card.stack,
        text=state.chosen.text,
        calories=chosen.calories,
        source=chosen.source,
        lightest_text=options[lightest].text,
        lightest=figures[lightest].calories,
        card=state.card.key,
    )
