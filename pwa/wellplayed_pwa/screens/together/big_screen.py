"""A room on a television: how to join, and then the game, for everyone to watch."""

from wellplayed_pwa import wording
from wellplayed_pwa.phone import Phone
from wellplayed_pwa.rooms import presence
from wellplayed_pwa.routing import Answer, Redirect, Routes, Screen
from wellplayed_pwa.screens.table.play import view_of
from wellplayed_pwa.screens.together import settings
from wellplayed_pwa.screens.together.access import instead_of_the_room
from wellplayed_pwa.screens.together.invitation import invitation
from wellplayed_pwa.tables.watched import WatchedTable

routes = Routes()


@routes.screen("/watch/<code>")
async def watch(phone: Phone, code: str) -> Answer:
    if not (code.isascii() and code.isalpha()):
        return Redirect("/together")
    watcher = presence.watcher_of(phone, code.upper())
    if screen := instead_of_the_room(watcher):
        return screen
    room, values = watcher.room, await invitation(phone, watcher)
    if not room.position:
        seats = room.members.seats
        values["seats"] = list(zip(seats, wording.initials(seats), strict=True))
        values["summary"] = settings.summary(room.game, room.settings)
        return Screen("watch/lobby.html", values, "lobby", live=True)
    values["view"] = view_of(phone, WatchedTable(watcher))
    scene = "over" if room.position.state.over else room.game
    return Screen(f"watch/{scene}.html", values, scene, live=True)
