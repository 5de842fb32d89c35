"""If every day were like this one."""

from wellplayed_engine.calories import review
from wellplayed_pwa.core import Answer, Routes, Screen
from wellplayed_pwa.games.calories.view import CaloriesView
from wellplayed_pwa.screens.table.access import InView, seat_number
from wellplayed_pwa.tables.session import to_table

routes = Routes()


@routes.screen("/play/<id>/weight/<seat>")
async def weight(view: InView, seat: str) -> Answer:
    if not isinstance(view, CaloriesView) or view.state.settings.numbers_hidden:
        return to_table(view.table)
    number = seat_number(view.table, seat)
    estimate = review.weight_estimate(view.state.players[number])
    values = {"view": view, "seat": number, "estimate": estimate, "review": review}
    return Screen("games/calories/weight.html", values)
