"""How Caloric Consequences starts, and its moves: when each is allowed, and what it leads to."""

from typing import cast, get_args

from wellplayed_engine.calories import contests, events, stacks
from wellplayed_engine.calories.board import FINISHING_BONUS, LAST_SPACE
from wellplayed_engine.calories.state import PHYSICAL, GameState, Phase
from wellplayed_engine.cards import CHOOSE, ROUNDS, Figure, back, check_stacks, option_numbers
from wellplayed_engine.chance import FACES
from wellplayed_engine.errors import InvalidCommand, NotNow, NotYourTurn
from wellplayed_engine.game import Command, Context, Event, Move
from wellplayed_engine.packs.model import Pack

_WAITING_FOR: dict[Phase, str] = {
    "opening": "Everyone rolls first, to see who starts.",
    "roll": "It is {name}'s roll.",
    "landed": "{name} has just moved.",
    "card": "{name} has to choose an option.",
    "chosen": "{name} has already chosen.",
    "shown": "The calories are showing, so that choice is final.",
    "ready": "{name} has an activity to start.",
    "active": "{name} is doing an activity.",
    "tie": "Pick a tie-breaker first.",
    "tiebreak": "The tie is being settled another way.",
}
_TIEBREAK_MOVES = {"die": "roll", "rock-paper-scissors": "pick"}


def start(state: GameState, context: Context) -> list[Event]:
    settings, pack = state.settings, context.pack
    check_stacks(pack, settings.diet, ROUNDS if settings.mode == "cards" else pack.stacks)
    return []


def _check_turn(state: GameState, command: Command, now: int) -> None:
    """Every move needs the right phase, and a seat's move needs the right seat."""
    move, name = MOVES[command.type], state.seats[state.active].name
    method = state.contest.method
    fits = not move.seated if method in PHYSICAL else command.type == _TIEBREAK_MOVES.get(method)
    if state.phase not in (move.phases or ()) or (state.phase == "tiebreak" and not fits):
        raise NotNow(_WAITING_FOR[state.phase].format(name=name))
    if move.seated and state.phase in ("opening", "tiebreak"):
        if command.seat not in (waiting := state.contest.waiting):
            # Nobody is left between a round's last throw and its result.
            awaited = state.seats[waiting[0]].name if waiting else "the result"
            raise NotYourTurn(f"We are waiting for {awaited}.")
    elif move.seated and command.seat != state.active:
        raise NotYourTurn(f"It is {name}'s turn.")


def _check_roll(state: GameState, command: Command, now: int) -> None:
    _check_turn(state, command, now)
    if state.settings.die == "app" and command.value is not None:
        raise InvalidCommand("The app rolls the die in this game.")


def _roll(state: GameState, command: Command, context: Context) -> list[Event]:
    real_die = cast(int | None, command.value)
    if state.phase == "roll":
        return _advance(state, real_die, context)
    rolled = contests.roll(state.contest, command.mover, real_die, context.chance)
    return _settled(state, rolled, context)


def _next(state: GameState, command: Command, context: Context) -> list[Event]:
    if state.phase == "landed" and state.players[state.active].space < LAST_SPACE:
        return [events.CardDrawn(state.active, stacks.draw(state, state.active, context))]
    return _pass_turn(state, context)


def _confirm(state: GameState, command: Command, context: Context) -> list[Event]:
    return [events.Revealed(state.active, state.choice, figures(state, context.pack))]


def _check_begin(state: GameState, command: Command, now: int) -> None:
    _check_turn(state, command, now)
    if state.phase == "active" and command.value == state.version:
        raise NotNow(f"{state.seats[state.active].name} is already doing that.")


def _begin(state: GameState, command: Command, context: Context) -> list[Event]:
    return [events.ActivityBegan(state.active, cast(events.Version, command.value))]


def _check_done(state: GameState, command: Command, now: int) -> None:
    _check_turn(state, command, now)
    if state.timer_ends and now < state.timer_ends:
        raise NotNow("Keep going until the timer ends.")


def _done(state: GameState, command: Command, context: Context) -> list[Event]:
    return [events.ActivityDone(state.active), *_pass_turn(state, context)]


def _check_settle(state: GameState, command: Command, now: int) -> None:
    _check_turn(state, command, now)
    if command.value in PHYSICAL and not set(state.contest.seats) <= set(state.people):
        raise NotNow("A computer player cannot take part in that. Pick another.")


def _settle(state: GameState, command: Command, context: Context) -> list[Event]:
    happened: list[Event] = [events.TiebreakChosen(cast(events.Method, command.value))]
    if command.value == "coin":
        happened.append(contests.flip_coins(state.contest, context.chance))
    elif command.value == "straws":
        happened.append(contests.draw_straws(state.contest, context.chance))
    return _settled(state, happened, context)


def _pick(state: GameState, command: Command, context: Context) -> list[Event]:
    picked = contests.pick(state.contest, command.mover, str(command.value), context.chance)
    return _settled(state, picked, context)


def _winner(state: GameState, command: Command, context: Context) -> list[Event]:
    return _settled(state, [events.Judged((cast(int, command.value),))], context)


def _check_out(state: GameState, command: Command, now: int) -> None:
    _check_turn(state, command, now)
    if len(state.contest.seats) == 2:
        raise NotNow("Only two are left: name the winner.")


def _out(state: GameState, command: Command, context: Context) -> list[Event]:
    return [events.Judged(tuple(seat for seat in state.contest.seats if seat != command.value))]


def figures(state: GameState, pack: Pack) -> tuple[Figure, ...]:
    """The back of the card on the table."""
    assert state.card is not None
    return back(state.card, pack)


def _advance(state: GameState, real_die: int | None, context: Context) -> list[Event]:
    seat, player = state.active, state.players[state.active]
    die = real_die or context.chance.die("move", seat, player.rolls)
    start, lap = (0, player.lap + 1) if player.space == LAST_SPACE else (player.space, player.lap)
    end = min(start + die, LAST_SPACE)
    moved = events.Moved(seat, die, start, end, lap, real=real_die is not None)
    finishes = (lap, end) == (state.settings.laps, LAST_SPACE)
    if finishes and not any(other.bonus for other in state.players):
        return [moved, events.BonusEarned(seat, FINISHING_BONUS)]
    return [moved]


def _pass_turn(state: GameState, context: Context) -> list[Event]:
    if (seat := state.next_up) is not None:
        return _begin_turn(state, seat, context)
    lowest = state.leaders
    return [events.Won(lowest) if len(lowest) == 1 else events.Tied(lowest)]


def _begin_turn(state: GameState, seat: int, context: Context) -> list[Event]:
    if state.settings.mode == "cards":
        return [events.TurnBegan(seat), events.CardDrawn(seat, stacks.draw(state, seat, context))]
    return [events.TurnBegan(seat)]


def _settled(state: GameState, happened: list[Event], context: Context) -> list[Event]:
    """Add what follows when a contest is down to one seat: the first turn, or the win."""
    last = happened[-1]
    if not isinstance(last, events.Narrowed | events.Judged) or len(last.seats) > 1:
        return happened
    if state.phase == "opening":
        return [*happened, *_begin_turn(state, last.seats[0], context)]
    return [*happened, events.Won(last.seats)]


MOVES: dict[str, Move] = {
    "roll": Move(
        _roll,
        _check_roll,
        phases=("opening", "roll", "tiebreak"),
        values=lambda state, seat: FACES if state.settings.die == "real" else (None,),
        bad_value="Say what the die shows, from 1 to 6.",
    ),
    CHOOSE: Move(
        lambda state, command, context: [events.Chose(state.active, cast(int, command.value))],
        _check_turn,
        phases=("card",),
        values=lambda state, seat: option_numbers(state.card),
        bad_value="This card has options 1 to {count}.",
        narration_ms=25_000,
    ),
    "cancel": Move(
        lambda state, *_: [events.Cancelled(state.active)],
        _check_turn,
        phases=("chosen",),
        is_detour=lambda state, command: True,
    ),
    "confirm": Move(_confirm, _check_turn, phases=("chosen",)),
    "begin": Move(
        _begin,
        _check_begin,
        phases=("ready", "active"),
        values=lambda state, seat: get_args(events.Version),
        is_detour=lambda state, command: state.phase == "active",
    ),
    "done": Move(_done, _check_done, phases=("active",)),
    "pick": Move(_pick, _check_turn, phases=("tiebreak",), values=lambda *_: contests.PICKS),
    "next": Move(_next, _check_turn, phases=("landed", "shown"), seated=False, narration_ms=10_000),
    "settle": Move(
        _settle, _check_settle, phases=("tie",), seated=False, values=lambda *_: contests.METHODS
    ),
    "winner": Move(
        _winner,
        _check_turn,
        phases=("tiebreak",),
        seated=False,
        values=lambda state, seat: state.contest.seats,
        bad_value="That player is not in the tie-break.",
    ),
    "out": Move(
        _out,
        _check_out,
        phases=("tiebreak",),
        seated=False,
        values=lambda state, seat: state.contest.seats,
        bad_value="That player is not in the tie-break.",
    ),
    "again": Move(
        lambda state, *_: [events.Judged(state.contest.seats)],
        _check_turn,
        phases=("tiebreak",),
        seated=False,
        is_detour=lambda state, command: True,
    ),
}
