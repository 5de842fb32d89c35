"""Judges commands for any game: what is legal, what is due, and what a command leads to."""

from collections.abc import Sequence
from dataclasses import replace
from types import NoneType

from wellplayed_engine import log
from wellplayed_engine.chance import Chance
from wellplayed_engine.errors import (
    GameOver,
    GamePaused,
    InvalidCommand,
    NothingToUndo,
    NotNow,
    NotYourTurn,
    Refused,
)
from wellplayed_engine.game import Command, Context, Due, Event
from wellplayed_engine.games import Setup
from wellplayed_engine.log import Entry, Position, apply, numbered
from wellplayed_engine.packs.model import Pack
from wellplayed_engine.seats import check_team_size, clean_name

TICK = Command("tick")


def start(setup: Setup, pack: Pack, chance: Chance) -> list[Entry]:
    """The entries that follow `Position.before(setup)`, or BadSetup."""
    position = Position.before(setup)
    events = position.rules.start(position.state, Context(pack, chance, 0))
    return numbered(events, position.version, 0)


def decide(
    position: Position, command: Command, pack: Pack, chance: Chance, now: int
) -> list[Entry]:
    """The entries that a command adds to the log, or the reason that it is refused.

    `now` is game time: `position.at` plus the milliseconds that have passed since. It stands
    still in a pause. A tick runs whatever has fallen due, so an early one does nothing.
    """
    context = Context(pack, chance, game_time(position, now))
    require_well_formed(command)
    if command.type == TICK.type:
        return _run_due(position, context)
    if event := _table_event(position, command):
        return numbered([event], position.version, context.now)
    _verify_move(position, command, context.now)
    events = position.rules.moves[command.type].play(position.state, command, context)
    return numbered(events, position.version, context.now)


def refusal(position: Position, command: Command, now: int = 0) -> Refused | None:
    """Why `decide` would refuse the command, if it would."""
    try:
        require_well_formed(command)
        if command.type != TICK.type and not _table_event(position, command):
            _verify_move(position, command, game_time(position, now))
    except Refused as reason:
        return reason
    return None


def legal(position: Position, seat: int | None, now: int = 0) -> list[Command]:
    """The moves open to a seat, or with None to the table as a whole.

    Running the table (pause, undo, handing over...) is no move: ask `refusal` about those.
    """
    if seat is not None and not _has_seat(position, seat):
        return []
    resume = [Command("resume")] if position.state.paused and seat is None else []
    offers = (*resume, *position.rules.offers(position.state, seat))
    return [command for command in offers if refusal(position, command, now) is None]


def legal_for(position: Position, seats: Sequence[int], now: int, *, host: bool) -> list[Command]:
    """The moves open to a device that holds these seats: the table's first, then each seat's."""
    askers = (None, *seats) if seats or host else ()
    moves = (move for seat in askers for move in legal(position, seat, now))
    return [move for move in moves if host or not position.rules.is_host_only(move.type)]


def due(position: Position) -> Due | None:
    """The next thing that will happen by itself, if nobody moves first."""
    if position.state.over or position.state.paused:
        return None
    coming = position.rules.due(position.state)
    first = min(coming, key=lambda item: item.at, default=None)
    if first and first.at < position.quiet_until:
        return replace(first, at=position.quiet_until)
    return first


def game_time(position: Position, now: int) -> int:
    """`now`, held still in a pause and never behind the log."""
    return position.at if position.state.paused else max(now, position.at)


def _run_due(position: Position, context: Context) -> list[Entry]:
    entries: list[Entry] = []
    while (coming := due(position)) and coming.at <= context.now:
        events = position.rules.run(position.state, coming, context)
        for entry in numbered(events, position.version, context.now):
            position = apply(position, entry)
            entries.append(entry)
    return entries


def _verify_move(position: Position, command: Command, now: int) -> None:
    state = position.state
    _require_unfinished(position)
    if state.paused and not position.rules.move(command.type).while_paused:
        raise GamePaused("The game is paused.")
    if command.seat is not None:
        seat = state.seats[_seat_of(position, command)]
        if seat.computer:
            raise NotYourTurn(f"The computer is playing for {seat.name}.")
    position.rules.verify(state, command, now)


def _table_event(position: Position, command: Command) -> Event | None:
    """The event for a command that works alike in every game; None for a game's own move."""
    match command.type:
        case "undo":
            if not position.earlier:
                raise NothingToUndo("There is nothing to undo.")
            return log.Undone()
        case "pause":
            _require_unfinished(position)
            if position.state.paused:
                raise NotNow("The game is already paused.")
            return log.Paused()
        case "resume":
            if not position.state.paused:
                raise NotNow("The game is not paused.")
            return log.Resumed()
        case "hand_over" | "take_back":
            return _hand_over(position, _seat_of(position, command), command.type == "hand_over")
        case "join":
            return _join(position, _seat_of(position, command), command.value)
        case "remove_member":
            return _remove_member(position, _seat_of(position, command), command.value)
    return None


def _hand_over(position: Position, number: int, computer: bool) -> Event:
    _require_unfinished(position)
    seat = position.state.seats[number]
    if seat.computer == computer:
        raise NotNow(f"The computer is {'already' if computer else 'not'} playing for {seat.name}.")
    return log.HandedOver(number, computer)


def _join(position: Position, number: int, name: object) -> Event:
    _require_unfinished(position)
    members = position.state.seats[number].players
    if not isinstance(name, str):
        raise InvalidCommand("Joining a team takes a name.")
    check_team_size(len(members) + 1)
    return log.MemberJoined(number, clean_name(name, members))


def _remove_member(position: Position, number: int, name: object) -> Event:
    _require_unfinished(position)
    seat = position.state.seats[number]
    if name not in seat.members:
        raise NotNow(f"Nobody of that name plays for {seat.name}.")
    return log.MemberLeft(number, str(name))


def require_well_formed(command: Command) -> None:
    # By exact type: True and 1.0 equal 1, but would write a log that cannot be read back.
    if (
        type(command.type) is not str
        or type(command.seat) not in (int, NoneType)
        or type(command.value) not in (int, str, NoneType)
    ):
        raise InvalidCommand("A command is a word, with perhaps a seat and a number or some text.")


def _require_unfinished(position: Position) -> None:
    if position.state.over:
        raise GameOver("The game is over.")


def _seat_of(position: Position, command: Command) -> int:
    if command.seat is None or not _has_seat(position, command.seat):
        raise InvalidCommand("There is no such seat at this table.")
    return command.seat


def _has_seat(position: Position, seat: object) -> bool:
    return type(seat) is int and seat in position.state.everyone
