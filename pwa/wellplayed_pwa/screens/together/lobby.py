"""A room's own screen: its lobby before a game, and its people during one."""

from dataclasses import dataclass
from typing import Any

from wellplayed_engine import Command
from wellplayed_engine.records import from_json
from wellplayed_engine.room import may_add_seat
from wellplayed_pwa.phone import Phone
from wellplayed_pwa.rooms.member import Member
from wellplayed_pwa.routing import Answer, Redirect, Routes, Screen
from wellplayed_pwa.screens.setup_choices import QUESTIONS
from wellplayed_pwa.screens.together import roster, settings
from wellplayed_pwa.screens.together.access import in_room, instead_of_the_room
from wellplayed_pwa.screens.together.invitation import invitation
from wellplayed_pwa.tables.room import PREFIX

routes = Routes()


@dataclass
class _Unfolded:
    seat: str | None = None
    """By name, since seats are renumbered as people come and go."""
    more: bool = False


@routes.screen("/room/<code>")
@in_room
async def lobby(phone: Phone, member: Member) -> Answer:
    if screen := instead_of_the_room(member):
        phone.table = None
        return screen
    if member.room.position:
        return Redirect(f"/play/{PREFIX}{member.code}")
    phone.table, game = None, settings.intended(member)
    values = {
        "intended": game,
        "may_add_seat": may_add_seat(member.room, member.number),
        "game_choice": settings.GAME,
        "questions": QUESTIONS[game.game],
        "summary": settings.summary(game.game, game.settings),
    }
    return Screen("together/lobby.html", values | await _people(phone, member), "lobby", live=True)


@routes.screen("/room/<code>/people")
@in_room
async def people(phone: Phone, member: Member) -> Answer:
    if instead_of_the_room(member) or not member.room.position:
        return Redirect(f"/room/{member.code}")
    return Screen("together/people.html", await _people(phone, member))


@routes.tap("/room/<code>")
@in_room
async def manage(phone: Phone, member: Member) -> Answer:
    command, seats = from_json(Command, phone.form["order"]), member.room.members.seats
    # The seat that was tapped may have been renumbered since it was drawn.
    named = [number for number, seat in enumerate(seats) if seat.name == phone.form.get("about")]
    if command.seat is not None and named != [command.seat]:
        return None
    member.post(command)
    if command.type == "start":
        await phone.note_start(member.room.game)
    return None


@routes.tap("/room/<code>/seats")
@in_room
async def add_seat(phone: Phone, member: Member) -> Answer:
    member.post(Command("add_seat", value=phone.form.get("name", "")))
    return None


@routes.tap("/room/<code>/settings")
@in_room
async def choose(phone: Phone, member: Member) -> Answer:
    before = settings.intended(member)
    if (after := await settings.after_choice(phone, before)) != before:
        if reason := member.refusal(after):
            raise reason
        member.outbox.post(after)
    return None


@routes.tap("/room/<code>/unfold")
async def unfold(phone: Phone, code: str) -> Answer:
    unfolded, seat = phone.part(_Unfolded), phone.form.get("seat")
    unfolded.seat = None if seat == unfolded.seat else seat
    unfolded.more ^= "more" in phone.form
    return None


async def _people(phone: Phone, member: Member) -> dict[str, Any]:
    return await invitation(phone, member) | {
        "lines": roster.lines(member),
        "seat_controls": lambda seat: roster.seat_controls(member, seat),
        "room_controls": roster.room_controls(member),
        "unfolded": phone.part(_Unfolded),
        "Command": Command,
    }
