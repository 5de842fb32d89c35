"""Who is in a room, and what this phone may do about each of them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from wellplayed_engine import Command
from wellplayed_pwa.tables.rooms.member import Member


@dataclass(frozen=True)
class Control:
    label: str
    icon: str
    command: Command


def seatless_host(member: Member) -> list[str]:
    """The notes for a line of the host's own, if no seat's line has them."""
    members = member.room.members
    if members.seats_of(members.host):
        return []
    notes = {
        "This phone": member.is_host,
        "Not playing": True,
        "Reads aloud": members.narrator == members.host,
        "Away": members.host in member.away,
    }
    return [note for note, holds in notes.items() if holds]


def allowed(member: Member, controls: Iterable[Control]) -> list[Control]:
    """The room's own rules say which are open, so that buttons cannot disagree with them."""
    return [each for each in controls if not member.refusal(each.command)]


def notes(member: Member, seat: int) -> Iterator[str]:
    members = member.room.members
    place = members.places[seat]
    if place.phone in member.away:
        yield "Away"
    if member.seats[seat].computer:
        yield "Computer" if place.phone is None else "Computer for now"
    if place.phone is not None:
        first = members.seats_of(place.phone)[0]
        if place.phone == member.number:
            yield "This phone"
        elif first != seat:
            yield f"On {members.seats[first].name}'s phone"
        if first == seat and place.phone == members.host:
            yield "Host"
        if first == seat and place.phone == members.narrator:
            yield "Reads aloud"
    if place.offered:
        yield "Offered to the next phone that joins"


def seat_controls(member: Member, seat: int) -> Iterator[Control]:
    members = member.room.members
    place = members.places[seat]
    yield Control("Move up", "arrow-up", Command("move_seat", seat, seat - 1))
    yield Control("Move down", "arrow-down", Command("move_seat", seat, seat + 1))
    yield Control("Hand to computer", "bot", Command("hand_over", seat))
    if place.phone not in member.away:
        yield Control("Take back", "user", Command("take_back", seat))
    if place.offered:
        yield Control("Stop offering it", "smartphone", Command("keep_seat", seat))
    else:
        yield Control("Offer to a new phone", "smartphone", Command("offer_seat", seat))
    if place.phone != member.number:
        yield Control("Play it on this phone", "user", Command("give_seat", seat, member.number))
    if place.phone not in (None, members.narrator, *member.away):
        yield Control(
            "Read aloud on their phone", "volume-2", Command("make_narrator", value=place.phone)
        )
    if place.phone not in (None, members.host, *member.away):
        yield Control("Make host", "crown", Command("make_host", value=place.phone))
    if _removable(member, seat):
        yield Control("Remove", "x", Command("remove_seat", seat))


def _removable(member: Member, seat: int) -> bool:
    """A game keeps its computer players, and a guest gives up their last seat by leaving."""
    members = member.room.members
    if members.places[seat].phone is None:
        return member.room.position is None
    return member.is_host or members.seats_of(member.number) != (seat,)


def room_controls(member: Member) -> Iterator[Control]:
    members = member.room.members
    if members.locked:
        yield Control("Unlock the room", "lock-open", Command("unlock"))
    else:
        yield Control("Lock the room", "lock", Command("lock"))
    yield Control("Be the host again", "crown", Command("host_again"))
    if members.narrator != member.number:
        yield Control(
            "Read aloud on this phone", "volume-2", Command("make_narrator", value=member.number)
        )
