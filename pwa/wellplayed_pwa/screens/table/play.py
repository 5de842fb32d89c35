"""The main screen of a game, and the commands that come from it."""

from typing import Any

from wellplayed_engine import Command, Setup, calories
from wellplayed_engine.errors import NotNow, TooFast
from wellplayed_engine.records import from_json
from wellplayed_engine.referee import TICK
from wellplayed_pwa.phone import Phone
from wellplayed_pwa.routing import Answer, Routes, Screen
from wellplayed_pwa.screens import challenge, setup
from wellplayed_pwa.screens.table import coach
from wellplayed_pwa.screens.table.access import at_table, table_in_view
from wellplayed_pwa.screens.table.calories import CaloriesView
from wellplayed_pwa.screens.table.view import View
from wellplayed_pwa.screens.table.years import YearsView
from wellplayed_pwa.tables import Table, seating
from wellplayed_pwa.voice import pacing

routes = Routes()

_VIEWS: dict[str, type[View[Any]]] = {"calories": CaloriesView, "years": YearsView}
_RECENT_CARDS = 120


def view_of(phone: Phone, table: Table) -> View[Any]:
    return _VIEWS[table.position.game](phone, table)


@routes.screen("/play/<id>")
@at_table
async def show(phone: Phone, table: Table) -> Answer:
    view = view_of(phone, table)
    if view.state.over:
        marks = await challenge.marks_to_beat(phone, table)
        values = {"view": view, "challenge": challenge.challenge_from(table), "marks": marks}
        return Screen("table/results.html", values, "over")
    if view.state.paused:
        return Screen("table/paused.html", {"view": view}, "paused")
    await _remember_card(phone, view)
    lesson = await coach.line_for(phone, view)
    return Screen(view.template, {"view": view, "lesson": lesson}, view.scene, live=True)


@routes.tap("/play/<id>")
@at_table
async def act(phone: Phone, table: Table) -> Answer:
    command = from_json(Command, phone.form["command"])
    try:
        await table.send(command)
    except (TooFast, NotNow):
        # Drumming on a pad is part of the game, and needs no telling off.
        if (table.position.game, command.type) != ("years", "roll"):
            raise
    return seating.to(table)


@routes.signal("/tick")
async def tick(phone: Phone) -> Answer:
    table = table_in_view(phone)
    if table and not phone.device.get("hidden") and not pacing.held_for(phone, table):
        await table.send(TICK)
    return None


@routes.tap("/play/<id>/rematch")
@at_table
async def rematch(phone: Phone, table: Table) -> Answer:
    """The same seats, settings and pack, with new dice."""
    state: Any = table.position.state
    again = setup.with_recent_cards(phone, Setup(table.position.game, state.seats, state.settings))
    phone.table = await table.rematch(again)
    return seating.to(phone.table)


async def _remember_card(phone: Phone, view: View[Any]) -> None:
    """Cards seen lately come last in the next game."""
    state, recent = view.state, phone.preferences.recent_cards
    if isinstance(state, calories.GameState) and state.card and recent[-1:] != (state.card.key,):
        older = tuple(key for key in recent if key != state.card.key)
        await phone.prefer(recent_cards=(*older, state.card.key)[-_RECENT_CARDS:])
