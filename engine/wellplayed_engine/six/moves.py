"""How Six Cards starts, and its moves: when each is allowed, and what it leads to."""

from dataclasses import replace
from typing import cast

from wellplayed_engine.cards import CHOOSE, back, guess, option_numbers
from wellplayed_engine.errors import NotNow, NotYourTurn
from wellplayed_engine.game import Command, Context, Event, Move
from wellplayed_engine.six import deals, events, nutrients
from wellplayed_engine.six.state import GameState, Round, apply


def start(state: GameState, context: Context) -> list[Event]:
    deals.Dealer(state.settings, context.pack).check()
    return move_on(state, context)


def reveal(state: GameState, context: Context) -> Event:
    """Computer players choose only now, so they keep nobody waiting and have no secret to keep."""
    assert state.open
    card, nutrient = state.open.card, state.open.nutrient
    options = context.pack.stacks[card.stack][card.id].options
    grams = (
        nutrients.grams([options[one.row] for one in card.options], nutrient) if nutrient else ()
    )
    shown = replace(state.open, figures=back(card, context.pack), grams=grams)
    aim = shown.aim.calories if shown.aim else None

    def choice_of(seat: int, made: int | None) -> int | None:
        if made or not state.seats[seat].computer:
            return made or None
        return guess(shown.costs, state.seats[seat].level, context.chance, seat, state.number, aim)

    choices = (choice_of(seat, made) for seat, made in enumerate(shown.choices))
    return events.Revealed(tuple(choices), shown.figures, grams)


def move_on(state: GameState, context: Context) -> list[Event]:
    if state.number < state.length:
        return [deals.Dealer(state.settings, context.pack).draw(state.played, context.chance)]
    return [events.Won(tuple(seat for seat in state.everyone if state.places[seat] == 1))]


def _open_round(state: GameState) -> Round:
    if not state.open:
        raise NotNow("The answer is showing, so the choices are final.")
    return state.open


def _check_choose(state: GameState, command: Command, now: int) -> None:
    if command.mover >= len(_open_round(state).choices):
        raise NotYourTurn(f"{state.seats[command.mover].name} joins at the next card.")


def _choose(state: GameState, command: Command, context: Context) -> list[Event]:
    chose = events.Chose(command.mover, cast(int, command.value))
    after = apply(state, chose, context.now)
    all_in = state.settings.linked and not after.waiting
    return [chose, reveal(after, context)] if all_in else [chose]


def _check_cancel(state: GameState, command: Command, now: int) -> None:
    _check_choose(state, command, now)
    if command.seat in state.waiting:
        raise NotNow(f"{state.seats[command.mover].name} has not chosen yet.")


def _check_reveal(state: GameState, command: Command, now: int) -> None:
    _open_round(state)
    if state.waiting and not state.settings.linked:
        raise NotNow(f"We are waiting for {state.seats[state.waiting[0]].name}.")


def _check_next(state: GameState, command: Command, now: int) -> None:
    if state.phase != "shown":
        raise NotNow("This card has not been revealed yet.")


MOVES = {
    CHOOSE: Move(
        _choose,
        _check_choose,
        phases=("card",),
        values=lambda state, seat: option_numbers(state.card),
        bad_value="This card has options 1 to {count}.",
        is_detour=lambda state, command: command.seat not in state.waiting,
        goes_stale=True,
    ),
    "cancel": Move(
        lambda state, command, context: [events.Cancelled(command.mover)],
        _check_cancel,
        phases=("card",),
        is_detour=lambda state, command: True,
        goes_stale=True,
    ),
    "reveal": Move(
        lambda state, command, context: [reveal(state, context)],
        _check_reveal,
        phases=("card",),
        seated=False,
        is_detour=lambda state, command: bool(state.waiting),
        host_only=True,
    ),
    "next": Move(
        lambda state, command, context: move_on(state, context),
        _check_next,
        phases=("shown",),
        seated=False,
        host_only=True,
        narration_ms=10_000,
    ),
}
