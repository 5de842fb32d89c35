"""Computer players play many games, to show how a pack or a rule behaves."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from wellplayed_engine.errors import BadSetup
from wellplayed_engine.games import GAMES, Setup
from wellplayed_engine.match import Match, pack_for
from wellplayed_engine.packs.model import Pack
from wellplayed_engine.seats import Level, Seat


class Report(NamedTuple):
    wins: tuple[int, ...]
    """By seat. A shared win counts for each winner."""
    means: dict[str, float]


def simulate(game: str, levels: Sequence[Level], games: int, seed: int, *packs: Pack) -> Report:
    seats = (Seat(f"Seat {number}", True, level) for number, level in enumerate(levels, 1))
    setup = Setup(game, tuple(seats))
    rules, built_in = GAMES[game], pack_for(setup)
    for own in packs:
        if not ((own.cards and built_in.cards) or (own.habits and built_in.habits)):
            raise BadSetup(f"The pack {own.name} has nothing for {rules.title}.")
    pack = pack_for(setup, *packs)
    wins, measures = [0] * len(levels), []
    for number in range(games):
        match = Match(setup, f"{seed}/{number}", pack)
        while not match.position.state.over:
            match.wait()
        for seat in match.position.state.winners:
            wins[seat] += 1
        measures.append(match.position.state.measures())
    means = {name: round(fmean(each[name] for each in measures), 1) for name in measures[0]}
    return Report(tuple(wins), means)
