"""The records, worked out from the saved games. Both keys are only caches, checked at each read.

results/ID      what one finished game adds, so that its log is replayed only once
recordbook      what the games up to some moment add up to
"""

import zlib
from contextlib import suppress
from dataclasses import dataclass, field

from wellplayed_engine.recordbook import Recordbook, Result, results
from wellplayed_engine.serialization import Malformed, read_or_none, to_json
from wellplayed_pwa.core import RequestContext
from wellplayed_pwa.storage.games import RECORDBOOK, SavedGames, Summary
from wellplayed_pwa.storage.preferences import Preferences
from wellplayed_pwa.storage.store import Store

_FORMAT = 4
"""Raise this when what is counted changes, and every device counts again."""
_GAMES_AT_ONCE = 20
_REPLAYS_UNASKED = 200

Finished = list[tuple[str, Summary]]


@dataclass
class _Counted:
    games: int = 0
    seal: int = 0
    book: Recordbook = field(default_factory=Recordbook)


@dataclass
class Records:
    context: RequestContext
    store: Store
    saved: SavedGames
    preferences: Preferences
    _counted: _Counted | None = None

    async def read(
        self, summaries: dict[str, Summary | None] | None = None, *, wait: bool = False
    ) -> Recordbook:
        """Empty if counting would take long, as after a large restore, unless told to `wait`."""
        listed = (summaries or await self.saved.summaries()).items()
        finished = [(key, game) for key, game in listed if game and game.over][::-1]
        counted = self._counted or read_or_none(_Counted, await self.store.get(RECORDBOOK))
        self._counted = None
        if counted is None or counted.seal != self._seal(finished[: counted.games]):
            counted = _Counted()
        if new := finished[counted.games :]:
            cached = await self.store.scan("results/") if len(new) > 1 else {}
            stamps = {text.partition(" ")[0] for text in cached.values()}
            if not wait and sum(_stamp(*game) not in stamps for game in new) > _REPLAYS_UNASKED:
                return Recordbook()
            await self._add(counted.book, new, cached)
            counted.games, counted.seal = len(finished), self._seal(finished)
            await self.store.write({RECORDBOOK: to_json(counted)})
        self._counted = counted
        return counted.book

    async def results(self, prefix: str) -> dict[str, tuple[Result, ...]]:
        """Of each finished game whose id begins so."""
        await self.read(summaries := await self.saved.summaries(), wait=True)
        cached = await self.store.scan(f"results/{prefix}")
        found = {
            game_id: _cached_results(cached.get(f"results/{game_id}", ""), _stamp(game_id, game))
            for game_id, game in summaries.items()
            if game
        }
        return {game_id: seats for game_id, seats in found.items() if seats}

    async def _add(self, book: Recordbook, games: Finished, cached: dict[str, str]) -> None:
        """Results are stored batch by batch, so a long count that is cut short carries on."""
        for first in range(0, len(games), _GAMES_AT_ONCE):
            if len(games) > 1:
                self.context.progress("Counting your games", first / len(games))
            fresh = {}
            for game_id, summary in games[first : first + _GAMES_AT_ONCE]:
                key = f"results/{game_id}"
                seats = _cached_results(cached.get(key, ""), _stamp(game_id, summary))
                if not seats and (seats := await self._replayed(game_id)):
                    fresh[key] = to_cache(game_id, summary, seats)
                book.add(summary.game, game_id, summary.played, self.preferences.with_owner(seats))
            if fresh:
                await self.store.write(fresh)

    async def _replayed(self, game_id: str) -> tuple[Result, ...]:
        with suppress(Malformed):
            game = await self.saved.open(game_id)
            if game.position.state.over:
                return results(game.position.state, game.header.own)
        return ()

    def _seal(self, games: Finished) -> int:
        stamps = (_stamp(*game) for game in games)
        return zlib.crc32(" ".join([self.preferences.owner_name, *stamps]).encode())


def to_cache(game_id: str, summary: Summary, seats: tuple[Result, ...]) -> str:
    return f"{_stamp(game_id, summary)} {to_json(seats)}"


def _cached_results(text: str, stamp: str) -> tuple[Result, ...]:
    found, _, seats = text.partition(" ")
    return (read_or_none(tuple[Result, ...], seats) or ()) if found == stamp else ()


def _stamp(game_id: str, summary: Summary) -> str:
    return f"{_FORMAT}/{game_id}/{summary.version}/{summary.played}"
