"""The ways out of a room's game: to the lobby, out of the room, or on alone."""

import secrets

from wellplayed_engine import Command, Refused
from wellplayed_engine.records import Malformed
from wellplayed_pwa.phone import Phone
from wellplayed_pwa.rooms import presence
from wellplayed_pwa.rooms.member import Member
from wellplayed_pwa.routing import Answer, Redirect, Routes, Screen
from wellplayed_pwa.screens.together.access import in_room

routes = Routes()


@routes.screen("/room/<code>/sure/<step>")
@in_room
async def make_sure(phone: Phone, member: Member, step: str) -> Answer:
    needs_a_game = step in ("alone", "reopen")
    if not (member.room.position if needs_a_game else step == "leave"):
        return Redirect(f"/room/{member.code}")
    return Screen("together/sure.html", {"follower": member, "step": step})


@routes.tap("/room/<code>/reopen")
@in_room
async def reopen(phone: Phone, member: Member) -> Answer:
    member.post(Command("reopen"))
    return Redirect(f"/room/{member.code}")


@routes.tap("/room/<code>/leave")
@in_room
async def leave(phone: Phone, member: Member) -> Answer:
    if not member.ending:
        member.outbox.post(Command("leave"))
    member.end("left")
    await member.kept.forget()
    presence.close(phone)
    return Redirect(f"/join/{member.code}" if "again" in phone.form else "/")


@routes.tap("/room/<code>/alone")
@in_room
async def carry_on_alone(phone: Phone, member: Member) -> Answer:
    """The seat is kept, in case the server comes back."""
    try:
        game = await phone.games.add(*await member.game_as_save(secrets.token_hex(8)))
    except Malformed as reason:
        raise Refused(f"This game cannot be carried on here: {reason}.") from reason
    if member.ending == "expired":
        await member.kept.forget()
    presence.close(phone)
    phone.tell("Every seat is on this phone now. The menu can hand any of them to the computer.")
    return Redirect(f"/play/{game.id}")
