"""A class under way: asking before it ends, and what it does behind a locked screen."""

from wellplayed_pwa.core import Answer, RequestContext, Routes
from wellplayed_pwa.games.workout.view import ClassView
from wellplayed_pwa.screens.common.choices import Choice, chosen
from wellplayed_pwa.screens.table.access import InView
from wellplayed_pwa.storage.preferences import Preferences
from wellplayed_pwa.tables.session import to_table

routes = Routes()

LOCKED_BELLS = Choice(
    "locked_bells",
    "When the screen is locked",
    {False: "The class waits", True: "The bells go on"},
    "On an iPhone or iPad, bells that go on stop the music of other apps.",
)


@routes.screen("/play/<id>/end")
async def ask_before_ending(view: InView) -> Answer:
    if isinstance(view, ClassView) and view.allows("stop"):
        return view.sheet("games/workout/end.html")
    return to_table(view.table)


@routes.tap("/workout/bells")
async def choose_bells(context: RequestContext, preferences: Preferences) -> None:
    await preferences.change(**chosen([LOCKED_BELLS], preferences, context.form))
