"""Six Cards: everybody gets the same cards, and chooses in secret."""

from wellplayed_engine.game import Game
from wellplayed_engine.six import days
from wellplayed_engine.six.settings import Settings as Settings
from wellplayed_engine.six.state import GameState as GameState

GAME = Game(
    __name__,
    title="Six Cards",
    seats=range(1, 41),
    edition=lambda chosen: chosen.day and days.edition_on(chosen.day),
    host_pauses=True,
)
