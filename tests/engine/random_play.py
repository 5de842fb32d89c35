"""Seeded players who try anything, at tables of every kind.

This module also runs in Pyodide, so it needs nothing but the engine. Its choices come from
`random()`, the one method whose sequence Python promises to keep.
"""

import contextlib
import json
import random

from wellplayed_engine import Command, Match, Refused, Seat, Setup, calories, years
from wellplayed_engine.calories.contests import METHODS, PICKS
from wellplayed_engine.years.cards import TARGETS

MOST_STEPS = 20_000
RUNNING_THE_TABLE = ("undo", "pause", "resume", "hand_over", "take_back", "join", "limit", "stop")
MOVES = (
    *("roll", "choose", "cancel", "confirm", "begin", "done", "next", "settle", "pick"),
    *("winner", "out", "again", "go", "target", "call"),
)
VALUES = (*range(7), *METHODS, *PICKS, *TARGETS, "standard", "seated", "gentle")
JUNK = (-1, 99, 10**30, True, 1.0, float("nan"), "", "1", "\ud800", "x" * 999, [], {}, (0,), b"")


class Whim(random.Random):
    def one_of(self, items):
        return items[int(self.random() * len(items))]

    def one_in(self, count):
        return self.random() * count < 1


def random_setup(game, whim):
    count = whim.one_of((2, 2, 2, 2, 2, 3, 3, 4))
    if game == "years" and whim.one_in(40):
        count = whim.one_of((5, 12))
    seats = (Seat(f"Seat {seat}", whim.one_in(4), whim.one_of(range(4))) for seat in range(count))
    settings = _calories_settings(whim) if game == "calories" else _years_settings(count, whim)
    return Setup(game, tuple(seats), settings)


def _calories_settings(whim):
    mode = whim.one_of(("board", "cards"))
    return calories.Settings(
        mode=mode,
        laps=whim.one_of((2, 2, 3, 7)) if mode == "board" and whim.one_in(12) else 1,
        die=whim.one_of(("app", "real")),
        scoring=whim.one_of(("total", "choice")),
        numbers_hidden=whim.one_in(4),
        diet=whim.one_of(((), ("vegetarian",), ("no pork", "no alcohol"))),
        recent=whim.one_of(((), ("Lunch/b", "Snack/a", "Lunch/gone"))),
    )


def _years_settings(count, whim):
    def nearly_won():
        # Short games, so that thousands can be played: about three cards to go, none a long shot.
        return tuple(
            target
            for target in TARGETS.values()
            if (target.colour == "red") == (target.number < 10 and whim.one_in(6))
        )

    dice = whim.one_of(("tap", "tap", "auto", "real"))
    calling = "by hand" if dice == "real" else whim.one_of(("by hand", "auto", "spot it"))
    return years.Settings(
        dice=dice,
        beat=whim.one_of((250, 1500, 10_000)),
        auto_call=calling == "auto",
        auto_target=whim.one_in(3),
        spot_it=calling == "spot it",
        sprint=whim.one_in(3),
        minutes=whim.one_of((0, 0, 0, 1)),
        workout=whim.one_of((0, 0, 10)),
        boards=() if whim.one_in(25) else tuple(nearly_won() for _ in range(count)),
        linked=whim.one_in(2),
    )


def any_command(match, whim):
    """Nearly always one that is not allowed, and often one that makes no sense."""
    seat = whim.one_of((None, *range(len(match.setup.seats))))
    fields = [whim.one_of(MOVES), seat, whim.one_of(VALUES) if whim.one_in(2) else None]
    if whim.one_in(3):
        fields[whim.one_of(range(3))] = whim.one_of(JUNK)
    return Command(*fields)


def _interruption(match, whim):
    kind, seat = whim.one_of(RUNNING_THE_TABLE), whim.one_of(range(len(match.setup.seats)))
    return Command(kind, seat, {"join": f"Runner {seat}", "limit": 1}.get(kind))


def _a_move(match, whim):
    """A legal move, from a player who mostly wants to get on. None if nobody has one."""
    state = match.position.state
    seats = sorted((None, *state.people), key=lambda _: whim.random())
    for seat in seats:
        moves = match.legal(seat)
        if isinstance(state, years.GameState) and seat is not None and not whim.one_in(10):
            player = state.players[seat]
            wanted = "call" if player.hit or state.settings.dice == "real" else "roll"
            wanted = wanted if player.target else "target"
            moves = [move for move in moves if move.type == wanted]
        if moves:
            return whim.one_of(moves)
    return None


def steps(match, whim):
    """Play to the end, yielding before each step so that the position can be examined."""
    for _ in range(MOST_STEPS):
        if match.position.state.over:
            return
        yield
        match.now += whim.one_of((0, 0, 40, 300, 2100))
        if whim.one_in(6):
            with contextlib.suppress(Refused):
                match.play((_interruption if whim.one_in(8) else any_command)(match, whim))
        elif move := not whim.one_in(4) and _a_move(match, whim):
            match.play(move)
        else:
            match.wait()
    raise AssertionError(f"The game has not ended after {MOST_STEPS} steps.")


def random_match(game, seed, pack=None):
    whim = Whim(seed)
    return Match(random_setup(game, whim), seed, pack), whim


def played(game, seed, pack=None):
    match, whim = random_match(game, seed, pack)
    for _ in steps(match, whim):
        pass
    return match


def log_as_json(game, seed):
    return json.dumps([entry.to_data() for entry in played(game, seed).log])
