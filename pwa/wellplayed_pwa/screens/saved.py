"""The list of saved and finished games."""

from wellplayed_pwa.phone import Phone
from wellplayed_pwa.routing import Answer, Redirect, Routes, Screen

routes = Routes()


@routes.screen("/games")
async def show(phone: Phone) -> Answer:
    return Screen("saved/list.html", {"games": await phone.games.summaries()})


@routes.screen("/games/<id>/delete")
async def confirm(phone: Phone, game_id: str) -> Answer:
    summary = (await phone.games.summaries()).get(game_id)
    return Screen("saved/delete.html", {"summary": summary})


@routes.tap("/games/<id>/delete")
async def delete(phone: Phone, game_id: str) -> Answer:
    await phone.games.delete(game_id)
    if phone.table and phone.table.id == game_id:
        phone.table = None
    phone.tell("The game is deleted.")
    return Redirect("/games")
