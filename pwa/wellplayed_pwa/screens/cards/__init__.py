"""What the games that are played with a pack's cards share."""

from dataclasses import replace
from typing import Any

from wellplayed_engine.seats import Level
from wellplayed_pwa.core import Routes
from wellplayed_pwa.screens.cards.view import CardsView
from wellplayed_pwa.screens.common.choices import Choice
from wellplayed_pwa.screens.games import Game
from wellplayed_pwa.screens.table.access import InView
from wellplayed_pwa.speech.commentary import Commentary
from wellplayed_pwa.storage.preferences import Preferences

routes = Routes()

NUMBERS = Choice(
    "numbers_hidden",
    "Numbers",
    {False: "Shown", True: "Hidden"},
    "If they are hidden, you see only “more” or “fewer”.",
)
DIET = Choice(
    "diet",
    "Diet",
    {"vegetarian": "Vegetarian", "no pork": "No pork", "no alcohol": "No alcohol"},
    several=True,
)
LEVELS: dict[Level, str] = {1: "Easy", 2: "Medium", 3: "Hard"}
_RECENT_CARDS = 120


async def note_seen(preferences: Preferences, card: str) -> None:
    if (recent := preferences.recent_cards)[-1:] != (card,):
        older = tuple(key for key in recent if key != card)
        await preferences.change(recent_cards=(*older, card)[-_RECENT_CARDS:])


class CardGame(Game):
    surface, adults_only = "cards", True

    async def note_shown(self, view: CardsView[Any]) -> None:
        if view.card:
            await note_seen(self.preferences, view.card.key)

    def with_history(self, settings: Any) -> Any:
        """Cards seen lately come last."""
        return replace(settings, recent=self.preferences.recent_cards)


@routes.tap("/play/<id>/why")
async def say_why(view: InView, commentary: Commentary) -> None:
    if isinstance(view, CardsView) and view.why:
        commentary.read_out(view.why)
