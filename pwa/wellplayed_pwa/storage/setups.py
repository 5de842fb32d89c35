"""Set-ups: the last one of each game, and those saved under a name."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from wellplayed_engine import Refused, Seat
from wellplayed_engine.games import game_called
from wellplayed_engine.serialization import Malformed, from_data, parse_json, to_json
from wellplayed_pwa.storage.store import Changes, Store

FORMAT = 1
LAST = ""


@dataclass(frozen=True)
class Draft:
    """A set-up as it is being edited, which may not make a game yet."""

    game: str
    seats: tuple[Seat, ...]
    settings: Any
    packs: tuple[str, ...] = ()
    """The names of the player's own packs to play with."""
    own_boards: bool = False
    """Deal people their real-life plans, which are looked up only when the game starts."""
    format: int = FORMAT
    added: bool = False
    """The own packs' cards join the built-in ones, where they would otherwise replace them."""
    tags: tuple[str, ...] = ()
    """Those of the own packs' tags that filter them."""

    @property
    def built_in(self) -> tuple[str, ...]:
        return game_called(self.game).packs(self.settings)

    @classmethod
    def from_data(cls, data: Any) -> "Draft":
        if not isinstance(data, dict) or data.get("format") != FORMAT:
            raise Malformed("a set-up should be an object in a known format")
        return cls(
            data.get("game", ""),
            from_data(tuple[Seat, ...], data.get("seats"), "seats"),
            from_data(game_called(data.get("game")).Settings, data.get("settings")),
            from_data(tuple[str, ...], data.get("packs"), "packs"),
            from_data(bool, data.get("own_boards", False), "own_boards"),
            added=from_data(bool, data.get("added", False), "added"),
            tags=from_data(tuple[str, ...], data.get("tags", []), "tags"),
        )


async def read_all(store: Store, game: str) -> dict[str, Draft]:
    """By name, with the last one used under LAST."""
    drafts = {}
    for key, text in (await store.scan(_key(game, LAST))).items():
        with suppress(Malformed, Refused):
            drafts[key.removeprefix(_key(game, LAST))] = Draft.from_data(parse_json(text))
    return drafts


async def write(store: Store, draft: Draft, name: str = LAST) -> None:
    await store.update(lambda transaction: transaction.write(changes_for(draft, name)))


def changes_for(draft: Draft, name: str) -> Changes:
    return {_key(draft.game, name): to_json(draft)}


def removal(game: str, name: str) -> Changes:
    return {_key(game, name): None}


def _key(game: str, name: str) -> str:
    return f"setup/{game}/{name}"
