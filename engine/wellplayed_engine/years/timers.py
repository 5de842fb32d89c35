"""What happens by itself: auto dice, the end of a pause, and the computer players' moves."""

from collections.abc import Iterator
from typing import cast

from wellplayed_engine.dice import WAYS
from wellplayed_engine.game import Context, Due, Event
from wellplayed_engine.years import events, moves
from wellplayed_engine.years.state import GameState

# A computer's pace by level, as the milliseconds to roll again and to notice a hit.
_ROLL_MS = (1600, 1600, 950, 550)
_CALL_MS = (1600, 1600, 1000, 600)
_REAL_DICE_SLOWDOWN = 3
_AUTO_CALL_MS = 700
_PICK_MS = 700
_COUNTDOWN_MS = 3000
_READING_MS = 7000
_LAST_LOOK_MS = 1200
_IDLE_MS = 6000


def due(state: GameState) -> Iterator[Due]:
    if state.deadline is not None and not state.finishers:
        yield Due(state.deadline, "stop", limit=True)
    if state.phase == "rolling":
        yield from _while_rolling(state)
    elif state.phase == "pause":
        yield from _in_a_pause(state)
    elif not state.people:
        yield Due(state.since + _COUNTDOWN_MS, "go")


def run(state: GameState, due: Due, context: Context) -> list[Event]:
    seat = cast(int, due.seat)
    match due.type:
        case "roll":
            return [moves.roll(state, seat, context.chance)]
        case "beat":
            rolling = _on_the_beat(state, context.now)
            return [events.Beat(), *(moves.roll(state, seat, context.chance) for seat in rolling)]
        case "call":
            return moves.call(state, seat, context, by_hand=False)
        case "target":
            easiest = max(state.players[seat].to_go, key=lambda target: WAYS[target.number])
            return [events.Targeted(seat, easiest, by_hand=False)]
        case "stop":
            return moves.stop(state, by_hand=False)
        case _:
            return moves.move_on(state)


def _while_rolling(state: GameState) -> Iterator[Due]:
    settings = state.settings
    for number, (seat, player) in enumerate(zip(state.seats, state.players, strict=True)):
        if player.hit and seat.computer:
            yield Due(player.rolled_at + _CALL_MS[seat.level], "call", number)
        elif player.hit and settings.auto_call:
            yield Due(player.rolled_at + _AUTO_CALL_MS, "call", number)
        elif seat.computer and settings.dice != "auto":
            at = player.rolled_at + _roll_time(state, number)
            # When the people put the phone down, the computer waits for them.
            if settings.dice == "real" or not state.people or at <= state.touched_at + _IDLE_MS:
                yield Due(at, "roll", number)
    if settings.dice == "auto" and not all(_holding(state, seat) for seat in state.everyone):
        yield Due(state.beat_at + settings.beat, "beat")


def _roll_time(state: GameState, seat: int) -> int:
    """A hand never keeps perfect time: the pace wanders by up to a fifth either way."""
    pace = _ROLL_MS[state.seats[seat].level]
    if state.settings.dice == "real":
        pace *= _REAL_DICE_SLOWDOWN
    wander = (state.players[seat].rolls * 7 + seat * 3) % 9 - 4
    return pace + pace * wander // 20


def _in_a_pause(state: GameState) -> Iterator[Due]:
    if state.finishers:
        if not state.win_awaits_claims:
            yield Due(state.since + _LAST_LOOK_MS, "go")
    elif state.without_target:
        for seat in state.without_target:
            if not state.chooses(seat):
                yield Due(state.since + _PICK_MS, "target", seat)
    else:
        yield Due(max(state.targeted_at + _COUNTDOWN_MS, state.since + _least_pause(state)), "go")


def _least_pause(state: GameState) -> int:
    """A person who picked a target has had their time; otherwise leave some to read the card."""
    if state.exercise:
        return state.settings.workout * 1000
    return _READING_MS if state.scores and state.touched_at <= state.claims_close else 0


def _on_the_beat(state: GameState, now: int) -> list[int]:
    return [
        seat
        for seat in state.everyone
        if not _holding(state, seat) and now >= state.players[seat].out_until
    ]


def _holding(state: GameState, seat: int) -> bool:
    """Dice that hit stay put, unless a person has to spot that for themselves."""
    return state.players[seat].hit and (state.seats[seat].computer or not state.settings.spot_it)
