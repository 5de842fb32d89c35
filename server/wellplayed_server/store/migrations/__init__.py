"""Alembic migrations, run whenever a store is opened."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import Connection, func, select

from wellplayed_server.store.database import StoreUnavailable

MIGRATION_LOCK = int.from_bytes(b"wellplay")


def upgrade(connection: Connection) -> None:
    """In the connection's transaction, so whole or not at all, and one process at a time."""
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    if connection.dialect.name == "postgresql":  # SQLite has only one writer anyway.
        connection.execute(select(func.pg_advisory_xact_lock(MIGRATION_LOCK)))
    config.attributes["connection"] = connection
    try:
        command.upgrade(config, "head")
    except CommandError as error:
        raise StoreUnavailable(f"a newer Well Played has written to it ({error})") from error
