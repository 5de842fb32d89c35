"""The tables as they stand after every migration. Times are milliseconds since 1970."""

from typing import NamedTuple

from sqlalchemy import (
    BigInteger,
    Column,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

metadata = MetaData()

packs = Table(
    "packs",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("body", Text, nullable=False),
)

rooms = Table(
    "rooms",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("code", Text, nullable=False),
    Column("key", Text, nullable=False),
    Column("seed", Text, nullable=False),
    Column("pack", Text, ForeignKey("packs.digest"), nullable=False),
    Column("active_at", BigInteger, nullable=False),
    Column("host_seen_at", BigInteger, nullable=False, default=0),  # Unused: see `visits`.
    UniqueConstraint("code", name="one_room_a_code"),
    UniqueConstraint("key", name="one_room_a_request"),
)

steps = Table(
    "steps",
    metadata,
    Column("room", BigInteger, ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("key", Text, nullable=False),
    Column("phone", Integer, nullable=False),
    Column("version", Integer, nullable=False),
    Column("entries", Text, nullable=False),
    Column("answer", Text, nullable=False),
    Column("stored_at", BigInteger, nullable=False),
    Column("token_hash", Text),
    UniqueConstraint("room", "key", name="one_step_a_request"),
    Index("steps_by_version", "room", "version"),
)

snapshots = Table(
    "snapshots",
    metadata,
    Column(
        "room",
        BigInteger,
        ForeignKey("rooms.id", ondelete="CASCADE"),
        primary_key=True,
        autoincrement=False,
    ),
    Column("body", Text, nullable=False),
)

# No foreign key: visits are written late and in bulk, when one of their rooms may have gone.
visits = Table(
    "visits",
    metadata,
    Column("room", BigInteger, primary_key=True, autoincrement=False),
    Column("phone", Integer, primary_key=True, autoincrement=False),
    Column("seen_at", BigInteger, nullable=False),
)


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
