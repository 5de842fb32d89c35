"""Who is asking, for which room, and whether they have asked too often."""

import hmac

from flask import Response, after_this_request, request

from wellplayed_server.rooms import codes, limits
from wellplayed_server.rooms.errors import ApiError, removed
from wellplayed_server.rooms.live import LiveRoom
from wellplayed_server.rooms.rates import CodeGuesses, network_of
from wellplayed_server.rooms.registry import Registry

_WATCHER_COOKIE = "watcher"


def address() -> str:
    return network_of(request.remote_addr or "")


class Access:
    def __init__(self, rooms: Registry) -> None:
        self._rooms = rooms
        self.guesses = CodeGuesses(rooms.clock)

    def room(self, code: str) -> LiveRoom:
        """The room for somebody who has only its code."""
        return self._find(code.upper(), None)

    def reader(self, code: str, *, fresh: bool = True) -> tuple[LiveRoom, int | None]:
        """The room and the phone that is asking. With no token it is a watcher, and None."""
        if "Authorization" in request.headers:
            return self.member(code, fresh=fresh)
        live = self.room(code)
        _admit_watcher(live)
        return live, None

    def member(self, code: str, *, fresh: bool = True) -> tuple[LiveRoom, int]:
        """The room, and a phone that is still in it."""
        live, phone = self.sender(code, fresh=fresh)
        if phone not in live.room.members.phones:
            raise removed()
        return live, phone

    def sender(self, code: str, *, fresh: bool = False) -> tuple[LiveRoom, int]:
        """The room, and the phone that the token is for. Only `fresh` reads the database first."""
        if (header := request.headers.get("Authorization")) is None:
            raise ApiError(401, "no_token", "This needs the header Authorization: Bearer TOKEN.")
        scheme, _, token = header.partition(" ")
        digest = codes.sha256(token.strip() if scheme.lower() == "bearer" else "")
        live = None if fresh else self._rooms.cached(code.upper())
        if not live or digest not in live.phones:
            live = self._find(code.upper(), digest)
        if (phone := live.phones.get(digest)) is None:
            raise ApiError(401, "bad_token", "That token is not for this room.")
        if phone in live.room.members.phones:
            self._rooms.note_visit(live, phone)
        return live, phone

    def _find(self, code: str, digest: str | None) -> LiveRoom:
        """A good token is never taken for a guess; a bad one learns no more than none."""
        code = code[: codes.LENGTH * 2]  # A guess is remembered, so it must be small.
        if digest is None:
            self.guesses.check(address(), code)
        try:
            live = self._rooms.fresh(code)
        except ApiError:
            self.guesses.check(address(), code)
            self.guesses.missed(address(), code)
            raise
        if digest not in live.phones:
            self.guesses.check(address(), code)
        self.guesses.found(address(), code)
        return live


def _admit_watcher(live: LiveRoom) -> None:
    """A cookie shows that a watcher came before the lock, on any connection and in any process."""
    token = codes.token_for(live.row.seed, "watch")
    shown = request.cookies.get(_WATCHER_COOKIE, "")
    if live.room.members.locked and not hmac.compare_digest(token.encode(), shown.encode()):
        raise ApiError(403, "room_locked", "The room is locked. Ask the host to unlock it.")

    @after_this_request
    def remember(response: Response) -> Response:
        # With no path, it is sent only to this room's routes, wherever a proxy has put them.
        seconds = limits.IDLE_ROOM // limits.SECOND
        response.set_cookie(
            _WATCHER_COOKIE, token, seconds, path=None, httponly=True, samesite="Strict"
        )
        return response
