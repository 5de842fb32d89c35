"""The columns that queries use. The migrations give their types and constraints.

Times are milliseconds since 1970.
"""

from typing import NamedTuple

from sqlalchemy import column, table


class RoomRow(NamedTuple):
    id: int  # Unlike a code, never used again.
    code: str
    key: str  # Names the request that made the room, so that a retry finds it.
    seed: str
    pack: str
    active_at: int


class Step(NamedTuple):
    """One request to a room, what it added to the log (perhaps nothing), and its answer.

    Steps are numbered without gaps, and a number or a key can be stored only once. So one INSERT
    proves both that the request is new and that it was judged against the latest state.
    """

    room: int
    number: int
    key: str
    phone: int
    version: int  # Of the log, after this step.
    entries: str
    answer: str
    stored_at: int
    token_hash: str | None = None  # Set by the step that lets a phone in.


rooms = table("rooms", *map(column, RoomRow._fields), column("host_seen_at"))  # The last is unused.
steps = table("steps", *map(column, Step._fields))
packs = table("packs", column("digest"), column("body"))
snapshots = table("snapshots", column("room"), column("body"))
visits = table("visits", column("room"), column("phone"), column("seen_at"))
