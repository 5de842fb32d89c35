"""Judges commands for any game: what is legal, what is due, and what a command leads to."""

from collections.abc import Sequence
from dataclasses import replace
from types import NoneType

from wellplayed_engine import log
from wellplayed_engine.chance import Chance
from wellplayed_engine.errors import InvalidCommand, NotNow, NotYourTurn, Refused
from wellplayed_engine.game import Command, Context, Due, Event
from wellplayed_engine.games import Setup
from wellplayed_engine.log import Entry, Position, apply, numbered
from wellplayed_engine.packs.model import Pack
from wellplayed_engine.seats import Seat, check_team_size, clean_name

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
    event = _verify(position, command, context.now)
    if command.type == TICK.type:
        return _run_due(position, context)
    play = position.rules.move(command.type).play
    events = [event] if event else play(position.state, command, context)
    return numbered(events, position.version, context.now)


def refusal(position: Position, command: Command, now: int = 0) -> Refused | None:
    """Why `decide` would refuse the command, if it would."""
    try:
        _verify(position, command, game_time(position, now))
    except Refused as reason:
        return reason
    return None


def legal(position: Position, seat: int | None, now: int = 0) -> list[Command]:
    """The moves open to a seat, or with None to the table as a whole.

    Running the table (pause, undo, handing over...) is no move: ask `refusal` about those.
    """
    if seat is not None and not (type(seat) is int and seat in position.state.everyone):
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


def _verify(position: Position, command: Command, now: int) -> Event | None:
    """Raise the reason, if it is not allowed. One that is alike in every game gives its event."""
    require_well_formed(command)
    state = position.state
    match command.type:
        case "tick":
            return None
        case "undo":
            if not position.earlier:
                raise Refused("There is nothing to undo.", "nothing_to_undo")
            return log.Undone()
        case "resume":
            if not state.paused:
                raise NotNow("The game is not paused.")
            return log.Resumed()
        case _ if state.over:
            raise Refused("The game is over.", "game_over")
        case "pause":
            if state.paused:
                raise NotNow("The game is already paused.")
            return log.Paused()
        case "hand_over" | "take_back" | "join" | "remove_member":
            return _seat_change(_seat_of(position, command), command)
    if state.paused and not position.rules.move(command.type).while_paused:
        raise Refused("The game is paused.", "game_paused")
    if command.seat is not None and (seat := _seat_of(position, command)).computer:
        raise NotYourTurn(f"The computer is playing for {seat.name}.")
    position.rules.verify(state, command, now)
    return None


def _seat_change(seat: Seat, command: Command) -> Event:
    if command.type == "join":
        if not isinstance(command.value, str):
            raise InvalidCommand("Joining a team takes a name.")
        check_team_size(len(seat.players) + 1)
        return log.MemberJoined(command.mover, clean_name(command.value, seat.players))
    if command.type == "remove_member":
        if command.value not in seat.members:
            raise NotNow(f"Nobody of that name plays for {seat.name}.")
        return log.MemberLeft(command.mover, str(command.value))
    computer = command.type == "hand_over"
    if seat.computer == computer:
        raise NotNow(f"The computer is {'already' if computer else 'not'} playing for {seat.name}.")
    return log.HandedOver(command.mover, computer)


def require_well_formed(command: Command) -> None:
    # By exact type: True and 1.0 equal 1, but would write a log that cannot be read back.
    if (
        type(command.type) is not str
        or type(command.seat) not in (int, NoneType)
        or type(command.value) not in (int, str, NoneType)
    ):
        raise InvalidCommand("A command is a word, with perhaps a seat and a number or some text.")


def _seat_of(position: Position, command: Command) -> Seat:
    if command.seat not in position.state.everyone:
        raise InvalidCommand("There is no such seat at this table.")
    return position.state.seats[command.mover]
