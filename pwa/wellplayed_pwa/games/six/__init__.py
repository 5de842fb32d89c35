"""Six Cards in the app."""

from dataclasses import replace

from wellplayed_engine.cards import ROUNDS
from wellplayed_engine.six import Settings
from wellplayed_engine.six.settings import DEALS
from wellplayed_pwa.core import Phone, Routes
from wellplayed_pwa.games.six import practice, side_by_side, today
from wellplayed_pwa.games.six.view import SixView
from wellplayed_pwa.screens.cards import DIET, LEVELS, NUMBERS, CardGame
from wellplayed_pwa.screens.common.choices import Choice
from wellplayed_pwa.screens.setup.questions import Questions
from wellplayed_pwa.storage.games import SavedGames
from wellplayed_pwa.storage.preferences import Preferences
from wellplayed_pwa.storage.store import Store

_QUESTIONS = Questions(
    main=(
        Choice("asks", "Each card asks for", {"lightest": "The lightest", "closest": "A figure"}),
        Choice(
            "countdown",
            "Countdown",
            {0: "None", 15: "15 s", 30: "30 s", 60: "60 s"},
            "With a countdown, the game also moves on by itself.",
            applies=lambda settings: settings.linked,
        ),
    ),
    more=(NUMBERS, DIET),
    levels=LEVELS,
)
_LESSONS = {
    "card": "Every option is the same size. Get the most cards right to win.",
    "pass": "Choose, and pass the phone on. Nothing shows until all are in.",
}
_BESTS = {"lightest": "Best: {right} of {of}", "closest": "Best with a figure: {right} of {of}"}


class SixCards(CardGame):
    name = "six"
    view_class, questions, lessons = SixView, _QUESTIONS, _LESSONS
    routes = Routes((today.routes, side_by_side.routes, practice.routes))

    def __init__(
        self, phone: Phone, store: Store, preferences: Preferences, saved: SavedGames
    ) -> None:
        super().__init__(phone, store, preferences)
        self._saved = saved

    async def news(self) -> today.News:
        return await today.news(self._saved, self.phone.today, self.must_confirm_age)

    def path_for_code(self, text: str) -> str | None:
        return side_by_side.path_for(text)

    def best(self, kind: str, figure: int) -> str:
        return _BESTS[kind].format(right=len(ROUNDS) - figure, of=len(ROUNDS))

    def with_history(self, settings: Settings) -> Settings:
        """Playing again deals other cards. Phones side by side all take the next deal."""
        if settings.deal is not None:
            return replace(settings, deal=(settings.deal + 1) % len(DEALS))
        fresh: Settings = super().with_history(settings)
        return replace(fresh, day=None, practice=(), linked=False, countdown=0)
