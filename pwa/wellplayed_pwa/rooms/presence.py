"""The one room that a tab has open."""

from wellplayed_pwa.phone import Phone
from wellplayed_pwa.rooms import wire
from wellplayed_pwa.rooms.follower import Follower
from wellplayed_pwa.rooms.member import Member
from wellplayed_pwa.storage import rooms


class _Open:
    follower: Follower | None = None


def current(phone: Phone) -> Follower | None:
    return phone.part(_Open).follower


async def member_of(phone: Phone, code: str) -> Member | None:
    """This phone in that room, if it has a ticket."""
    if isinstance(member := current(phone), Member) and member.code == code:
        return member
    if (ticket := (await rooms.tickets(phone.store)).get(code)) is None:
        return None
    member = Member(phone, ticket)
    await member.restore()
    _open(phone, member)
    return member


def watcher_of(phone: Phone, code: str) -> Follower:
    watcher = current(phone)
    if watcher is None or isinstance(watcher, Member) or watcher.code != code:
        watcher = Follower(phone, code)
        _open(phone, watcher)
    return watcher


def close(phone: Phone) -> None:
    """The seat stays this phone's, to come back to."""
    if follower := current(phone):
        follower.tag = ""
    phone.part(_Open).follower = None
    if phone.table and phone.table.connection:
        phone.table = None
    wire.unfollow(phone)


def _open(phone: Phone, follower: Follower) -> None:
    close(phone)
    phone.part(_Open).follower, phone.table = follower, None
    if not follower.ending:
        follower.connect()
