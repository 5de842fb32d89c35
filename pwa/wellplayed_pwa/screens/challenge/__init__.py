"""Challenge links: sending one after a game, and taking one up."""

from dataclasses import replace

from wellplayed_engine import Position, Save
from wellplayed_engine.challenge import Challenge, ChallengeScore, scores, scores_in
from wellplayed_engine.serialization import Malformed
from wellplayed_pwa.core import Answer, Redirect, RequestContext, Routes, Screen
from wellplayed_pwa.screens.common.qr import qr_code
from wellplayed_pwa.screens.games import Games
from wellplayed_pwa.screens.setup.seats import as_typed
from wellplayed_pwa.screens.table.access import AtTable
from wellplayed_pwa.storage.games import OpenGame, SavedGames
from wellplayed_pwa.tables import Table
from wellplayed_pwa.tables.local import LocalTable
from wellplayed_pwa.tables.session import Session, to_table

routes = Routes()


def challenge_from(table: Table) -> Challenge | None:
    """Only for a game whose seed is on this device, and that somebody played to its end."""
    if not (isinstance(table, LocalTable) and table.position.state.people):
        return None
    return Challenge.after(table.game.header, table.position)


async def scores_to_beat(
    saved: SavedGames, table: Table
) -> list[tuple[ChallengeScore | None, ChallengeScore]]:
    """Each person's result beside the challenger's. None if the computer took their seat over."""
    try:
        code = await saved.challenge(table.id)
        theirs = scores_in(code) if code else ()
    except Malformed:
        return []
    ours = scores(table.position)
    taken = {score.name for score in ours}
    named = (replace(m, name=f"{m.name} (challenger)") if m.name in taken else m for m in theirs)
    people = table.position.state.people
    return [
        (mine if seat in people else None, other)
        for seat, (mine, other) in enumerate(zip(ours, named, strict=False))
        if seat in (*people, *table.began_as_people)
    ]


@routes.screen("/play/<id>/challenge")
async def send(table: AtTable, context: RequestContext) -> Answer:
    if not (challenge := challenge_from(table)):
        return to_table(table)
    link = f"{context.device.get('url', './')}?open=/challenge/{challenge.encode()}"
    values = {"table": table, "link": link, "qr": qr_code(link)}
    return Screen("screens/challenge/send.html", values)


@routes.screen("/challenge/<code>")
async def offer(code: str, context: RequestContext, saved: SavedGames, games: Games) -> Answer:
    try:
        challenge = Challenge.decode(code)
    except Malformed as reason:
        context.tell(f"That challenge link cannot be used: {reason}.")
        return Redirect("/")
    setup, pack = challenge.setup, challenge.pack
    unplayed = OpenGame("", Save(setup, challenge.seed, pack.digest), pack, Position.before(setup))
    view = games.view_of(LocalTable(saved, unplayed, context.clock))
    return Screen("screens/challenge/take.html", {"challenge": challenge, "view": view})


@routes.tap("/challenge/<code>")
async def accept(
    code: str, context: RequestContext, saved: SavedGames, games: Games, session: Session
) -> Answer:
    challenge = Challenge.decode(code)
    setup = replace(challenge.setup, seats=as_typed(challenge.setup.seats, context.form))
    table = await session.start_game(setup, challenge.pack, challenge.seed)
    await saved.set_challenge(table.id, code)
    await games[setup.game].note_start()
    return to_table(table)
