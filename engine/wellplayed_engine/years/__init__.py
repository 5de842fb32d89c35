"""Healthy Years: collect every black number and get rid of every red one."""

from wellplayed_engine.game import Game
from wellplayed_engine.years.settings import Settings as Settings
from wellplayed_engine.years.state import GameState as GameState

GAME = Game(
    __name__,
    title="Healthy Years",
    seats=range(2, 13),
    packs=lambda chosen: ("habits", "everyday") if chosen.workout else ("habits",),
)
