"""Six Cards in the app."""

from dataclasses import replace

from wellplayed_engine.six import Settings
from wellplayed_engine.six.settings import DEALS, SET_LENGTH
from wellplayed_pwa.core import RequestContext, Routes
from wellplayed_pwa.games.six import practice, prepare, scoresheet, side_by_side, today
from wellplayed_pwa.games.six.questions import ASKS, QUESTIONS
from wellplayed_pwa.games.six.view import SixView
from wellplayed_pwa.screens.cards import CardGame
from wellplayed_pwa.storage.games import SavedGames
from wellplayed_pwa.storage.preferences import Preferences
from wellplayed_pwa.storage.store import Store

_LESSONS = {
    "card": "Tap your answer. You get a point for each card that you get right.",
    "shown": "The green row is the right answer. The most right answers wins.",
    "pass": "Tap your answer, and pass the phone on. Nobody sees it until all have chosen.",
}


class SixCards(CardGame):
    name, adults_only = "six", False
    view_class, questions, lessons = SixView, QUESTIONS, _LESSONS
    routes = Routes(each.routes for each in (today, side_by_side, practice, prepare, scoresheet))

    def __init__(
        self, context: RequestContext, store: Store, preferences: Preferences, saved: SavedGames
    ) -> None:
        super().__init__(context, store, preferences)
        self._saved = saved

    async def news(self) -> today.News:
        return await today.news(self._saved, self.context.today)

    def path_for_code(self, text: str) -> str | None:
        return side_by_side.path_for(text)

    def best(self, kind: str, figure: int) -> str:
        about = "" if kind == "lightest" else f", {ASKS.answers[kind].lower()}"
        return f"Best{about}: {SET_LENGTH - figure} of {SET_LENGTH}"

    def for_rematch(self, settings: Settings) -> Settings:
        """Playing again deals other cards. Phones side by side all take the next deal."""
        if settings.deal is not None:
            return replace(settings, deal=(settings.deal + 1) % len(DEALS))
        fresh: Settings = self.with_history(replace(settings, asks=settings.question))
        fresh = replace(fresh, day=None, practice=(), practice_asks=(), prepared=())
        return replace(fresh, linked=False, countdown=0)
