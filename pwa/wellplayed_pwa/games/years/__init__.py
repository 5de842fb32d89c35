"""Healthy Years in the app."""

from dataclasses import replace

from wellplayed_engine import Setup
from wellplayed_engine.years.state import MAX_PADS
from wellplayed_pwa.core import Routes
from wellplayed_pwa.games.years import own_boards, paper, targets
from wellplayed_pwa.games.years.questions import QUESTIONS
from wellplayed_pwa.games.years.view import YearsView
from wellplayed_pwa.screens.common.choices import Choice
from wellplayed_pwa.screens.games import Game
from wellplayed_pwa.storage.setups import Draft

_LESSONS = {
    "talk": "Black cards are good habits, red ones bad. Get all 13 black and lose every red.",
    "sprint": "Black cards are good habits, red ones bad. The first to move five cards wins.",
    "target": "Pick a black card to gain or a red one to lose. Each shows your chance to roll it.",
    "tap": "No turns: tap as fast as you like. Add or subtract the dice to hit your number.",
    "auto": "The app rolls. When your dice add or subtract to your number, call it.",
    "real": "Everyone rolls at once. Add or subtract to make your number, then call it.",
    "spot": "Add or subtract the dice. If they make your number, call it before you roll on.",
    "scored": "Roll your number and that card moves. Talk about it, then pick a new target.",
}
_BESTS = {"race": "Quickest finish: {rolls} rolls", "sprint": "Best sprint: {rolls} rolls"}


class HealthyYears(Game):
    name, surface = "years", "felt"
    view_class, questions, lessons = YearsView, QUESTIONS, _LESSONS
    routes = Routes((targets.routes, own_boards.routes, paper.routes))

    def best(self, kind: str, figure: int) -> str:
        return _BESTS[kind].format(rolls=figure)

    async def own_choices(self, draft: Draft) -> list[Choice]:
        return await own_boards.choices(self.store)

    def with_room_for_all(self, draft: Draft) -> Draft:
        people = sum(not seat.computer for seat in draft.seats)
        if draft.settings.dice != "tap" or people <= MAX_PADS:
            return draft
        self.context.tell(
            f"One phone has room for {MAX_PADS} players to tap, so the dice are now on auto."
        )
        return self.hands_free(draft)

    def hands_free(self, draft: Draft) -> Draft:
        """Nobody can say "roll" four times a second."""
        tapping = draft.settings.dice == "tap"
        return replace(draft, settings=replace(draft.settings, dice="auto")) if tapping else draft

    async def setup_for(self, draft: Draft) -> Setup:
        setup = await super().setup_for(draft)
        if draft.own_boards:
            return await own_boards.dealt(self.context, self.store, draft, setup)
        return setup
