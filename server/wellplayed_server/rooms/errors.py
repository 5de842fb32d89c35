"""How the API says no. Whatever goes wrong under /api is answered in JSON."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from flask import Blueprint, Response, jsonify, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from wellplayed_engine import Refused
from wellplayed_engine.serialization import Malformed
from wellplayed_server.store import StoreUnavailable

log = logging.getLogger(__name__)


class ApiError(Exception):
    """Answered as `{"error": code, "message": message, **more}` with this status."""

    def __init__(
        self, status: int, code: str, message: str, retry_after: int | None = None, **more: object
    ):
        super().__init__(message)
        self.status, self.code, self.retry_after, self.more = status, code, retry_after, more


def no_such_room() -> ApiError:
    return ApiError(404, "no_such_room", "There is no room with that code. It may have expired.")


def removed() -> ApiError:
    return ApiError(403, "removed", "This phone is no longer in the room.")


@contextmanager
def reading_stored(code: str, part: str) -> Iterator[None]:
    """Here, data that cannot be read is the server's fault and not the caller's."""
    try:
        yield
    except (ValueError, LookupError, TypeError) as error:
        log.error("Room %s is damaged in the database, at %s: %r", code, part, error)
        message = "The server's copy of this room is damaged. Please start a new room."
        raise ApiError(500, "damaged_room", message) from error


def register_error_handlers(blueprint: Blueprint) -> None:
    @blueprint.app_errorhandler(UnicodeDecodeError)
    def unreadable_query(error: UnicodeDecodeError) -> Response:
        if error.object != request.query_string:
            raise error
        return _answer(ApiError(400, "bad_request", "The address's query is not valid UTF-8."))

    @blueprint.errorhandler(Malformed)
    def malformed(error: Malformed) -> Response:
        return _answer(ApiError(400, "malformed", f"This request cannot be read: {error}."))

    @blueprint.errorhandler(Refused)
    def refused_in_any_room(error: Refused) -> Response:
        return _answer(ApiError(400, error.code, str(error)))

    @blueprint.errorhandler(StoreUnavailable)
    def unavailable(error: StoreUnavailable) -> Response:
        log.warning("The database failed: %s", error)
        message = "The server cannot use its database. Please try again."
        return _answer(ApiError(503, "unavailable", message, retry_after=1))

    @blueprint.app_errorhandler(HTTPException)
    def other(error: HTTPException) -> Response | HTTPException:
        if not request.path.startswith("/api/"):
            return error
        if isinstance(error, NotFound):
            return _answer(ApiError(404, "no_such_route", "The API has no such route."))
        if isinstance(error, MethodNotAllowed):
            method = "GET" if "GET" in (error.valid_methods or ()) else "POST"
            response = _answer(ApiError(405, "wrong_method", f"This route takes {method}."))
            response.allow.add(method)
            return response
        code = error.name.lower().replace(" ", "_")
        return _answer(ApiError(error.code or 500, code, error.description or error.name))

    blueprint.register_error_handler(ApiError, _answer)


def _answer(error: ApiError) -> Response:
    response = jsonify(error=error.code, message=str(error), **error.more)
    response.status_code = error.status
    if error.retry_after:
        response.headers["Retry-After"] = str(error.retry_after)
    if error.status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    if error.status == 408:
        response.headers["Connection"] = "close"  # The rest of the body may yet arrive.
    return response
