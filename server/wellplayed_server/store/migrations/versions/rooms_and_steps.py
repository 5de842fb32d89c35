"""Rooms, their steps, their snapshots and their packs."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "packs",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("body", sa.Text, nullable=False),
    )
    op.create_table(
        "rooms",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("code", sa.Text, nullable=False),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("seed", sa.Text, nullable=False),
        sa.Column("pack", sa.Text, sa.ForeignKey("packs.digest"), nullable=False),
        sa.Column("active_at", sa.BigInteger, nullable=False),
        sa.Column("host_seen_at", sa.BigInteger, nullable=False),
        sa.UniqueConstraint("code", name="one_room_a_code"),
        sa.UniqueConstraint("key", name="one_room_a_request"),
    )
    op.create_table(
        "steps",
        _room_column(),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("phone", sa.Integer, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("entries", sa.Text, nullable=False),
        sa.Column("answer", sa.Text, nullable=False),
        sa.Column("stored_at", sa.BigInteger, nullable=False),
        sa.Column("token_hash", sa.Text),
        sa.UniqueConstraint("room", "key", name="one_step_a_request"),
    )
    op.create_index("steps_by_version", "steps", ["room", "version"])
    op.create_table("snapshots", _room_column(), sa.Column("body", sa.Text, nullable=False))


def _room_column() -> sa.Column[int]:
    room = sa.ForeignKey("rooms.id", ondelete="CASCADE")
    return sa.Column("room", sa.BigInteger, room, primary_key=True, autoincrement=False)
