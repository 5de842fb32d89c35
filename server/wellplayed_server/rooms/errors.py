"""How the API says no, and how it owns up to a room that it cannot read."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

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
