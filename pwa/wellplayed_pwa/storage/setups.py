"""Set-ups: the last one of each game, and those saved under a name."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from wellplayed_engine import Seat
from wellplayed_engine.games import game_called, game_of
from wellplayed_engine.serialization import Malformed, from_data, from_stored, parse_json, to_json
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
        settings = partial(from_data, game_of(data).Settings)
        if data.get("format") != FORMAT:
            raise Malformed("a set-up should be in a known format")
        return from_stored(cls, data, "set-up", settings=settings)


async def read_all(store: Store, game: str) -> dict[str, Draft]:
    """By name, with the last one used under LAST."""
    drafts = {}
    for key, text in (await store.scan(_key(game, LAST))).items():
        with suppress(Malformed):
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
