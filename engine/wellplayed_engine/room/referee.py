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
from wellplayed_engine.room.management import Configure, RoomCommand
from wellplayed_engine.room.state import Room
from wellplayed_engine.seats import Seat, clean_name

Phones = Collection[int]

START = Command("start")
_HOST_FOR_ANY_SEAT = {"hand_over", "take_back", "join", "remove_member"}


def open_room(chosen: events.Configured, name: str, pack: Pack) -> list[Entry]:
    """A new room's first entries. Its host is phone 0, in seat 0."""
    _try_out(chosen, pack)
    seated = events.PhoneJoined(0), events.SeatAdded(clean_name(name), 0)
    return numbered([events.RoomOpened(events.PROTOCOL), chosen, *seated], 0, 0)


def decide(
    room: Room, phone: int, command: RoomCommand, pack: Pack, seed: str, now: int, away: Phones = ()
) -> list[Entry]:
    """The entries that a phone's command adds, or the reason that it is refused.

    `now` is `room.game_time(...)`. Each game in a room draws its own chance from the one seed.
    Anybody may take over from a host who is `away`, or hand the computer such a phone's seat.
    """
    match _manage(room, phone, command, away):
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
    room: Room, phone: int, command: RoomCommand, now: int = 0, away: Phones = ()
) -> Refused | None:
    """Why `decide` would refuse the command, as far as can be told without the pack."""
    try:
        if _manage(room, phone, command, away) is not None:
            return None
        assert isinstance(command, Command)
        return referee.refusal(*_as_move(room, phone, command, now, away), now)
    except Refused as reason:
        return reason


def require_not_overtaken(room: Room, command: RoomCommand, seen: int, now: int) -> None:
    """Refuse a command that meant something else at version `seen`, where its sender made it.

    Two phones that press Next together would otherwise move the table on twice.
    """
    if seen >= room.moved_on or isinstance(command, Configure):
        return
    if room.position is None:
        if command.seat is not None:
            raise Refused("The players changed just before that, so it did not count.", "overtaken")
    elif (
        command.type == "undo"
        or room.position.rules.move(command.type).goes_stale
        or command in referee.legal(room.position, None, now)
    ):
        raise Refused("The game moved on just before that, so it did not count.", "overtaken")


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


def _manage(room: Room, phone: int, command: RoomCommand, away: Phones) -> list[Event] | None:
    """The events of a command that runs the room; None for one that belongs to the game."""
    if isinstance(command, Configure):
        return management.configure(room, phone, command)
    referee.require_well_formed(command)
    if command.type == "take_over":
        if phone == room.members.host or room.members.host not in away:
            raise Refused("The host is still here.", "host_present")
        return list(management.change_host(room.members, phone))
    if handler := management.FOR_THE_HOST.get(command.type):
        management.require_host(room, phone)
    handler = handler or management.FOR_ANYONE.get(command.type)
    return list(handler(room, phone, command)) if handler else None


def _as_move(
    room: Room, phone: int, command: Command, now: int, away: Phones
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
        raise Refused("The game has not started.", "not_started")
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
        raise Refused("More than one player on this phone could do that. Say which.", "which_seat")
    if allowed:
        return allowed[0]
    # Of several refusals, the one for the seat whose turn it is says most.
    return next((each for each in tries if not isinstance(reasons[each], NotYourTurn)), tries[0])


def _try_out(chosen: events.Configured, pack: Pack) -> None:
    """Refuse settings when they are chosen, and not once everybody has joined."""
    seats = tuple(Seat(str(number)) for number in range(GAMES[chosen.game].seats[-1]))
    referee.start(Setup(chosen.game, seats, chosen.settings), pack, Chance(0))
