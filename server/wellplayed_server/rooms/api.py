"""The routes under /api/v1, which docs/api.md describes."""

import secrets
from collections.abc import Callable
from typing import Any, cast

from flask import Blueprint, Response, request

from wellplayed_engine import room as rules
from wellplayed_engine.games import GAMES
from wellplayed_engine.room.events import configured
from wellplayed_engine.room.management import Matching
from wellplayed_engine.seats import clean_name
from wellplayed_engine.serialization import from_data, to_json
from wellplayed_server.rooms import limits
from wellplayed_server.rooms.access import Access, address
from wellplayed_server.rooms.bodies import parse_body, read_count, read_id, receive_body, too_large
from wellplayed_server.rooms.error_handlers import register_error_handlers
from wellplayed_server.rooms.errors import ApiError, no_such_room
from wellplayed_server.rooms.packs import room_pack
from wellplayed_server.rooms.rates import RateLimiter
from wellplayed_server.rooms.service import RoomService
from wellplayed_server.rooms.streams import Streams

PROTOCOL_HEADER = "Wellplayed-Protocol"
HEARTBEAT_HEADER = "Wellplayed-Heartbeat"
STREAM = "text/event-stream"
FORBIDDEN = ("not_host", "not_your_seat")


def rooms_blueprint(
    rooms: RoomService, invitation: Callable[[], str | None] = lambda: None
) -> Blueprint:
    """`invitation` gives the address to show guests, where it is not the app's own."""
    blueprint = Blueprint("rooms", __name__, url_prefix="/api/v1")
    access, streams = Access(rooms), Streams(rooms)
    new_rooms = RateLimiter(limits.NEW_ROOMS, "new rooms from this address", rooms.clock)
    joins = RateLimiter(limits.JOINS, "joins from this address", rooms.clock)
    downloads = RateLimiter(limits.DOWNLOADED_KB, "downloads to this address", rooms.clock)
    commands = RateLimiter(limits.COMMANDS, "commands from this phone", rooms.clock)
    register_error_handlers(blueprint)
    blueprint.before_request(_require_same_protocol)

    @blueprint.get("/health")
    def health() -> Response:
        rooms.store.require_writable()
        return _json({"status": "ok", "protocol": rules.PROTOCOL, "invitation": invitation()})

    @blueprint.post("/rooms")
    def create() -> Response:
        new_rooms.check(address())
        raw = receive_body(limits.BODY_WITH_PACK_BYTES)
        # Before it is parsed, or a large body that is refused would cost its sender nothing.
        new_rooms.charge(address(), len(raw) // limits.BYTES_PER_NEW_ROOM)
        body = parse_body(raw, ["game", "name"], ["settings", "pack", "id"])
        new_rooms.charge(address())
        if len(to_json(body.get("settings"))) > limits.BODY_BYTES:
            raise too_large("The settings", limits.BODY_BYTES)
        chosen = configured(body["game"], body.get("settings"))
        game = GAMES[chosen.game]
        usual, edition = game.packs(chosen.settings)[0], game.edition(chosen.settings)
        pack = room_pack(usual if body.get("pack") is None else body["pack"], edition)
        choice = rules.Configure(chosen.game, chosen.settings)
        answer = rooms.create(choice, _name(body), pack, _retry_id(body), address())
        access.guesses.found(address(), answer["code"])
        return _json(answer, 201)

    @blueprint.post("/rooms/<code>/seats")
    def join(code: str) -> Response:
        body = parse_body(receive_body(limits.BODY_BYTES), ["name"], ["id", "match"])
        live = access.room(code)
        joins.take(address())
        match = from_data(cast(Any, Matching), body.get("match", "any"), "match")
        return _json(rooms.join(live, _name(body), _retry_id(body), match), 201)

    @blueprint.get("/rooms/<code>/presence")
    def presence(code: str) -> Response:
        live, _ = access.reader(code, fresh=False)
        return _json({"away": live.presence.silent(live.room.members.phones, limits.AWAY)})

    @blueprint.get("/rooms/<code>/legal")
    def legal(code: str) -> Response:
        live, phone = access.member(code)
        room, now = live.room_and_time()
        return _json({"commands": rules.legal(room, phone, now)})

    @blueprint.get("/rooms/<code>/pack")
    def pack(code: str) -> Response:
        live, _ = access.reader(code)
        downloads.check(address())
        if (text := rooms.store.pack(live.row.pack)) is None:
            raise no_such_room()
        downloads.charge(address(), len(text) // 1000)
        return _json_text(text)

    @blueprint.post("/rooms/<code>/commands")
    def command(code: str) -> Response:
        live, phone = access.sender(code)
        raw = receive_body(limits.BODY_BYTES)
        body = parse_body(raw, ["id", "command"], ["seen"])
        commands.take((live.row.id, phone), 1 + len(raw) // limits.BYTES_PER_COMMAND)
        key = read_id(body["id"], limits.COMMAND_ID_LENGTHS)
        seen = None if body.get("seen") is None else from_data(int, body["seen"], "seen")
        answer = rooms.play(live, phone, key, rules.command_from_data(body["command"]), seen)
        if "error" in answer:
            return _json(answer, 403 if answer["error"] in FORBIDDEN else 409)
        return _json(answer)

    @blueprint.post("/rooms/<code>/tick")
    def tick(code: str) -> Response:
        live, phone = access.reader(code)
        commands.take((live.row.id, phone))
        return _json(rooms.run_due(live))

    @blueprint.get("/rooms/<code>/events")
    def events(code: str) -> Response:
        live, phone = access.reader(code)
        resumed = request.headers.get("Last-Event-ID")
        after = read_count(resumed or request.args.get("after", "0"), "after")
        if kilobytes := max(live.room.version - after, 0) // limits.EVENTS_PER_KB:
            downloads.take(address(), kilobytes)
        with_age = "event-age" in request.headers.get("Prefer", "")
        if STREAM in request.headers.get("Accept", ""):
            headers = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}
            stream = streams.open(live, phone, after, with_age)
            return Response(stream, mimetype=STREAM, headers=headers, direct_passthrough=True)
        version, news = live.entries_after(after)
        now = rooms.clock.wall() if with_age else None
        listed = ",".join(entry.json_for(phone, now) for entry in news)
        response = _json_text(f'{{"version":{version},"events":[{listed}]}}')
        response.headers[HEARTBEAT_HEADER] = rooms.heartbeat(live, phone, version)
        return response

    return blueprint


def _require_same_protocol() -> None:
    if (stated := request.headers.get(PROTOCOL_HEADER)) is None:
        return
    if (protocol := read_count(stated, PROTOCOL_HEADER)) < rules.PROTOCOL:
        raise ApiError(426, "update_app", "Update Well Played on this phone to play together.")
    if protocol > rules.PROTOCOL:
        raise ApiError(426, "update_server", "The server's Well Played is older than this phone's.")


def _name(body: dict[str, Any]) -> str:
    return clean_name(from_data(str, body["name"], "name"))


def _retry_id(body: dict[str, Any]) -> str:
    if body.get("id") is None:
        return secrets.token_hex(32)
    return read_id(body["id"], limits.RETRY_ID_LENGTHS)


def _json(body: dict[str, Any], status: int = 200) -> Response:
    return _json_text(to_json(body), status)


def _json_text(text: str, status: int = 200) -> Response:
    return Response(text, status, {"Cache-Control": "no-store"}, content_type="application/json")
