"""Reading a request's JSON, so that nothing malformed reaches the engine or the database."""

import re
from collections.abc import Collection
from typing import Any

import gevent
from flask import request
from werkzeug.exceptions import RequestEntityTooLarge

from wellplayed_engine.serialization import Malformed, parse_json
from wellplayed_server.rooms import limits
from wellplayed_server.rooms.errors import ApiError

# PostgreSQL cannot store the first, and UTF-8 cannot carry the rest.
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def receive_body(most: int) -> bytes:
    # One byte over: a chunked body is cut off at the limit, not refused.
    request.max_content_length = most + 1
    try:
        with gevent.Timeout(limits.ARRIVAL_SECONDS):
            raw = request.get_data()
    except gevent.Timeout:
        message = f"A request must arrive within {limits.ARRIVAL_SECONDS} s."
        raise ApiError(408, "too_slow", message) from None
    except RequestEntityTooLarge:
        raise too_large("This request", most) from None
    if len(raw) > most:
        raise too_large("This request", most)
    return raw


def parse_body(raw: bytes, required: Collection[str], optional: Collection[str]) -> dict[str, Any]:
    # What parsing costs goes by values and not by bytes. Each value follows one of these marks.
    if sum(map(raw.count, b",[{")) > limits.VALUES:
        raise too_large("This request", limits.VALUES, "values")
    body = parse_json(raw)
    if not isinstance(body, dict):
        raise Malformed("the body should be a JSON object")
    _check_values(body, depth=1)
    if unknown := body.keys() - {*required, *optional}:
        raise Malformed(f"the body has no field called {min(unknown)[:40]!r}")
    if missing := set(required) - body.keys():
        raise Malformed(f"the body lacks {min(missing)!r}")
    return body


def read_id(value: Any, lengths: range) -> str:
    if type(value) not in (str, int) or len(str(value)) not in lengths:
        raise Malformed(f"id should be text of {lengths[0]} to {lengths[-1]} characters")
    return str(value)


def read_count(text: str, name: str) -> int:
    if not re.fullmatch("[0-9]{1,15}", text):
        raise Malformed(f"{name} should be a whole number, from 0 and of at most 15 digits")
    return int(text)


def too_large(what: str, most: int, unit: str = "bytes") -> ApiError:
    return ApiError(413, "too_large", f"{what} can be at most {most:,} {unit}.")


def _check_values(value: Any, depth: int) -> None:
    if isinstance(value, str):
        if _UNSTORABLE.search(value):
            raise Malformed("text cannot hold a NUL or half of a surrogate pair")
    elif isinstance(value, (int, float)):
        if not abs(value) <= limits.LARGEST_NUMBER:  # Nor is NaN.
            raise Malformed(f"a number can be at most {limits.LARGEST_NUMBER:,}")
    elif value is not None:
        if depth > limits.NESTING:
            raise Malformed(f"the body is nested more than {limits.NESTING} deep")
        for item in (*value, *value.values()) if isinstance(value, dict) else value:
            _check_values(item, depth + 1)
