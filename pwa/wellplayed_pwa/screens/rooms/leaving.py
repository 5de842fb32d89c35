"""The ways out of a room's game: to the lobby, out of the room, or on alone."""

from wellplayed_engine import Command, Refused
from wellplayed_engine.serialization import Malformed
from wellplayed_pwa.core import Answer, Redirect, RequestContext, Routes, Screen
from wellplayed_pwa.screens.rooms.access import InRoom
from wellplayed_pwa.tables.rooms.pending_leaves import PendingLeaves
from wellplayed_pwa.tables.session import Session

routes = Routes()


@routes.screen("/room/<code>/sure/<step>")
async def make_sure(member: InRoom, step: str) -> Answer:
    needs_a_game = step in ("alone", "reopen")
    if not (member.room.position if needs_a_game else step == "leave"):
        return Redirect(f"/room/{member.code}")
    return Screen("screens/rooms/sure.html", {"follower": member, "step": step})


@routes.screen("/room/<code>/sure/remove/<seat>")
async def make_sure_of_removal(member: InRoom, seat: str) -> Answer:
    names = {str(number): each.name for number, each in enumerate(member.seats)}
    if not (member.room.position and seat in names):
        return Redirect(f"/room/{member.code}")
    values = {"follower": member, "step": "remove", "seat": int(seat), "name": names[seat]}
    return Screen("screens/rooms/sure.html", values, names[seat])


@routes.tap("/room/<code>/remove/<seat>")
async def remove(member: InRoom, seat: str) -> Answer:
    member.post(Command("remove_seat", int(seat)))
    return Redirect(f"/room/{member.code}/people")


@routes.tap("/room/<code>/reopen")
async def reopen(member: InRoom) -> Answer:
    member.post(Command("reopen"))
    return Redirect(f"/room/{member.code}")


@routes.tap("/room/<code>/leave")
async def leave(
    member: InRoom, context: RequestContext, session: Session, pending_leaves: PendingLeaves
) -> Answer:
    """A game that may not go on without this phone is kept."""
    said = []
    if not member.ending:
        await pending_leaves.add(member.kept.ticket)
        if not member.connected:
            said.append("The room will be told once there is a connection.")
    others_play_on = member.connected and member.room.members.phones != (member.number,)
    stranded = member.ending == "expired" if member.ending else not others_play_on
    if stranded and await member.kept.keep_game_if_unfinished():
        said.append("The game is kept under Games.")
    if said:
        context.tell(" ".join(said))
    member.end("left")
    await member.kept.forget()
    session.close_room()
    return Redirect(f"/join/{member.code}" if "again" in context.form else "/")


@routes.tap("/room/<code>/alone")
async def carry_on_alone(member: InRoom, context: RequestContext, session: Session) -> Answer:
    """The seat is kept, in case the server comes back."""
    try:
        game_id = await member.kept.keep_game(member.room)
    except Malformed as reason:
        raise Refused(f"This game cannot be carried on here: {reason}.") from reason
    if member.ending == "expired":
        await member.kept.forget()
    session.close_room()
    context.tell(
        "Everyone plays on this phone now. In the menu, the computer can take over from anyone."
    )
    return Redirect(f"/play/{game_id}")
