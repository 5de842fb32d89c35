"""The main screen of a game, and the commands that come from it."""

from dataclasses import replace
from functools import partial
from typing import Any

from wellplayed_engine import Command, Setup
from wellplayed_engine.errors import NotNow, TooFast
from wellplayed_engine.referee import TICK
from wellplayed_engine.serialization import from_json
from wellplayed_pwa.core import Answer, RequestContext, Routes
from wellplayed_pwa.screens.challenge import challenge_from, scores_to_beat
from wellplayed_pwa.screens.common.choices import chosen
from wellplayed_pwa.screens.games import Games
from wellplayed_pwa.screens.records import with_result
from wellplayed_pwa.screens.table.access import AtTable, InView
from wellplayed_pwa.screens.table.coach import Coach
from wellplayed_pwa.speech.pacing import Pacing
from wellplayed_pwa.speech.screen import SpokenScreen
from wellplayed_pwa.storage.games import SavedGames
from wellplayed_pwa.storage.recordbook import Records
from wellplayed_pwa.tables.session import Session, to_table

routes = Routes()


@routes.screen("/play/<id>")
async def show(
    view: InView, saved: SavedGames, games: Games, coach: Coach, records: Records
) -> Answer:
    table, game = view.table, games[view.game]

    screen = partial(SpokenScreen, sound_of=view.sound_of, reader=view.reader)
    if view.state.over:
        values: dict[str, object] = {"view": view, "challenge": challenge_from(table)}
        values["scores"] = await scores_to_beat(saved, table)
        values["records"] = await with_result(records, game, view)
        return screen("screens/table/results.html", values, "over")
    if view.state.paused:
        return screen("screens/table/paused.html", {"view": view}, "paused")
    await game.note_shown(view)
    lesson = await coach.line_for(game, view)
    values = {"view": view, "lesson": lesson}
    return screen(view.template, values, view.scene, live=True, earlier_scene=view.earlier_scene)


@routes.tap("/play/<id>")
async def act(table: AtTable, context: RequestContext) -> Answer:
    command = from_json(Command, context.form["command"])
    try:
        await table.send(command)
    except (TooFast, NotNow):
        # Tapping fast is part of the game, and needs no telling off.
        if not table.position.rules.move(command.type).repeatable:
            raise
    return to_table(table)


@routes.signal("/tick")
async def tick(context: RequestContext, session: Session, pacing: Pacing) -> None:
    table = session.at_hand
    if table and not context.unattended and not pacing.held_for(table):
        await table.send(TICK)
    elif session.follower and context.path.startswith("/watch/"):
        session.follower.tick()


@routes.tap("/play/<id>/rematch")
async def rematch(
    table: AtTable, context: RequestContext, games: Games, session: Session
) -> Answer:
    """The same seats, settings and pack, with new dice. The form may change one setting."""
    state: Any = table.position.state
    game = games[table.position.game]
    settings = replace(state.settings, **chosen(game.questions.all, state.settings, context.form))
    again = Setup(game.name, state.seats, game.for_rematch(settings))
    session.table = await table.rematch(again)
    return to_table(session.table)
