"""Shared rooms: the server runs the engine, stores what it decides, and only then announces it."""

from wellplayed_server.rooms.api import rooms_blueprint
from wellplayed_server.rooms.service import RoomService

__all__ = ["RoomService", "rooms_blueprint"]
