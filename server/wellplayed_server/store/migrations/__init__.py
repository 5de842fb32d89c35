"""Alembic migrations, run whenever a store is opened."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError

from wellplayed_server.store.database import Database, StoreUnavailable


def upgrade(database: Database) -> None:
    """Migrate whole or not at all, and one process at a time."""
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    with database.transaction() as connection:
        database.lock_for_migration(connection)
        config.attributes["connection"] = connection
        try:
            command.upgrade(config, "head")
        except CommandError as error:
            raise StoreUnavailable(f"a newer Well Played has written to it ({error})") from error
