"""A shared room: who is at the table and on which phone, and the game that they are playing.

A room is one append-only log, holding its own events and its games' with one rising version. The
server runs `decide`; the server and every phone fold the log into a `Room` with `apply`.
"""

from wellplayed_engine.room.events import PROTOCOL
from wellplayed_engine.room.management import Configure, admit, command_from_data, may_add_seat
from wellplayed_engine.room.referee import decide, legal, open_room, refusal
from wellplayed_engine.room.state import Room, apply, current_game, read

__all__ = ["Room", "current_game", "read"]
