"""PostgreSQL: a pool of connections, and one more that listens for other processes."""

import json
import threading
from collections.abc import Callable, Iterator, Mapping
from typing import Any, cast

import psycopg
from sqlalchemy import URL, TableClause, create_engine, event, text
from sqlalchemy.dialects import postgresql

from wellplayed_server.store.database import Change, StoreUnavailable

_CHANNEL = "wellplayed_steps"
_CONNECTIONS = 9
_TIMEOUT_SECONDS = 10
_STOP_CHECK_SECONDS = 0.1  # psycopg wakes this often in any case.

# Without these, a database that vanishes unannounced is waited for as long as TCP likes.
_CONNECTION_DEFAULTS = {
    "application_name": "wellplayed",
    "connect_timeout": str(_TIMEOUT_SECONDS),
    "keepalives_idle": str(_TIMEOUT_SECONDS),
    "keepalives_interval": "2",
    "tcp_user_timeout": str(_TIMEOUT_SECONDS * 1000),
}
_WAIT_FOR_THE_DISK = (
    "SELECT set_config('synchronous_commit', 'on', false) "
    "WHERE current_setting('synchronous_commit') = 'off'"
)
# One round trip and one commit. The order keeps two processes from deadlock.
_ADD_STEPS = text("""
WITH new AS (SELECT * FROM json_populate_recordset(NULL::steps, :rows))
INSERT INTO steps SELECT * FROM new WHERE room IN (
    SELECT room FROM new GROUP BY room
    HAVING min(number) > (SELECT max(number) FROM steps WHERE steps.room = new.room)
) ORDER BY room, number RETURNING room""")
_NOTIFY = text(f"SELECT pg_notify('{_CHANNEL}', news) FROM unnest(CAST(:news AS text[])) news")


class Postgres:
    def __init__(self, url: URL) -> None:
        self.engine = create_engine(
            url.set(drivername="postgresql+psycopg", query={**_CONNECTION_DEFAULTS, **url.query}),
            isolation_level="AUTOCOMMIT",
            hide_parameters=True,
            pool_size=_CONNECTIONS,
            max_overflow=0,
            pool_timeout=_TIMEOUT_SECONDS,
        )
        event.listen(self.engine, "connect", lambda driver, _: driver.execute(_WAIT_FOR_THE_DISK))
        self.insert: Callable[[TableClause], Any] = postgresql.insert
        # Whatever the database's default: a migration that waited its turn must see the one before.
        self.transaction = self.engine.execution_options(isolation_level="READ COMMITTED").begin

    def add_steps(self, rows: list[dict[str, Any]]) -> set[int]:
        """Returns the rooms left out, which have moved on. That is common, so it is no error."""
        with self.engine.connect() as connection:
            added = connection.scalars(_ADD_STEPS, {"rows": json.dumps(rows, ensure_ascii=False)})
            return {row["room"] for row in rows}.difference(added)

    def notify(self, latest_steps: Mapping[int, int]) -> None:
        """After the commit: within it, each commit in the cluster would wait for the last."""
        news = [f"{room} {number}" for room, number in latest_steps.items()]
        with self.engine.connect() as connection:
            connection.execute(_NOTIFY, {"news": news})

    def changes(self, stop: threading.Event) -> Iterator[Change]:
        with self.engine.connect() as connection:
            # SQLAlchemy has no call of its own for receiving notifications.
            driver = cast("psycopg.Connection[Any]", connection.connection.driver_connection)
            try:
                connection.exec_driver_sql(f"LISTEN {_CHANNEL}")
                yield None  # Whatever was sent while nobody listened is gone.
                while not stop.is_set():
                    for notice in driver.notifies(timeout=_STOP_CHECK_SECONDS):
                        room, number = notice.payload.split()
                        yield int(room), int(number)
            except psycopg.Error as error:
                raise StoreUnavailable(str(error)) from error
            finally:
                connection.invalidate()  # Or it would go on listening, unread, in the pool.

    def close(self) -> None:
        self.engine.dispose()
