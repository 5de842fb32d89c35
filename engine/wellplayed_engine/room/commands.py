"""What a phone can post to a room."""

from dataclasses import dataclass, field
from typing import Any

from wellplayed_engine.game import Command
from wellplayed_engine.room.events import configured
from wellplayed_engine.serialization import Malformed, from_data


@dataclass(frozen=True)
class Configure:
    """Choose the game and its `Settings`: the one command that a seat and a value cannot hold."""

    game: str
    settings: Any = None
    type: str = field(default="configure", init=False)


def command_from_data(data: Any) -> Command | Configure:
    """Read what `to_data(command)` wrote."""
    if not isinstance(data, dict) or data.get("type") != "configure":
        return from_data(Command, data)
    if data.keys() - {"type", "game", "settings"}:
        raise Malformed("configure takes only a game and its settings")
    chosen = configured(data.get("game"), data.get("settings"))
    return Configure(chosen.game, chosen.settings)
