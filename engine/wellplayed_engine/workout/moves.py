"""The instructor's moves: when each is allowed, and what it leads to."""

from collections.abc import Callable
from typing import Any, cast

from wellplayed_engine.errors import NotNow
from wellplayed_engine.game import Command, Context, Event, Move
from wellplayed_engine.workout import events, timers
from wellplayed_engine.workout.state import GameState
from wellplayed_engine.workout.transitions import apply


def _instructors(outcome: Callable[[GameState, Command], list[Event]], **traits: Any) -> Move:
    """A move is meant for the interval that the clock has reached, so the clock runs first."""

    def play(state: GameState, command: Command, context: Context) -> list[Event]:
        happened: list[Event] = []
        while not state.over and (coming := next(timers.due(state))).at <= context.now:
            for event in timers.run(state, coming, context):
                state = apply(state, event, context.now)
                happened.append(event)
        return happened if state.over else [*happened, *outcome(state, command)]

    return Move(play, seated=False, host_only=True, **traits)


def _check_reward(state: GameState, command: Command, now: int) -> None:
    team = command.value
    if isinstance(team, int) and team in state.everyone and not state.players[team].to_go:
        raise NotNow(f"{state.seats[team].name} has moved every card.")


MOVES = {
    "skip": _instructors(lambda state, command: timers.move_on(state)),
    "extend": _instructors(lambda *_: [events.Extended()], is_detour=lambda *_: True),
    "reward": _instructors(
        lambda state, command: [events.Rewarded(cast(int, command.value))],
        check=_check_reward,
        values=lambda state, seat: state.everyone,
        bad_value="An extra volley takes the number of a seat.",
        is_detour=lambda *_: True,
    ),
    "stop": _instructors(lambda state, command: timers.end(state), phases=()),
}
