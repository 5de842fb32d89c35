"""The two requests that phones make all the time, and a shorter way to them than Flask's."""

import re
from collections.abc import Iterable
from http import HTTPStatus
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask
from werkzeug.exceptions import ClientDisconnected

from wellplayed_engine import room as rules
from wellplayed_engine.room.errors import Forbidden
from wellplayed_engine.serialization import from_data, to_json
from wellplayed_server.rooms import limits
from wellplayed_server.rooms.access import token_hash
from wellplayed_server.rooms.bodies import arrival_deadline, parse_body, read_id
from wellplayed_server.rooms.live import LiveRoom
from wellplayed_server.rooms.rates import RateLimiter
from wellplayed_server.rooms.service import Answer, Rooms

_FORBIDDEN = {kind.code for kind in Forbidden.__subclasses__()}
_STATUS_LINES = {status.value: f"{status.value} {status.phrase}" for status in HTTPStatus}
_ORDINARY = re.compile(
    r"POST /api/v1/rooms/(\w+)/commands (\d{1,4})|GET /api/v1/rooms/(\w+)/presence "
)


class Frequent:
    def __init__(self, rooms: Rooms) -> None:
        self.rooms = rooms
        self._commands = RateLimiter(limits.COMMANDS, "commands from this phone", rooms.clock)

    def command(self, live: LiveRoom, phone: int, raw: bytes) -> tuple[Answer, int]:
        body = parse_body(raw, ["id", "command"], ["seen"])
        self._commands.take((live.row.id, phone), 1 + len(raw) // limits.BYTES_PER_COMMAND)
        key = read_id(body["id"], limits.COMMAND_ID_LENGTHS)
        seen = None if body.get("seen") is None else from_data(int, body["seen"], "seen")
        answer = self.rooms.play(live, phone, key, rules.command_from_data(body["command"]), seen)
        if "error" in answer:
            return answer, 403 if answer["error"] in _FORBIDDEN else 409
        return answer, 200

    def presence(self, live: LiveRoom, phone: int | None) -> tuple[Answer, int]:
        if phone is not None and phone in live.room.members.phones:
            self.rooms.registry.note_visit(live, phone)
        return {"away": live.away()}, 200


class Shortcut:
    """WSGI middleware, since Flask's request and response cost more than a move itself.

    It takes only an ordinary request from a phone that is known. Flask has the rest, and any error.
    """

    def __init__(self, app: Flask, headers: dict[str, str]) -> None:
        self._app, self._long_way = app, app.wsgi_app
        self._frequent: Frequent = app.extensions["frequent"]
        own = {"Content-Type": "application/json", "Cache-Control": "no-store"}
        self._headers = [*own.items(), *headers.items()]

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        try:
            outcome = self._answer(environ)
        except Exception as error:
            return self._explain(error, environ, start_response)
        if outcome is None:
            return self._long_way(environ, start_response)
        body = to_json(outcome[0]).encode()
        headers = [*self._headers, ("Content-Length", str(len(body)))]
        start_response(_STATUS_LINES[outcome[1]], headers)
        return [body]

    def _answer(self, environ: WSGIEnvironment) -> tuple[Answer, int] | None:
        length, protocol = environ.get("CONTENT_LENGTH", ""), str(rules.PROTOCOL)
        found = _ORDINARY.fullmatch(f"{environ['REQUEST_METHOD']} {environ['PATH_INFO']} {length}")
        if not found or environ.get("HTTP_WELLPLAYED_PROTOCOL", protocol) != protocol:
            return None
        live = self._frequent.rooms.registry.cached(found[1] or found[3])
        if not live or (phone := live.phones.get(token_hash(environ) or "")) is None:
            return None
        if not length:
            return self._frequent.presence(live, phone)
        try:
            with arrival_deadline():
                raw = environ["wsgi.input"].read(int(length))
        except OSError:
            raise ClientDisconnected from None
        return self._frequent.command(live, phone, raw)

    def _explain(
        self, error: Exception, environ: WSGIEnvironment, start_response: StartResponse
    ) -> Iterable[bytes]:
        app = self._app
        with app.request_context(environ):
            try:
                response = app.finalize_request(app.handle_user_exception(error))
            except Exception as unexpected:
                response = app.handle_exception(unexpected)
            return response(environ, start_response)
