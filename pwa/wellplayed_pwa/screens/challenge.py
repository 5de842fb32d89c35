"""Challenge links: sending one after a game, and taking one up."""

from dataclasses import replace

from wellplayed_engine.challenge import Challenge, Mark, marks, marks_in
from wellplayed_engine.match import pack_for
from wellplayed_engine.records import Malformed
from wellplayed_pwa.phone import Phone
from wellplayed_pwa.routing import Answer, Redirect, Routes, Screen
from wellplayed_pwa.screens import setup_seats
from wellplayed_pwa.screens.qr import qr_code
from wellplayed_pwa.screens.table.access import at_table
from wellplayed_pwa.storage import challenges
from wellplayed_pwa.tables import Table, seating
from wellplayed_pwa.tables.local import LocalTable

routes = Routes()


def challenge_from(table: Table) -> Challenge | None:
    """Only a game whose seed is on this device can be dealt again."""
    if not isinstance(table, LocalTable):
        return None
    return Challenge.after(table.game.header, table.position)


async def marks_to_beat(phone: Phone, table: Table) -> list[tuple[Mark, Mark]]:
    """Each person's result beside that of whoever had their seat in the challenge."""
    try:
        code = await challenges.read(phone.store, table.id)
        theirs = marks_in(code) if code else ()
    except Malformed:
        return []
    pairs = enumerate(zip(marks(table.position), theirs, strict=False))
    return [pair for seat, pair in pairs if seat in table.position.state.people]


@routes.screen("/play/<id>/challenge")
@at_table
async def send(phone: Phone, table: Table) -> Answer:
    if not (challenge := challenge_from(table)):
        return seating.to(table)
    link = f"{phone.device.get('url', './')}?open=/challenge/{challenge.encode()}"
    values = {"table": table, "link": link, "qr": await qr_code(phone, link)}
    return Screen("challenge/send.html", values)


@routes.screen("/challenge/<code>")
async def offer(phone: Phone, code: str) -> Answer:
    try:
        return Screen("challenge/take.html", {"challenge": Challenge.decode(code)})
    except Malformed as reason:
        phone.tell(f"That challenge link cannot be used: {reason}.")
        return Redirect("/")


@routes.tap("/challenge/<code>")
async def accept(phone: Phone, code: str) -> Answer:
    challenge = Challenge.decode(code)
    setup = replace(challenge.setup, seats=setup_seats.as_typed(challenge.setup.seats, phone.form))
    table = await seating.start_game(phone, setup, pack_for(setup), challenge.seed)
    await challenges.write(phone.store, table.id, code)
    await phone.note_start(setup.game)
    return seating.to(table)
