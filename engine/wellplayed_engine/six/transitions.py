"""How each event changes the state."""

from dataclasses import replace

from wellplayed_engine.game import Event, replaced
from wellplayed_engine.six import events
from wellplayed_engine.six.state import SECRET, GameState, Round


def apply(state: GameState, event: Event, at: int) -> GameState:
    match event:
        case events.CardDrawn(card, aim, nutrient):
            assert not state.open
            assert state.number < state.length
            drawn = Round(card, aim, nutrient, (None,) * len(state.seats))
            return replace(state, open=drawn, began=at, last_to_choose=None)
        case events.Chose(seat, option):
            chosen = _with_choice(state, seat, SECRET if option is None else option)
            return replace(state, open=chosen, chosen_at=at, last_to_choose=seat)
        case events.Cancelled(seat):
            cancelled = _with_choice(state, seat, None)
            return replace(state, open=cancelled, chosen_at=at, last_to_choose=None)
        case events.Revealed(choices, figures, grams):
            assert state.open
            assert len(choices) == len(state.open.choices)
            assert len(figures) == len(state.open.card.options)
            assert len(grams) == (len(figures) if state.open.nutrient else 0)
            assert set(choices) <= {None, *range(1, len(figures) + 1)}
            shown = replace(state.open, choices=choices, figures=figures, grams=grams)
            return replace(state, open=None, played=(*state.played, shown), began=at)
        case events.Won(seats):
            assert len(state.played) == state.length
            return replace(state, winners=seats)
    return state


def _with_choice(state: GameState, seat: int, choice: int | None) -> Round:
    assert state.open
    assert seat < len(state.open.choices)
    assert choice is None or 0 <= choice <= len(state.open.card.options)
    return replace(state.open, choices=replaced(state.open.choices, seat, choice))
