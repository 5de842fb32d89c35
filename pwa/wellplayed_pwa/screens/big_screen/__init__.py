"""A room on a television: how to join, and then the game, for everyone to watch."""

from wellplayed_pwa.core import Answer, Redirect, Routes, Screen, formatting
from wellplayed_pwa.screens.games import Games
from wellplayed_pwa.screens.rooms.access import instead_of_the_room
from wellplayed_pwa.screens.rooms.invitation import Invitation
from wellplayed_pwa.tables.rooms.table import WatchedTable
from wellplayed_pwa.tables.session import Session

routes = Routes()


@routes.screen("/watch/<code>")
async def watch(code: str, games: Games, session: Session, invitation: Invitation) -> Answer:
    if not (code.isascii() and code.isalpha()):
        return Redirect("/together")
    watcher = session.watcher_of(code.upper())
    if screen := instead_of_the_room(watcher):
        return screen
    room, values = watcher.room, invitation.to(watcher)
    if not room.position:
        seats = room.members.seats
        names = formatting.short_names(tuple(seat.name for seat in seats))
        values["seats"] = list(zip(names, formatting.initials(seats), strict=True))
        values["summary"] = games[room.game].questions.stated(room.settings)
        return Screen("screens/big_screen/lobby.html", values, "lobby", live=True)
    view = values["view"] = games.view_of(WatchedTable(watcher))
    if view.state.over:
        return Screen("screens/big_screen/over.html", values, "over", live=True)
    return Screen(view.big_screen_template, values, room.game, live=True)
