"""Judges a phone's commands: first whether they are its to give, then by the game's rules."""

from collections.abc import Collection
from dataclasses import replace

from wellplayed_engine import referee
from wellplayed_engine.chance import Chance
from wellplayed_engine.errors import InvalidCommand, NotNow, NotYourTurn, Refused
from wellplayed_engine.game import Command, Event
from wellplayed_engine.games import GAMES, Setup
from wellplayed_engine.log import Entry, Position, numbered
from wellplayed_engine.packs.model import Pack
from wellplayed_engine.room import events, management
from wellplayed_engine.room.commands import Configure
from wellplayed_engine.room.errors import HostPresent, NotStarted, Overtaken, WhichSeat
from wellplayed_engine.room.state import Room, apply
from wellplayed_engine.seats import Seat

START = Command("start")
_HOST_FOR_ANY_SEAT = {"hand_over", "take_back", "join", "remove_member"}


def open_room(choice: Configure, name: str, pack: Pack) -> list[Entry]:
    """A new room's first entries. Its host is phone 0, in seat 0."""
    room = Room()
    opening = numbered([events.RoomOpened(events.PROTOCOL)], room.version, 0)
    room = apply(room, opening[0])
    opening += decide(room, 0, choice, pack, "", 0)
    return opening + admit(apply(room, opening[1]), name, 0)[1]


def admit(
    room: Room, name: str, now: int, match: management.Matching = "any"
) -> tuple[int, list[Entry]]:
    """The seat that the next phone gets and the entries that seat it, or why it cannot join."""
    seat, happened = management.admit(room, name, match)
    return seat, numbered(happened, room.version, now)


def decide(
    room: Room,
    phone: int,
    command: Command | Configure,
    pack: Pack,
    seed: str,
    now: int,
    *,
    host_away: bool = False,
    away: Collection[int] = (),
) -> list[Entry]:
    """The entries that a phone's command adds, or the reason that it is refused.

    `now` is `room.game_time(...)`. Each game in a room draws its own chance from the one seed.
    Anybody may hand the computer a seat whose phone is `away`.
    """
    match _manage(room, phone, command, host_away):
        case [events.Started() as started]:
            setup = Setup(room.game, room.members.seats, room.settings)
            opening = referee.start(setup, pack, Chance(f"{seed}/{room.version + 1}"))
            return numbered([started, *(entry.event for entry in opening)], room.version, 0)
        case [events.Configured() as chosen]:
            _try_out(chosen, pack)
            return numbered([chosen], room.version, now)
        case list(happened):
            return numbered(happened, room.version, now)
    assert isinstance(command, Command)
    position, move = _as_move(room, phone, command, now, away)
    entries = referee.decide(position, move, pack, Chance(f"{seed}/{room.started}"), now)
    return numbered([entry.event for entry in entries], room.version, now)


def refusal(
    room: Room,
    phone: int,
    command: Command | Configure,
    now: int = 0,
    *,
    host_away: bool = False,
    away: Collection[int] = (),
) -> Refused | None:
    """Why `decide` would refuse the command, as far as can be told without the pack."""
    try:
        if _manage(room, phone, command, host_away) is not None:
            return None
        assert isinstance(command, Command)
        return referee.refusal(*_as_move(room, phone, command, now, away), now)
    except Refused as reason:
        return reason


def require_not_overtaken(room: Room, command: Command | Configure, seen: int, now: int) -> None:
    """Refuse a command that meant something else at version `seen`, where its sender made it.

    Two phones that press Next together would otherwise move the table on twice.
    """
    if seen >= room.moved_on or isinstance(command, Configure):
        return
    if room.position is None:
        if command.seat is not None:
            raise Overtaken("The players changed just before that, so it did not count.")
    elif (
        command.type == "undo"
        or room.position.rules.move(command.type).goes_stale
        or command in referee.legal(room.position, None, now)
    ):
        raise Overtaken("The game moved on just before that, so it did not count.")


def legal(room: Room, phone: int, now: int) -> list[Command]:
    """The game moves open to a phone. Playing the first of them, always, ends any game."""
    if (position := room.position) is None:
        return [] if refusal(room, phone, START) else [START]
    seats, host = room.members.seats_of(phone), phone == room.members.host
    moves = referee.legal_for(position, seats, now, host=host)
    moves.sort(key=lambda move: move.seat is None)
    onward = [move for move in moves if not position.rules.is_detour(position.state, move)]
    if coming := referee.due(position):
        onward.insert(0 if coming.at <= now else len(onward), referee.TICK)
    return onward + [move for move in moves if move not in onward]


def _manage(
    room: Room, phone: int, command: Command | Configure, host_away: bool
) -> list[Event] | None:
    """The events of a command that runs the room; None for one that belongs to the game."""
    if isinstance(command, Configure):
        return management.configure(room, phone, command)
    referee.require_well_formed(command)
    if command.type == "take_over":
        if phone == room.members.host or not host_away:
            raise HostPresent("The host is still here.")
        return list(management.change_host(room.members, phone))
    if handler := management.FOR_THE_HOST.get(command.type):
        management.require_host(room, phone)
    handler = handler or management.FOR_ANYONE.get(command.type)
    return list(handler(room, phone, command)) if handler else None


def _as_move(
    room: Room, phone: int, command: Command, now: int, away: Collection[int]
) -> tuple[Position, Command]:
    """The command as the game should hear it, if this phone may give it."""
    if GAMES[room.game].is_host_only(command.type):
        management.require_host(room, phone)
    if command.seat is not None:
        seat = management.seat_in(room, command)
        as_host = phone == room.members.host and command.type in _HOST_FOR_ANY_SEAT
        deserted = command.type == "hand_over" and room.members.places[seat].phone in away
        if not (as_host or deserted):
            management.require_own_seat(room, phone, seat)
        if command.type == "take_back" and room.members.places[seat].phone is None:
            raise NotNow("That player has no phone. Give their place to one first.")
    if room.position is None:
        raise NotStarted("The game has not started.")
    if command.seat is None:
        command = _with_seat(room.position, room.members.seats_of(phone), command, now)
    return room.position, command


def _with_seat(position: Position, seats: tuple[int, ...], command: Command, now: int) -> Command:
    """A command that needs a seat takes the one on this phone that can give it."""
    if not seats or not isinstance(referee.refusal(position, command, now), InvalidCommand):
        return command
    tries = [replace(command, seat=seat) for seat in seats]
    reasons = {each: referee.refusal(position, each, now) for each in tries}
    allowed = [each for each in tries if reasons[each] is None]
    if len(allowed) > 1:
        raise WhichSeat("More than one player on this phone could do that. Say which.")
    if allowed:
        return allowed[0]
    # Of several refusals, the one for the seat whose turn it is says most.
    return next((each for each in tries if not isinstance(reasons[each], NotYourTurn)), tries[0])


def _try_out(chosen: events.Configured, pack: Pack) -> None:
    """Refuse settings when they are chosen, and not once everybody has joined."""
    seats = tuple(Seat(str(number)) for number in range(GAMES[chosen.game].seats[-1]))
    referee.start(Setup(chosen.game, seats, chosen.settings), pack, Chance(0))
