"""Workout: the clock runs a class, whose work can earn the dice of a game of Healthy Years."""

from wellplayed_engine.game import Game
from wellplayed_engine.workout.settings import Settings as Settings
from wellplayed_engine.workout.state import GameState as GameState

GAME = Game(
    __name__,
    title="Workout",
    seats=range(1, 13),
    packs=lambda chosen: ("habits",),
    host_pauses=True,
)
