"""How much, how often and for how long. docs/limits.md states the same figures."""

from typing import NamedTuple

SECOND, MINUTE, HOUR = 1000, 60_000, 3_600_000

BODY_BYTES = 64 * 1024
BODY_WITH_PACK_BYTES = 8 * 1024 * 1024
VALUES = 1_000_000  # The densest pack that fits in a body has a few less.
NESTING = 16
LARGEST_NUMBER = 2**53
COMMAND_ID_LENGTHS = range(1, 129)
# Whoever knows a create's or a join's id can get its token again, so it must be unguessable.
RETRY_ID_LENGTHS = range(16, 129)

ROOMS = 5_000
ROOMS_PER_ADDRESS = 600
PHONES_EVER = 1_000
EVENTS = 100_000
REQUESTS = 500_000
STREAMS = 5_000
STREAMS_PER_PHONE = 4
WATCHERS = 50

IDLE_ROOM = 24 * HOUR
AWAY = 25 * SECOND
HOST_AWAY = 45 * SECOND
HEARTBEAT = 10 * SECOND
OUTAGE = 15 * SECOND  # A shorter one looks like the time between two stored visits.
ARRIVAL_SECONDS = 60  # For a request's headers, and again for its body.
EARLY_TICK = 50
MAINTENANCE_SECONDS = 5
YIELD_SECONDS = 0.002  # Between the parts of a long job, to let other rooms' commands in.


class Rate(NamedTuple):
    burst: int
    per_second: float


COMMANDS = Rate(400, 40)  # By phone; the rest are by address.
NEW_ROOMS = Rate(600, 1 / 30)
JOINS = Rate(2_000, 2)
WRONG_CODES = Rate(100, 1 / 10)
DOWNLOADED_KB = Rate(500_000, 5_000)

# A large request counts once more for each of these that it holds.
BYTES_PER_COMMAND = 1_000
BYTES_PER_NEW_ROOM = 100_000
EVENTS_PER_KB = 10  # Roughly, so that history can be charged for before it is read.
