"""The one shape in which the API says no."""


class Rejected(Exception):
    """Answered as `{"error": code, "message": message}` with this status."""

    def __init__(self, status: int, code: str, message: str, retry_after: int | None = None):
        super().__init__(message)
        self.status, self.code, self.retry_after = status, code, retry_after


def no_such_room() -> Rejected:
    return Rejected(404, "no_such_room", "There is no room with that code. It may have expired.")


def removed() -> Rejected:
    return Rejected(403, "removed", "This phone is no longer in the room.")
