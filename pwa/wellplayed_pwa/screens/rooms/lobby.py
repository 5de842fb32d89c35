"""A room's own screen: its lobby before a game, and its people during one."""

from dataclasses import dataclass
from typing import Any

from wellplayed_engine import Command
from wellplayed_engine.room import may_add_seat
from wellplayed_engine.serialization import from_json
from wellplayed_pwa.core import Answer, Redirect, RequestContext, Routes, Screen
from wellplayed_pwa.screens.games import Games
from wellplayed_pwa.screens.rooms import roster, settings
from wellplayed_pwa.screens.rooms.access import InRoom, instead_of_the_room
from wellplayed_pwa.screens.rooms.invitation import Invitation
from wellplayed_pwa.screens.setup.drafts import Drafts
from wellplayed_pwa.tables.rooms.member import Member
from wellplayed_pwa.tables.rooms.table import PREFIX
from wellplayed_pwa.tables.session import Session

routes = Routes()


@dataclass
class _Expanded:
    seat: str | None = None
    """By name, since seats are renumbered as people come and go."""
    more: bool = False


@routes.screen("/room/<code>")
async def lobby(
    member: InRoom, session: Session, invitation: Invitation, expanded: _Expanded
) -> Answer:
    if screen := instead_of_the_room(member):
        session.table = None
        return screen
    if member.room.position:
        return Redirect(f"/play/{PREFIX}{member.code}")
    session.table, game = None, settings.intended(member)
    values = {
        "intended": game,
        "may_add_seat": may_add_seat(member.room, member.number),
        "game_choice": settings.GAME,
    }
    values |= _people(member, invitation, expanded)
    return Screen("screens/rooms/lobby.html", values, "lobby", live=True)


@routes.screen("/room/<code>/people")
async def people(member: InRoom, invitation: Invitation, expanded: _Expanded) -> Answer:
    if instead_of_the_room(member) or not member.room.position:
        return Redirect(f"/room/{member.code}")
    return Screen("screens/rooms/people.html", _people(member, invitation, expanded))


@routes.tap("/room/<code>")
async def manage(member: InRoom, context: RequestContext, games: Games) -> Answer:
    command, seats = from_json(Command, context.form["order"]), member.room.members.seats
    # The seat that was tapped may have been renumbered since it was drawn.
    named = [number for number, seat in enumerate(seats) if seat.name == context.form.get("about")]
    if command.seat is not None and named != [command.seat]:
        return None
    if command.type == "remove_seat" and member.room.position:
        return Redirect(f"/room/{member.code}/sure/remove/{command.seat}")
    member.post(command)
    if command.type == "start":
        await games[member.room.game].note_start()
    return None


@routes.tap("/room/<code>/stand-in")
async def let_the_computer_play(member: InRoom) -> None:
    for seat in member.connection.away:
        member.post(Command("hand_over", seat))


@routes.tap("/room/<code>/back")
async def take_seats_back(member: InRoom) -> None:
    for seat in member.room.members.seats_of(member.number):
        member.post(Command("take_back", seat))


@routes.tap("/room/<code>/seats")
async def add_seat(member: InRoom, context: RequestContext) -> None:
    member.post(Command("add_seat", value=context.form.get("name", "")))


@routes.tap("/room/<code>/settings")
async def choose(member: InRoom, context: RequestContext, drafts: Drafts) -> None:
    before = settings.intended(member)
    if (after := await settings.after_choice(drafts, before, context.form)) != before:
        if reason := member.refusal(after):
            raise reason
        member.outbox.post(after)


@routes.tap("/room/<code>/expand")
async def expand(code: str, context: RequestContext, expanded: _Expanded) -> None:
    seat = context.form.get("seat")
    expanded.seat = None if seat == expanded.seat else seat
    expanded.more ^= "more" in context.form


def _people(member: Member, invitation: Invitation, expanded: _Expanded) -> dict[str, Any]:
    return invitation.to(member) | {
        "roster": roster,
        "expanded": expanded,
        "Command": Command,
    }
