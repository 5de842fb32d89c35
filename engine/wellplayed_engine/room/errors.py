"""Why a room refuses what a game alone would not."""

from wellplayed_engine.errors import Refused


class Forbidden(Refused):
    """Not this phone's to do, whatever the position."""


class NotHost(Forbidden):
    code = "not_host"


class NotYourSeat(Forbidden):
    code = "not_your_seat"


class WhichSeat(Refused):
    code = "which_seat"


class WhichOffer(WhichSeat):
    """`names` are those under which the phone could join."""

    def __init__(self, names: list[str]) -> None:
        super().__init__("The host is keeping a place for somebody. Say who you are.")
        self.names = names


class NotStarted(Refused):
    code = "not_started"


class AlreadyStarted(Refused):
    code = "already_started"


class Overtaken(Refused):
    code = "overtaken"


class RoomLocked(Refused):
    code = "room_locked"


class RoomFull(Refused):
    code = "room_full"


class HostPresent(Refused):
    code = "host_present"
