"""What happens by itself: countdowns, and the computer players' moves."""

from collections.abc import Iterator

from wellplayed_engine.calories import contests, moves
from wellplayed_engine.calories.events import TimeUp
from wellplayed_engine.calories.state import PHYSICAL, GameState
from wellplayed_engine.cards import CANCEL_MS, guess
from wellplayed_engine.game import Command, Context, Due, Event

_THINK_MS = 1100
_READ_MS = 3500
_STEP_MS = 200


def due(state: GameState) -> Iterator[Due]:
    seat, since = state.active, state.since
    computer = state.seats[seat].computer
    match state.phase:
        case "opening" | "tiebreak" if state.contest.method not in PHYSICAL:
            kind = "roll" if state.contest.method == "die" else "pick"
            for waiting in state.contest.waiting:
                if state.seats[waiting].computer:
                    yield Due(since + _THINK_MS, kind, waiting)
        case "tiebreak" if not state.people:
            yield Due(since + _THINK_MS, "again")
        case "tie" if not set(state.people) & set(state.contest.seats):
            yield Due(since + _READ_MS, "settle")
        case "roll" if computer:
            yield Due(since + _THINK_MS, "roll", seat)
        case "landed" if state.step:
            yield Due(since + _THINK_MS + _STEP_MS * (state.step.end - state.step.start), "next")
        case "card" if computer:
            yield Due(since + _READ_MS, "choose", seat)
        case "chosen":
            yield Due(since + (_THINK_MS if computer else CANCEL_MS), "confirm", seat, settles=True)
        case "shown" if computer:
            yield Due(since + _READ_MS, "next")
        case "ready" | "active" if computer:
            yield Due(since + _READ_MS, "done", seat)
        case "active" if state.timer_ends:
            yield Due(state.timer_ends, "time_up", seat)


def run(state: GameState, due: Due, context: Context) -> list[Event]:
    value: int | str | None = None
    match due:
        case Due(type="time_up"):
            return [TimeUp(state.active)]
        case Due(type="choose"):
            figures, level = moves.figures(state, context.pack), state.seats[state.active].level
            calories = [figure.calories for figure in figures]
            value = guess(calories, level, context.chance, state.active, len(state.drawn))
        case Due(type="settle"):
            value = "die"
        case Due(type="pick", seat=int(seat)):
            value = contests.random_pick(state.contest, seat, context.chance)
    return moves.MOVES[due.type].play(state, Command(due.type, due.seat, value), context)
