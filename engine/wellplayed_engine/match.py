"""One game at one table: the referee's functions, with the log kept for you."""

import functools

from wellplayed_engine import referee
from wellplayed_engine.chance import Chance
from wellplayed_engine.game import Command, Due
from wellplayed_engine.games import GAMES, Setup
from wellplayed_engine.log import Entry, Position, replay
from wellplayed_engine.packs.model import Pack
from wellplayed_engine.packs.shipped import EDITION, builtin


def pack_for(setup: Setup, *chosen: Pack, edition: int | None = None) -> Pack:
    """The chosen packs as one, with the built-in ones that the game needs filling any gaps."""
    game = GAMES[setup.game]
    edition = edition or game.edition(setup.settings) or EDITION
    needed = (builtin(name, edition) for name in game.packs(setup.settings))
    return functools.reduce(Pack.over, (*chosen, *needed))


def edition_of(setup: Setup, digest: str) -> int | None:
    """The newest edition whose packs for this game have a digest that begins so."""
    editions = range(EDITION, 0, -1)
    return next((n for n in editions if pack_for(setup, edition=n).digest.startswith(digest)), None)


class Match:
    """A game in progress. Time moves only when you say so, through `now` or `wait`."""

    def __init__(self, setup: Setup, seed: str | int | Chance, pack: Pack | None = None) -> None:
        self.setup = setup
        self.pack = pack or pack_for(setup)
        self.chance = seed if isinstance(seed, Chance) else Chance(seed)
        self.position = Position.before(setup)
        self.log: list[Entry] = []
        self.now = 0
        self._record(referee.start(setup, self.pack, self.chance))

    def legal(self, seat: int | None) -> list[Command]:
        return referee.legal(self.position, seat, self.now)

    def due(self) -> Due | None:
        return referee.due(self.position)

    def play(self, command: Command) -> list[Entry]:
        entries = referee.decide(self.position, command, self.pack, self.chance, self.now)
        self._record(entries)
        self.now = self.position.at if entries else self.now
        return entries

    def wait(self) -> list[Entry]:
        """Let time pass until the next thing falls due, and run it."""
        if coming := self.due():
            self.now = max(self.now, coming.at)
        return self.play(referee.TICK)

    def _record(self, entries: list[Entry]) -> None:
        self.position = replay(self.position, entries)
        self.log += entries
