"""What the page has heard from the server."""

from typing import cast

from wellplayed_engine.records import parse_json
from wellplayed_pwa.phone import Phone
from wellplayed_pwa.rooms import presence, wire
from wellplayed_pwa.rooms.follower import Delivery
from wellplayed_pwa.routing import Answer, Routes
from wellplayed_pwa.tables import Reach

routes = Routes()


@routes.signal("/wire/reply")
async def reply(phone: Phone) -> Answer:
    return await wire.take_reply(phone, phone.form["tag"], phone.form["text"])


@routes.signal("/wire/news")
async def news(phone: Phone) -> Answer:
    follower, form = presence.current(phone), phone.form
    gone_elsewhere = phone.path == "/" or (phone.table and not phone.table.connection)
    if not follower or gone_elsewhere:
        presence.close(phone)
    elif form["tag"] == follower.tag:
        deliveries = [Delivery(**each) for each in parse_json(form["deliveries"])]
        await follower.receive(deliveries, cast(Reach, form["reach"]))
    return None


@routes.signal("/wire/refusal")
async def refusal(phone: Phone) -> Answer:
    if (follower := presence.current(phone)) and phone.form["tag"] == follower.tag:
        follower.note_refusal(wire.Reply.read(phone.form["text"]))
    return None
