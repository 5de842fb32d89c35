"""The records, worked out from the saved games. Both keys are only caches, checked at each read.

results/ID      what one finished game adds, so that its log is replayed only once
recordbook      what the games up to some moment add up to
"""

import zlib
from contextlib import suppress
from dataclasses import dataclass, field

from wellplayed_engine.recordbook import Recordbook, Result, results
from wellplayed_engine.serialization import Malformed, from_json, to_json
from wellplayed_pwa.storage.games import RECORDBOOK, SavedGames, Summary, Unreadable
from wellplayed_pwa.storage.store import Store

_FORMAT = 2
"""Raise this when what is counted changes, and every device counts again."""
_EVENTS_AT_ONCE = 1500

Finished = list[tuple[str, Summary]]


@dataclass
class _Counted:
    games: int = 0
    seal: int = 0
    book: Recordbook = field(default_factory=Recordbook)


class Records:
    def __init__(self, store: Store, saved: SavedGames) -> None:
        self._store, self._saved = store, saved
        self._counted: _Counted | None = None
        self._unreadable: set[str] = set()
        self.uncounted = 0
        """How many games the last read left for the next."""

    async def read(self) -> Recordbook | None:
        """None until every game is counted: after a large restore, that takes several reads."""
        summaries = (await self._saved.summaries()).items()
        finished = [(key, game) for key, game in summaries if game and game.winners][::-1]
        counted = self._counted or await self._stored()
        if counted.seal != _seal(finished[: counted.games]):
            counted = _Counted()
        self._counted, self.uncounted = counted, 0
        if new := finished[counted.games :]:
            texts = await self._results_of(new)
            if self.uncounted:
                return None
            await self._add(counted.book, new, texts)
            counted.games, counted.seal = len(finished), _seal(finished)
            await self._store.write({RECORDBOOK: to_json(counted)})
        return counted.book

    async def _stored(self) -> _Counted:
        with suppress(Malformed):
            return from_json(_Counted, await self._store.get(RECORDBOOK) or "{}")
        return _Counted()

    async def _results_of(self, games: Finished) -> dict[str, str]:
        """As JSON by game, replaying only as many logs as a screen can wait for."""
        kept = await self._store.scan("results/") if len(games) > 1 else {}
        texts, fresh, replayed = {}, {}, 0
        for game_id, summary in games:
            key, stamp = f"results/{game_id}", f"{_stamp(game_id, summary)} "
            if kept.get(key, "").startswith(stamp):
                texts[game_id] = kept[key].removeprefix(stamp)
            elif stamp in self._unreadable:
                continue
            elif replayed >= _EVENTS_AT_ONCE:
                self.uncounted += 1
            elif seats := await self._replayed(game_id):
                replayed += summary.version
                texts[game_id] = to_json(seats)
                fresh[key] = stamp + texts[game_id]
            else:
                self._unreadable.add(stamp)
        if fresh:
            await self._store.write(fresh)
        return texts

    async def _add(self, book: Recordbook, games: Finished, texts: dict[str, str]) -> None:
        for game_id, summary in games:
            if game_id in texts:
                try:
                    seats = from_json(tuple[Result, ...], texts[game_id], "results")
                except Malformed:
                    seats = await self._replayed(game_id)
                book.add(summary.game, game_id, summary.played, seats)

    async def _replayed(self, game_id: str) -> tuple[Result, ...]:
        with suppress(Unreadable):
            game = await self._saved.open(game_id)
            return results(game.position.state, game.header.own)
        return ()


def _stamp(game_id: str, summary: Summary) -> str:
    return f"{_FORMAT}/{game_id}/{summary.version}/{summary.played}"


def _seal(games: Finished) -> int:
    return zlib.crc32(" ".join(_stamp(*game) for game in games).encode())
