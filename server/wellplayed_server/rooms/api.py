"""The routes under /api/v1, which docs/api.md describes."""

import secrets
import time
from collections.abc import Callable
from typing import Any, cast

from flask import Blueprint, Response, request

from wellplayed_engine import Entry, Refused
from wellplayed_engine import room as rules
from wellplayed_engine.games import GAMES
from wellplayed_engine.referee import TICK
from wellplayed_engine.room.events import configured
from wellplayed_engine.room.management import Matching, RoomCommand, WhichOffer
from wellplayed_engine.room.referee import require_not_overtaken
from wellplayed_engine.seats import clean_name
from wellplayed_engine.serialization import from_data, to_json
from wellplayed_server.rooms import codes, limits
from wellplayed_server.rooms.access import Access, address
from wellplayed_server.rooms.bodies import parse_body, read_count, read_id, receive_body, too_large
from wellplayed_server.rooms.errors import ApiError, no_such_room, register_error_handlers, removed
from wellplayed_server.rooms.live import NO_PHONE, Answer, LiveRoom, Request
from wellplayed_server.rooms.packs import room_pack
from wellplayed_server.rooms.rates import RateLimiter
from wellplayed_server.rooms.registry import Registry
from wellplayed_server.rooms.streams import stream

PROTOCOL_HEADER = "Wellplayed-Protocol"
HEARTBEAT_HEADER = "Wellplayed-Heartbeat"
STREAM = "text/event-stream"
FORBIDDEN = ("not_host", "not_your_seat")
_SILENCE_NEEDED = {"hand_over": limits.AWAY, "take_over": limits.HOST_AWAY}
"""The commands that act against a phone, and how long it must have been silent."""


def rooms_blueprint(
    rooms: Registry, invitation: Callable[[], str | None] = lambda: None
) -> Blueprint:
    """`invitation` gives the address to show guests, where it is not the app's own."""
    blueprint = Blueprint("rooms", __name__, url_prefix="/api/v1")
    access = Access(rooms)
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
        name = _name(body)
        secret = to_json(["create", _retry_id(body), name, chosen.game])
        row = rooms.create(chosen, name, pack, secret, address())
        access.guesses.found(address(), row.code)
        return _json({"code": row.code, "seat": 0, "token": codes.token_for(row.seed, secret)}, 201)

    @blueprint.post("/rooms/<code>/seats")
    def join(code: str) -> Response:
        body = parse_body(receive_body(limits.BODY_BYTES), ["name"], ["id", "match"])
        live = access.room(code)
        joins.take(address())
        match = from_data(cast(Any, Matching), body.get("match", "any"), "match")
        name = _name(body)

        def decide(room: rules.Room, now: int) -> tuple[list[Entry], Answer]:
            if room.members.admitted >= limits.PHONES_EVER:
                message = "Too many phones have come and gone. Please start a new room."
                raise ApiError(409, "room_full", message)
            try:
                seat, entries = rules.admit(room, name, now, match)
            except WhichOffer as question:
                raise ApiError(409, question.code, str(question), names=question.names) from None
            except Refused as reason:
                raise ApiError(409, reason.code, str(reason)) from None
            return entries, {"seat": seat}

        secret = to_json(["join", _retry_id(body), name])
        token_hash = codes.sha256(token := codes.token_for(live.row.seed, secret))
        answer = rooms.writer.submit(live, Request(codes.sha256(secret), None, decide, token_hash))
        rooms.note_visit(live, live.phones[token_hash])
        return _json({**answer, "token": token}, 201)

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
        return _json(text)

    @blueprint.post("/rooms/<code>/commands")
    def command(code: str) -> Response:
        live, phone = access.sender(code)
        raw = receive_body(limits.BODY_BYTES)
        body = parse_body(raw, ["id", "command"], ["seen"])
        commands.take((live.row.id, phone), 1 + len(raw) // limits.BYTES_PER_COMMAND)
        key = read_id(body["id"], limits.COMMAND_ID_LENGTHS)
        seen = None if body.get("seen") is None else from_data(int, body["seen"], "seen")
        return play(live, phone, f"{phone}/{key}", rules.command_from_data(body["command"]), seen)

    def play(live: LiveRoom, phone: int, key: str, sent: RoomCommand, seen: int | None) -> Response:
        away = []
        if sent.type == TICK.type and (wait := live.due_in()):
            # A phone's clock is never quite ours. This also paces a program that ticks in a loop.
            time.sleep(min(wait + 1, limits.EARLY_TICK) / limits.SECOND)
        elif silence := _SILENCE_NEEDED.get(sent.type):
            live.refresh()
            away = live.presence.silent(live.room.members.phones, silence)

        def decide(room: rules.Room, now: int) -> tuple[list[Entry], Answer]:
            if phone != NO_PHONE and phone not in room.members.phones:
                raise removed()
            try:
                if seen is not None:
                    require_not_overtaken(room, sent, seen, now)
                entries = rules.decide(room, phone, sent, live.pack, live.row.seed, now, away)
            except Refused as reason:
                # It is stored too: a late copy of the request must not succeed behind its back.
                return [], {"error": reason.code, "message": str(reason)}
            return entries, {"version": room.version + len(entries)}

        answer = rooms.writer.submit(live, Request(key, phone, decide))
        if "error" in answer:
            return _json(answer, 403 if answer["error"] in FORBIDDEN else 409)
        return _json(answer)

    @blueprint.post("/rooms/<code>/tick")
    def tick(code: str) -> Response:
        """A tick from no phone, such as a big screen's. An early one is not stored."""
        live, phone = access.reader(code)
        commands.take((live.row.id, phone))
        if live.due_in() != 0:
            return _json({"version": live.room.version})
        return play(live, NO_PHONE, f"tick/{secrets.token_hex(8)}", TICK, None)

    @blueprint.get("/rooms/<code>/events")
    def events(code: str) -> Response:
        live, phone = access.reader(code)
        resumed = request.headers.get("Last-Event-ID")
        after = read_count(resumed or request.args.get("after", "0"), "after")
        if kilobytes := max(live.room.version - after, 0) // limits.EVENTS_PER_KB:
            downloads.take(address(), kilobytes)
        with_age = "event-age" in request.headers.get("Prefer", "")
        if STREAM in request.headers.get("Accept", ""):
            if rooms.count_streams() >= limits.STREAMS:
                message = "This server cannot hold another stream. Poll for events instead."
                raise ApiError(429, "too_many_streams", message, retry_after=30)
            headers = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}
            messages = stream(live, phone, after, with_age)
            return Response(messages, mimetype=STREAM, headers=headers, direct_passthrough=True)
        version, news = live.entries_after(after)
        now = rooms.clock.wall() if with_age else None
        listed = ",".join(entry.json_for(phone, now) for entry in news)
        response = _json(f'{{"version":{version},"events":[{listed}]}}')
        response.headers[HEARTBEAT_HEADER] = live.heartbeat(phone, version)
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


def _json(body: dict[str, Any] | str, status: int = 200) -> Response:
    """Text is JSON already."""
    text = body if isinstance(body, str) else to_json(body)
    return Response(text, status, {"Cache-Control": "no-store"}, content_type="application/json")
