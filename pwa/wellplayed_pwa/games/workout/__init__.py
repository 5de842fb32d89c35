"""Workout in the app."""

from dataclasses import replace

from wellplayed_engine import Seat
from wellplayed_engine.workout import Settings, editing, plan
from wellplayed_pwa.core import Routes
from wellplayed_pwa.games.workout import planning, running, sharing
from wellplayed_pwa.games.workout.questions import BLOCK_NAMES, QUESTIONS
from wellplayed_pwa.games.workout.view import ClassView
from wellplayed_pwa.screens.games import Game
from wellplayed_pwa.storage.setups import Draft


class Workout(Game):
    name, surface = "workout", ""
    view_class, questions, lessons = ClassView, QUESTIONS, {}
    routes = Routes([planning.routes, running.routes, sharing.routes])
    first_seats = (Seat("Player 1"),)
    outline, intervals = staticmethod(plan.outline), staticmethod(plan.plan)
    block_names, locked_bells = BLOCK_NAMES, running.LOCKED_BELLS

    def with_room_for_all(self, draft: Draft) -> Draft:
        """A first team takes the place of the phone's owner, and needs a rival."""
        if draft.seats == (Seat(self.preferences.owner_name), Seat("Team 1")):
            return replace(draft, seats=(Seat("Team 1"), Seat("Team 2")))
        return draft

    def with_history(self, settings: Settings) -> Settings:
        """A class that nobody has shaped gets the mix that this device has yet to start."""
        shaped = settings.format == "own" or settings.moves
        return settings if shaped else replace(settings, mix=self.preferences.mix)

    def before_saving(self, draft: Draft, name: str) -> Draft:
        return replace(draft, settings=editing.kept(self.with_history(draft.settings), name))

    def after_loading(self, draft: Draft, name: str) -> Draft:
        return replace(draft, settings=editing.reopened(draft.settings, name))

    async def note_shown(self, view: ClassView) -> None:
        if view.state.settings.format != "own" and view.state.settings.mix == self.preferences.mix:
            await self.preferences.change(mix=self.preferences.mix + 1)
