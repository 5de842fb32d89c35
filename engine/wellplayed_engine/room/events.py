"""What can happen to a room. Phones are numbered from 0 as they join, and no number is reused."""

from dataclasses import replace
from typing import Any

from wellplayed_engine.game import Event
from wellplayed_engine.games import game_called
from wellplayed_engine.log import Entry, entry_parts
from wellplayed_engine.seats import Level
from wellplayed_engine.serialization import Malformed, from_data

PROTOCOL = 1
"""Raise this whenever an older build would misread a room's log, a game's events included."""


class RoomEvent(Event):
    overtakes = False


class RoomOpened(RoomEvent):
    protocol: int


class Configured(RoomEvent):
    game: str
    settings: Any


class PhoneJoined(RoomEvent):
    phone: int


class PhoneLeft(RoomEvent):
    phone: int


class SeatAdded(RoomEvent):
    name: str
    phone: int | None
    """None for a computer player."""
    level: Level = 2


class SeatRemoved(RoomEvent):
    seat: int
    overtakes = True


class SeatMoved(RoomEvent):
    seat: int
    to: int
    overtakes = True


class SeatOffered(RoomEvent):
    """The seat is kept for a phone that has yet to join, or no longer is."""

    seat: int
    offered: bool


class SeatGiven(RoomEvent):
    seat: int
    phone: int | None


class LockChanged(RoomEvent):
    locked: bool


class HostChanged(RoomEvent):
    phone: int


class NarratorChanged(RoomEvent):
    phone: int


class Started(RoomEvent):
    """A game begins with the room's seats and settings, and its clock at 0."""

    overtakes = True


class LobbyReopened(RoomEvent):
    pass


_BY_TYPE: dict[str, type[RoomEvent]] = {kind.type: kind for kind in RoomEvent.__subclasses__()}


def entry_from_data(game: str, data: Any) -> Entry:
    """One of the room's own entries, or one of the game that it is set to play."""
    name = data.get("type") if isinstance(data, dict) else None
    if not isinstance(name, str) or name not in _BY_TYPE:
        return Entry.from_data(game, data)
    version, at, name, fields = entry_parts(data)
    if name == RoomOpened.type and from_data(int, fields.get("protocol"), "protocol") > PROTOCOL:
        raise Malformed("this room needs a newer version of Well Played")
    if name == Configured.type:
        return Entry(version, at, configured(fields.get("game"), fields.get("settings")))
    return Entry(version, at, from_data(_BY_TYPE[name], fields, f"event {version}"))


def configured(game: Any, settings: Any) -> Configured:
    """A game and its settings, read from JSON and made fit for play over a network."""
    chosen = from_data(game_called(game).Settings, {} if settings is None else settings, "settings")
    return Configured(game, replace(chosen, linked=True) if hasattr(chosen, "linked") else chosen)
