"""What a room's log adds up to."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from wellplayed_engine import log, referee
from wellplayed_engine.errors import BadSetup
from wellplayed_engine.game import replaced
from wellplayed_engine.games import Setup, game_of
from wellplayed_engine.log import Entry, Position
from wellplayed_engine.room import events
from wellplayed_engine.seats import Seat
from wellplayed_engine.serialization import Malformed, from_data

_DEPARTED_KEPT = 100


@dataclass(frozen=True)
class RoomSeat:
    """A seat, and the phone that acts for it. The computer plays a seat that has none."""

    seat: Seat
    phone: int | None
    offered: bool = False
    vacated: bool = False
    """Its player left during a game, or was removed, and may come back to it."""


@dataclass(frozen=True)
class Members:
    """Who is in a room. Phones are in the order in which they joined."""

    places: tuple[RoomSeat, ...] = ()
    phones: tuple[int, ...] = ()
    admitted: int = 0
    host: int = 0
    narrator: int = 0
    locked: bool = False
    former_host: int | None = None
    """The phone that may take the room back: the first to lose it, of those still here."""
    departed: tuple[str, ...] = ()
    """The names of the seats last taken out of the lobby."""

    @property
    def seats(self) -> tuple[Seat, ...]:
        return tuple(place.seat for place in self.places)

    def seats_of(self, phone: int | None) -> tuple[int, ...]:
        """None is a watcher, who holds no seat."""
        held = (number for number, place in enumerate(self.places) if place.phone == phone)
        return () if phone is None else tuple(held)


@dataclass(frozen=True)
class Room:
    """`Room()` is a room before its first entry."""

    version: int = 0
    at: int = 0
    members: Members = Members()
    game: str = ""
    settings: Any = None
    started: int = 0
    """The version at which the latest game started."""
    setup: Setup | None = None
    position: Position | None = None
    """None in the lobby, as is `setup`. Its own version counts only that game's entries."""
    moved_on: int = 0
    """The latest version that could give a command already on its way another meaning."""

    def game_time(self, elapsed: int) -> int:
        """The game's clock, `elapsed` milliseconds after the room's latest entry."""
        return referee.game_time(self.position, self.at + max(elapsed, 0)) if self.position else 0

    @classmethod
    def from_data(cls, data: Any) -> "Room":
        """Read a snapshot, as `to_data(room)` wrote it."""
        return from_data(
            cls,
            data,
            settings=partial(from_data, game_of(data).Settings),
            setup=lambda setup, where: None if setup is None else Setup.from_data(setup),
            position=lambda data, where: None if data is None else Position.from_data(data),
        )


def apply(room: Room, entry: Entry) -> Room:
    """The room after one more entry of its log."""
    if entry.version != room.version + 1:
        raise Malformed(f"event {room.version + 1} is missing")
    changes: dict[str, Any]
    match event := entry.event:
        case events.Configured(game, settings):
            changes = {"game": game, "settings": settings}
        case events.Started():
            setup = Setup(room.game, room.members.seats, room.settings)
            changes = {"started": entry.version, "setup": setup, "position": Position.before(setup)}
        case events.LobbyReopened():
            changes = {"setup": None, "position": None}
        case events.RoomEvent():
            changes = {"members": _regroup(room.members, event)}
        case _:
            assert room.position is not None
            renumbered = Entry(room.position.version + 1, entry.at, event)
            changes = {"position": log.apply(room.position, renumbered)}
    if event.overtakes:
        changes["moved_on"] = entry.version
    return replace(room, version=entry.version, at=entry.at, **changes)


def read(room: Room, data: Iterable[Any]) -> tuple[Room, list[Entry]]:
    """Apply entries that came as JSON, and return the new ones. Any already applied are skipped."""
    entries = []
    for item in data:
        version = item.get("version") if isinstance(item, dict) else None
        if isinstance(version, int) and version <= room.version:
            continue
        try:
            entry = events.entry_from_data(room.game, item)
            room = apply(room, entry)
        except (LookupError, AssertionError, BadSetup) as error:
            raise Malformed(f"event {version} does not fit the room before it") from error
        entries.append(entry)
    return room, entries


def current_game(room: Room, entries: Iterable[Entry]) -> list[Entry]:
    """From a room's log, or its latest part, the game's entries as its position counts them."""
    if not room.position:
        return []
    own = [
        entry
        for entry in entries
        if room.started < entry.version <= room.version
        and not isinstance(entry.event, events.RoomEvent)
    ]
    first = room.position.version - len(own) + 1
    return [replace(entry, version=version) for version, entry in enumerate(own, first)]


def _regroup(members: Members, event: events.RoomEvent) -> Members:
    places = members.places
    match event:
        case events.PhoneJoined(phone):
            return replace(members, phones=(*members.phones, phone), admitted=phone + 1)
        case events.PhoneLeft(phone):
            phones = tuple(each for each in members.phones if each != phone)
            former = members.former_host
            return replace(members, phones=phones, former_host=former if former in phones else None)
        case events.LockChanged(locked):
            return replace(members, locked=locked)
        case events.HostChanged(phone):
            former = members.former_host if members.former_host in members.phones else members.host
            return replace(members, host=phone, former_host=None if former == phone else former)
        case events.NarratorChanged(phone):
            return replace(members, narrator=phone)
        case events.SeatAdded(name, holder, level):
            places = (*places, RoomSeat(Seat(name, holder is None, level), holder))
        case events.SeatRemoved(seat):
            departed = (*members.departed, places[seat].seat.name)[-_DEPARTED_KEPT:]
            return replace(members, places=(*places[:seat], *places[seat + 1 :]), departed=departed)
        case events.SeatMoved(seat, to):
            others = (*places[:seat], *places[seat + 1 :])
            places = (*others[:to], places[seat], *others[to:])
        case events.SeatOffered(seat, offered):
            places = replaced(places, seat, replace(places[seat], offered=offered))
        case events.SeatGiven(seat, holder):
            given = replace(places[seat].seat, computer=holder is None)
            places = replaced(places, seat, RoomSeat(given, holder, vacated=holder is None))
    return replace(members, places=places)
