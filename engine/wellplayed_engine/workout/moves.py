"""How a class starts, and the instructor's moves: when each is allowed, and what it leads to."""

from collections.abc import Callable
from typing import Any, cast

from wellplayed_engine.chance import Chance
from wellplayed_engine.dice import WAYS
from wellplayed_engine.errors import NotNow
from wellplayed_engine.game import Command, Context, Event, Move
from wellplayed_engine.packs.model import COLOURS, NUMBERS
from wellplayed_engine.targets import Target, check_habits
from wellplayed_engine.workout import events, timers
from wellplayed_engine.workout.exercises import Version
from wellplayed_engine.workout.plan import plan
from wellplayed_engine.workout.state import GameState, apply

_NO_FURTHER = {
    "easier": "This is the easiest version. You can also skip this move, or pause.",
    "harder": "This is the hardest version.",
}


def start(state: GameState, context: Context) -> list[Event]:
    check_habits(context.pack)
    dice = state.settings.dice == "on" or (state.settings.dice == "auto" and len(state.seats) > 1)
    hands = tuple(_hand(seat, context.chance) if dice else () for seat in state.everyone)
    return [events.ClassBegan(plan(state.settings), hands)]


def _hand(seat: int, chance: Chance) -> tuple[Target, ...]:
    """Each number in one colour and then in the other, easiest first: the same odds for all."""
    numbers = sorted(NUMBERS, key=lambda number: -WAYS[number])
    first = {number: chance.below(2, "colour", seat, number) for number in numbers}
    return tuple(Target(COLOURS[first[n] ^ lap], n) for lap in (0, 1) for n in numbers)


def _instructors(
    outcome: Callable[[GameState, Command, Context], list[Event]],
    detour: bool = True,
    **traits: Any,
) -> Move:
    """A move is meant for the interval that the clock has reached, so the clock runs first."""

    def play(state: GameState, command: Command, context: Context) -> list[Event]:
        happened: list[Event] = []
        while not state.over and (coming := next(timers.due(state))).at <= context.now:
            for event in timers.run(state, coming, context):
                state = apply(state, event, context.now)
                happened.append(event)
        return happened if state.over else [*happened, *outcome(state, command, context)]

    return Move(play, seated=False, host_only=True, is_detour=lambda *_: detour, **traits)


def _check_reward(state: GameState, command: Command, now: int) -> None:
    team = command.value
    if not state.has_dice:
        raise NotNow("This class has no dice.")
    if isinstance(team, int) and team in state.everyone and not state.players[team].to_go:
        raise NotNow(f"{state.seats[team].name} has no habits left to change.")


def _extend(state: GameState, command: Command, context: Context) -> list[Event]:
    return [events.Extended(cast(int, command.value or events.Extended.seconds))]


def _version_after(state: GameState, command: Command, now: int = 0) -> Version:
    """One step along, or straight to the gentle version for somebody in pain."""
    versions = state.settings.versions
    place = versions.index(state.version)
    if command.type == "harder":
        further = versions[place + 1 :]
    else:
        further = versions[: min(place, versions.index("gentle") + 1) if command.value else place]
    if not further:
        raise NotNow(_NO_FURTHER[command.type])
    return further[0 if command.type == "harder" else -1]


def _version_move(*unlisted: str) -> Move:
    return _instructors(
        lambda state, command, context: [events.VersionChosen(_version_after(state, command))],
        check=_version_after,
        unlisted_values=unlisted,
        while_paused=True,
    )


MOVES = {
    "skip": _instructors(lambda state, _, context: timers.move_on(state, context), detour=False),
    "back": _instructors(lambda *_: [events.WentBack()]),
    "extend": _instructors(
        _extend,
        unlisted_values=events.EXTRA_SECONDS,
        bad_value=f"You can add from 1 to {events.EXTRA_SECONDS[-1]} seconds at a time.",
    ),
    "easier": _version_move("gentle"),
    "harder": _version_move(),
    "reward": _instructors(
        lambda state, command, context: [events.Rewarded(cast(int, command.value))],
        check=_check_reward,
        values=lambda state, seat: state.everyone,
        bad_value="Extra dice take the number of a player.",
    ),
    "stop": _instructors(
        lambda state, _, context: timers.end(state, context),
        detour=False,
        phases=(),
        while_paused=True,
    ),
}
