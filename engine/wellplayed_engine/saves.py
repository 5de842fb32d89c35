"""The save format: all that is needed to play a game on, but for the pack that it names."""

from dataclasses import dataclass
from typing import Any

from wellplayed_engine.games import Setup
from wellplayed_engine.log import Entry, Position, replay
from wellplayed_engine.packs.model import Pack
from wellplayed_engine.serialization import Malformed, from_data, to_data

FORMAT = 1
BEGUN_ELSEWHERE = "continued-"
"""Starts a seed that did not deal its game, as when a room's game is kept on a phone."""


def check_format(data: Any, newest: int, what: str) -> None:
    """Comes before any other check, since a newer format may have changed everything else."""
    if not isinstance(data, dict):
        raise Malformed(f"{what} should be an object")
    number = from_data(int, data.get("format"), "format")
    if number > newest:
        raise Malformed("it was saved by a newer version of Well Played")
    if number < 1:
        raise Malformed("format should be 1 or more")


@dataclass(frozen=True)
class Save:
    setup: Setup
    seed: str
    pack: str
    """The pack's digest."""
    events: tuple[Entry, ...] = ()
    own: tuple[int, ...] | None = None
    """The seats that were played on the device, if it finished the game in a room."""

    def position(self, pack: Pack | None = None) -> Position:
        return replay(Position.before(self.setup), self.events, pack)

    def to_data(self) -> dict[str, Any]:
        events = [entry.to_data() for entry in self.events]
        rest: dict[str, object] = {"seed": self.seed, "pack": self.pack, "events": events}
        rest |= {} if self.own is None else {"own": list(self.own)}
        return {"format": FORMAT, **to_data(self.setup), **rest}

    @classmethod
    def from_data(cls, data: Any) -> "Save":
        check_format(data, FORMAT, "a save")
        if not isinstance(data.get("events"), list):
            raise Malformed("a save should have a list of events")
        setup = Setup.from_data(data)
        seed, pack = (from_data(str, data.get(name), name) for name in ("seed", "pack"))
        events = tuple(Entry.from_data(setup.game, event) for event in data["events"])
        own = from_data(tuple[int, ...], data["own"], "own") if "own" in data else None
        return cls(setup, seed, pack, events, own)
