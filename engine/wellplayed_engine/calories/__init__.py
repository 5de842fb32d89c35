"""Caloric Consequences: get through one day on the fewest calories."""

from wellplayed_engine.calories.settings import Settings as Settings
from wellplayed_engine.calories.state import GameState as GameState
from wellplayed_engine.game import Game

GAME = Game(__name__, title="Caloric Consequences", seats=range(2, 5))
