"""What the page has heard from the server."""

from typing import cast

from wellplayed_engine.serialization import parse_json
from wellplayed_pwa.core import Answer, Redirect, RequestContext, Routes
from wellplayed_pwa.storage.last_route import game_screen
from wellplayed_pwa.tables import Reach
from wellplayed_pwa.tables.rooms.follower import Delivery
from wellplayed_pwa.tables.rooms.member import Member
from wellplayed_pwa.tables.rooms.wire import Reply, Wire
from wellplayed_pwa.tables.session import Session

routes = Routes()


@routes.signal("/wire/reply")
async def reply(context: RequestContext, wire: Wire) -> Answer:
    return await wire.take_reply(context.form["tag"], context.form["text"])


@routes.signal("/wire/news")
async def news(context: RequestContext, session: Session) -> Answer:
    """A player who has gone Home follows the room only to hear of its next game."""
    follower, form = session.follower, context.form
    expecting = isinstance(follower, Member) and not follower.under_way
    playing_here = session.table and not session.table.connection
    if not follower or playing_here or not (follower.attended or expecting):
        session.close_room()
    elif form["tag"] == follower.tag:
        deliveries = [Delivery(**each) for each in parse_json(form["deliveries"])]
        started, was_ready = follower.room.started, follower.ready
        await follower.receive(deliveries, cast(Reach, form["reach"]))
        fresh_game = was_ready and follower.under_way and follower.room.started != started
        if fresh_game and not follower.ending and not game_screen(context.path):
            context.tell(f"The game in room {follower.code} has started.")
            return Redirect(f"/room/{follower.code}") if context.path == "/" else None
    return None


@routes.signal("/wire/refusal")
async def refusal(context: RequestContext, session: Session) -> None:
    if (follower := session.follower) and context.form["tag"] == follower.tag:
        follower.note_refusal(Reply.read(context.form["text"]))
