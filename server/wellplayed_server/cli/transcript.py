"""What the narrator says in one game, taken from the app itself with no page round it."""

import random
from collections.abc import Mapping
from dataclasses import replace

from wellplayed_engine import Command
from wellplayed_engine.match import pack_for
from wellplayed_engine.packs import Pack
from wellplayed_pwa.core.web import Request
from wellplayed_pwa.screens.games import Games
from wellplayed_pwa.screens.setup.drafts import Drafts
from wellplayed_pwa.speech.commentary import Commentary
from wellplayed_pwa.speech.pacing import Pacing
from wellplayed_pwa.speech.whole_screen import WholeScreen
from wellplayed_pwa.storage.preferences import Preferences
from wellplayed_pwa.tables import Table
from wellplayed_pwa.tables.session import Session, to_table
from wellplayed_server.cli.headless import HeadlessApp
from wellplayed_voice.narration.familiar import FACT, Hint


async def transcript(
    game: str, seed: int, settings: Mapping[str, object], *packs: Pack
) -> list[str]:
    """The third game on a device. It is the longest kind: the player has heard no fact yet."""
    app = HeadlessApp()
    for lesson in range(Hint.times):
        await _play(app, game, f"lesson {lesson}", settings, *packs)
    preferences = app.parts[Preferences]
    learnt = tuple(topic for topic in preferences.told if not topic.startswith(FACT))
    await preferences.change(told=learnt)
    return await _play(app, game, str(seed), settings, *packs)


async def _play(
    app: HeadlessApp, name: str, seed: str, settings: Mapping[str, object], *packs: Pack
) -> list[str]:
    """Every line of one game against the computer, as set up by voice."""
    parts, chance = app.parts, random.Random(seed)
    game = parts[Games][name]
    draft = game.hands_free(await parts[Drafts].of(name))
    setup = await game.setup_for(replace(draft, settings=replace(draft.settings, **settings)))
    table = await parts[Session].start_game(setup, pack_for(setup, *packs), seed)
    app.spoken = []
    await app.send(Request("GET", to_table(table).path))
    while not table.position.state.over:
        wait = parts[Pacing].wake_in(table, table.now(), [])
        is_asked = wait is None or parts[Commentary].script(table).prompt()
        if is_asked and (move := _move(app, table, chance)):
            await table.send(move)
            await app.send(Request("POST", "/refresh"))
        else:
            assert wait is not None, "nothing is due, and no move is legal"
            app.time += wait / 1000
            await app.send(Request("POST", "/tick"))
    return app.spoken


def _move(app: HeadlessApp, table: Table, chance: random.Random) -> Command | None:
    """What the narrator suggests, or a random choice where it suggests nothing."""
    button: WholeScreen = app.parts[WholeScreen]
    if offer := button.on_offer(table):
        return offer.move
    position = table.position
    is_detour = position.rules.is_detour
    moves = [move for move in table.legal_moves() if not is_detour(position.state, move)]
    return chance.choice(moves) if moves else None
