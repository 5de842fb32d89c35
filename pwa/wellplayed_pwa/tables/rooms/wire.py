"""Requests to the room API, made by static/js/room/. Each reply comes back as a later signal."""

import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from wellplayed_engine.room import PROTOCOL
from wellplayed_engine.serialization import Malformed, parse_json, to_json
from wellplayed_pwa.core import Answer, RequestContext

UNREACHABLE = "unreachable"


@dataclass(frozen=True)
class Reply:
    data: dict[str, Any]

    @classmethod
    def read(cls, text: str) -> "Reply":
        with suppress(Malformed):
            if isinstance(data := parse_json(text), dict):
                return cls(data)
        return cls({"error": UNREACHABLE, "message": "The server cannot be reached."})

    @property
    def error(self) -> str:
        return str(self.data.get("error", ""))

    @property
    def final(self) -> bool:
        """Whether asking again would change nothing."""
        return self.error not in (UNREACHABLE, "unavailable", "too_slow", "too_many_requests")

    @property
    def message(self) -> str:
        return str(self.data.get("message", ""))


Callback = Callable[[Reply], Awaitable[Answer]]


class Wire:
    def __init__(self, context: RequestContext) -> None:
        self._effect = context.effect
        self._expected: dict[str, Callback] = {}

    def call(
        self,
        path: str,
        body: object = None,
        *,
        then: Callback,
        token: str = "",
        tries: int = 1,
        queue: str = "",
    ) -> None:
        """A POST if it has a body. Requests that name one queue go one at a time, in order."""
        tag = secrets.token_hex(8)
        self._expected[tag] = then
        request = _request(path, token) | {"body": None if body is None else to_json(body)}
        self._effect("room_call", **request, tag=tag, tries=tries, queue=queue)

    async def take_reply(self, tag: str, text: str) -> Answer:
        then = self._expected.pop(tag, None)
        return await then(Reply.read(text)) if then else None

    def follow(self, code: str, token: str, after: int) -> str:
        """Have a room's log delivered in place of any other. Returns the tag of its deliveries."""
        tag = secrets.token_hex(8)
        self._effect("room_follow", **_request(f"rooms/{code}/events", token), after=after, tag=tag)
        return tag

    def unfollow(self) -> None:
        self._effect("room_unfollow")


def _request(path: str, token: str) -> dict[str, Any]:
    headers = {"Wellplayed-Protocol": str(PROTOCOL), "Prefer": "event-age"}
    if token:
        headers["Authorization"] = f"Bearer {token}"
    return {"url": f"api/v1/{path}", "headers": headers}
