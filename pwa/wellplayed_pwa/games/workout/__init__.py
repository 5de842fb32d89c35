"""Workout in the app."""

from dataclasses import replace

from wellplayed_engine import Seat
from wellplayed_pwa.games.workout import planning
from wellplayed_pwa.games.workout.questions import QUESTIONS
from wellplayed_pwa.games.workout.view import ClassView
from wellplayed_pwa.screens.games import Game
from wellplayed_pwa.storage.setups import Draft

_LATE_MS = 3000


class Workout(Game):
    name, surface = "workout", ""
    view_class, questions, lessons = ClassView, QUESTIONS, {}
    routes = planning.routes
    first_seats = (Seat("Player 1"),)
    outline = staticmethod(planning.outline)
    _last_seen = ""

    def with_room_for_all(self, draft: Draft) -> Draft:
        """A first team takes the place of the phone's owner, and needs a rival."""
        if draft.seats == (Seat(self.preferences.owner_name), Seat("Team 1")):
            return replace(draft, seats=(Seat("Team 1"), Seat("Team 2")))
        return draft

    async def note_shown(self, view: ClassView) -> None:
        seen, self._last_seen = self._last_seen, view.interval_id
        if seen != view.interval_id and view.now - view.state.since > _LATE_MS:
            self.phone.tell(f"The class has gone on. {view.whereabouts}")
