"""The commands that run a room, and the events that each leads to. None needs a pack or chance."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, count
from typing import Any, Literal, cast, get_args

from wellplayed_engine.errors import BadSetup, InvalidCommand, NotNow, Refused
from wellplayed_engine.game import Command, Event
from wellplayed_engine.games import GAMES, Setup, game_called
from wellplayed_engine.log import Entry, HandedOver, SeatJoined, numbered
from wellplayed_engine.room import events
from wellplayed_engine.room.state import Members, Room
from wellplayed_engine.seats import Level, clean_name, same_name
from wellplayed_engine.serialization import Malformed, from_data, to_data

COMPUTER_NAMES = (
    *("Robo", "Pixel", "Gizmo", "Sprocket", "Widget", "Turbo"),
    *("Cosmo", "Dynamo", "Circuit", "Piston", "Radar", "Servo"),
)
_started = partial(Refused, code="already_started")

Matching = Literal["any", "ask", "name"]
"""What a joining phone does about seats offered under other names: takes the first if it can have
no new one, is asked, or passes them over."""


class WhichOffer(Refused):
    """`names` are those under which the phone could join."""

    code = "which_seat"

    def __init__(self, names: list[str]) -> None:
        super().__init__("The host is keeping a place for somebody. Say who you are.")
        self.names = names


@dataclass(frozen=True)
class Configure:
    """Choose the game and its `Settings`: the one command that a seat and a value cannot hold."""

    game: str
    settings: Any = None
    type: str = field(default="configure", init=False)


RoomCommand = Command | Configure


def command_from_data(data: Any) -> RoomCommand:
    """Read what `to_data(command)` wrote."""
    if not isinstance(data, dict) or data.get("type") != "configure":
        return from_data(Command, data)
    if data.keys() - {"type", "game", "settings"}:
        raise Malformed("configure takes only a game and its settings")
    chosen = events.configured(data.get("game"), data.get("settings"))
    return Configure(chosen.game, chosen.settings)


def admit(room: Room, name: str, now: int, match: Matching = "any") -> tuple[int, list[Entry]]:
    """The seat that the next phone gets and the entries that seat it, or why it cannot join."""
    members, phone = room.members, room.members.admitted
    name = clean_name(name)
    happened: list[Event] = [events.PhoneJoined(phone)]
    if phone and not members.phones:
        happened += [events.HostChanged(phone), events.NarratorChanged(phone)]
    if (seat := _kept_seat(room, name, match)) is not None:
        return seat, numbered([*happened, *_give(room, seat, phone)], room.version, now)
    _require_open_to(members, phone)
    if room.position and not room.position.state.takes_latecomers:
        raise _started("That game has started. Ask the host to offer you a place.")
    if room.position and room.position.state.over:
        raise _started("That game is over. Join when the host starts the next one.")
    happened.append(_new_seat(room, name, phone))
    happened += [SeatJoined(name)] if room.position else []
    return len(members.places), numbered(happened, room.version, now)


def _kept_seat(room: Room, name: str, match: Matching) -> int | None:
    """Somebody whom the room knows by name never gets a seat that was kept for another."""
    members = room.members
    for seat, place in enumerate(members.places):
        if same_name(place.seat.name, name):
            return seat if place.offered or (place.vacated and not members.locked) else None
    offered = {place.seat.name: seat for seat, place in enumerate(members.places) if place.offered}
    if not offered or match == "name" or any(same_name(name, each) for each in members.departed):
        return None
    if match == "ask":
        raise WhichOffer([*offered, name] if _may_join(room) else [*offered])
    return min(offered.values()) if room.position or members.locked else None


def _may_join(room: Room) -> bool:
    if room.position and room.position.state.takes_latecomers and not room.position.state.over:
        room = replace(room, position=None)
    return may_add_seat(room, room.members.admitted)


def configure(room: Room, phone: int, command: Configure) -> list[Event]:
    require_host(room, phone)
    _require_lobby(room)
    rules = game_called(command.game)
    if len(room.members.places) > rules.seats[-1]:
        raise BadSetup(f"{rules.title} takes at most {rules.seats[-1]} players. Remove some first.")
    return [events.configured(command.game, to_data(command.settings))]


def require_host(room: Room, phone: int) -> None:
    if phone != room.members.host:
        raise Refused("Only the host can do that.", "not_host")


def seat_in(room: Room, command: Command) -> int:
    if command.seat is None or not 0 <= command.seat < len(room.members.places):
        raise InvalidCommand("There is no such player in this room.")
    return command.seat


def require_own_seat(room: Room, phone: int, seat: int) -> None:
    if (place := room.members.places[seat]).phone != phone:
        raise Refused(f"{place.seat.name} is not playing on this phone.", "not_your_seat")


def change_host(members: Members, phone: int) -> Iterator[Event]:
    """A host who narrated hands that on too."""
    yield events.HostChanged(phone)
    if members.narrator == members.host:
        yield events.NarratorChanged(phone)


def may_add_seat(room: Room, phone: int) -> bool:
    """Whether this phone could seat one more player, given a name that will do."""
    try:
        _require_open_to(room.members, phone)
        _require_lobby(room)
        _require_free_seat(room)
    except Refused:
        return False
    return True


def _add_seat(room: Room, phone: int, command: Command) -> Iterator[Event]:
    _require_open_to(room.members, phone)
    if not isinstance(command.value, str):
        raise InvalidCommand("Every player needs a name.")
    _require_lobby(room)
    yield _new_seat(room, command.value, phone)


def _add_computer(room: Room, phone: int, command: Command) -> Iterator[Event]:
    level = 2 if command.value is None else command.value
    if level not in get_args(Level):
        raise InvalidCommand("A computer player's level is from 0 to 3.")
    taken = [seat.name for seat in room.members.seats]
    names = chain(COMPUTER_NAMES, (f"Computer {number}" for number in count(1)))
    free = (name for name in names if not any(same_name(name, each) for each in taken))
    _require_lobby(room)
    yield _new_seat(room, next(free), None, cast(Level, level))


def _move_seat(room: Room, phone: int, command: Command) -> Iterator[Event]:
    _require_lobby(room)
    if not isinstance(command.value, int) or not 0 <= command.value < len(room.members.places):
        raise InvalidCommand("There is no such place to move to.")
    yield events.SeatMoved(seat_in(room, command), command.value)


def _remove_seat(room: Room, phone: int, command: Command) -> Iterator[Event]:
    seat = seat_in(room, command)
    if phone != room.members.host:
        require_own_seat(room, phone, seat)
    yield from _vacate(room, seat)
    yield from _drop_if_seatless(room.members, seat)


def _take_room_back(room: Room, phone: int, command: Command) -> Iterator[Event]:
    if phone != room.members.former_host:
        raise NotNow("Only the phone that was the host can take the room back.")
    yield from change_host(room.members, phone)


def _leave(room: Room, phone: int, command: Command) -> Iterator[Event]:
    members = room.members
    for seat in reversed(members.seats_of(phone)):
        yield from _vacate(room, seat)
    if phone != members.host:
        yield from _drop(members, phone)
        return
    if others := [other for other in members.phones if other != phone]:
        yield from change_host(members, others[0])
    yield events.PhoneLeft(phone)


def _start(room: Room, phone: int, command: Command) -> Iterator[Event]:
    _require_lobby(room)
    Setup(room.game, room.members.seats, room.settings)  # Raises BadSetup if they make no game.
    yield events.Started()


def _rematch(room: Room, phone: int, command: Command) -> Iterator[Event]:
    if not (room.position and room.position.state.over):
        raise NotNow("A rematch comes after a game has ended.")
    yield events.Started()


def _reopen(room: Room, phone: int, command: Command) -> Iterator[Event]:
    if not room.position:
        raise Refused("The lobby is already open.", "not_started")
    yield events.LobbyReopened()


_Handler = Callable[[Room, int, Command], Iterable[Event]]
FOR_ANYONE: dict[str, _Handler] = {
    "add_seat": _add_seat,
    "remove_seat": _remove_seat,
    "leave": _leave,
    "host_again": _take_room_back,
}
FOR_THE_HOST: dict[str, _Handler] = {
    "add_computer": _add_computer,
    "move_seat": _move_seat,
    "give_seat": lambda room, _, command: _give(
        room, seat_in(room, command), _phone(room, command)
    ),
    "offer_seat": lambda room, _, command: [events.SeatOffered(seat_in(room, command), True)],
    "keep_seat": lambda room, _, command: [events.SeatOffered(seat_in(room, command), False)],
    "lock": lambda *_: [events.LockChanged(True)],
    "unlock": lambda *_: [events.LockChanged(False)],
    "make_host": lambda room, _, command: change_host(room.members, _phone(room, command)),
    "make_narrator": lambda room, _, command: [events.NarratorChanged(_phone(room, command))],
    "start": _start,
    "rematch": _rematch,
    "reopen": _reopen,
}


def _new_seat(room: Room, name: str, phone: int | None, level: Level = 2) -> Event:
    _require_free_seat(room)
    taken = (seat.name for seat in room.members.seats)
    return events.SeatAdded(clean_name(name, taken), phone, level)


def _vacate(room: Room, seat: int) -> Iterator[Event]:
    """A game keeps its seats to the end, so there the computer takes over."""
    if room.position:
        yield events.SeatGiven(seat, None)
        yield from _hand_over(room, seat, computer=True)
    else:
        yield events.SeatRemoved(seat)


def _give(room: Room, seat: int, phone: int) -> Iterator[Event]:
    yield events.SeatGiven(seat, phone)
    yield from _hand_over(room, seat, computer=False)
    if phone != room.members.places[seat].phone:
        yield from _drop_if_seatless(room.members, seat)


def _hand_over(room: Room, seat: int, *, computer: bool) -> Iterator[Event]:
    if room.position and room.position.state.seats[seat].computer != computer:
        yield HandedOver(seat, computer)


def _drop_if_seatless(members: Members, lost_seat: int) -> Iterator[Event]:
    """Only the host stays without a seat, as an instructor may."""
    phone = members.places[lost_seat].phone
    if phone is not None and phone != members.host and members.seats_of(phone) == (lost_seat,):
        yield from _drop(members, phone)


def _drop(members: Members, guest: int) -> Iterator[Event]:
    if members.narrator == guest:
        yield events.NarratorChanged(members.host)
    yield events.PhoneLeft(guest)


def _phone(room: Room, command: Command) -> int:
    if not isinstance(command.value, int) or command.value not in room.members.phones:
        raise InvalidCommand("There is no such phone in this room.")
    return command.value


def _require_lobby(room: Room) -> None:
    if room.position:
        raise _started("That can be done only in the lobby, before a game.")


def _require_free_seat(room: Room) -> None:
    rules = GAMES[room.game]
    if len(room.members.places) >= (most := rules.seats[-1]):
        raise Refused(f"The room is full: {rules.title} takes {most} players.", "room_full")


def _require_open_to(members: Members, phone: int) -> None:
    if members.locked and phone != members.host:
        raise Refused("The host has locked this room.", "room_locked")
