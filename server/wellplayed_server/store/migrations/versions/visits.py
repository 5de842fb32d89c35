"""When each phone was last heard from.

No foreign key: visits are written late and in bulk, when one of their rooms may have gone.
"""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.create_table(
        "visits",
        sa.Column("room", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("phone", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("seen_at", sa.BigInteger, nullable=False),
    )
