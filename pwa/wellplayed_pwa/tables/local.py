"""A game decided on this device."""

import secrets
from dataclasses import replace

from wellplayed_engine import Chance, Command, Entry, Position, Save, Setup, referee
from wellplayed_engine.log import replay
from wellplayed_engine.packs import Pack
from wellplayed_pwa.core.clock import SteadyClock
from wellplayed_pwa.storage.games import OpenGame, SavedGames
from wellplayed_pwa.tables import Table


class LocalTable(Table):
    is_host = narrates = True

    def __init__(self, games: SavedGames, game: OpenGame, clock: SteadyClock) -> None:
        self.game, self.id, self.pack = game, game.id, game.pack
        self._games = games
        self._clock = clock
        self._news: list[Entry] = []
        # The clock goes on from the moment at which the latest entry was stored.
        since = clock.wall() - game.played / 1000 if game.played else 0
        self._time, self._set_at = game.position.at, clock() - max(0, since)

    @classmethod
    async def start(
        cls,
        games: SavedGames,
        clock: SteadyClock,
        setup: Setup,
        pack: Pack,
        seed: str = "",
        game_id: str = "",
    ) -> "LocalTable":
        seed = seed or secrets.token_hex(8)
        opening = referee.start(setup, pack, Chance(seed))
        game = await games.add(Save(setup, seed, pack.digest, tuple(opening)), pack, game_id)
        table = cls(games, game, clock)
        table._news += opening
        return table

    @property
    def position(self) -> Position:
        return self.game.position

    @property
    def seats(self) -> tuple[int, ...]:
        return tuple(range(len(self.position.state.seats)))

    @property
    def began_as_people(self) -> tuple[int, ...]:
        return Position.before(self.game.header.setup).state.people

    def now(self) -> int:
        return self._time_at(self._clock())

    def tick_at(self) -> int | None:
        coming = referee.due(self.position)
        return coming.at if coming else None

    def hold(self, held: bool) -> None:
        if held != self._held:
            self._set_time(self._clock())
            self._held = held

    async def send(self, command: Command) -> None:
        # Before a pause or its end is applied, so that the clock stops or starts from here.
        self._set_time(self._clock())
        chance, now = Chance(self.game.header.seed), self._time
        entries = referee.decide(self.position, command, self.pack, chance, now)
        if not entries:
            return
        if command.type == "take_back":
            replay(self.position, entries).state.check_one_device()
        await self._games.append(self.game, entries)
        self._news += entries

    async def rematch(self, setup: Setup) -> "LocalTable":
        """Latecomers stay, but a seat that changed hands goes back to whoever began in it."""
        pairs = zip(setup.seats, self.game.header.setup.seats, strict=True)
        seats = tuple(replace(seat, computer=first.computer) for seat, first in pairs)
        return await self.start(self._games, self._clock, replace(setup, seats=seats), self.pack)

    def take_news(self) -> list[Entry]:
        news, self._news = self._news, []
        return news

    def _time_at(self, instant: float) -> int:
        time = self._time + round((instant - self._set_at) * 1000)
        if (limit := self.position.state.clock_limit(away=self._held)) is not None:
            time = min(time, max(self._time, limit))
        return referee.game_time(self.position, time)

    def _set_time(self, instant: float) -> None:
        self._time, self._set_at = self._time_at(instant), instant
