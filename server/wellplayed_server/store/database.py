"""What the store needs of a database, beyond the SQL that SQLite and PostgreSQL share."""

import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager
from typing import Any, Protocol

from sqlalchemy import Connection, Engine, TableClause

Change = tuple[int, int] | None
"""A room's id and the number of its latest step. None: any room may have changed."""


class StoreUnavailable(Exception):
    """The database cannot be used, for the reason given."""


class Database(Protocol):
    engine: Engine
    """For reading."""
    insert: Callable[[TableClause], Any]
    """This dialect's INSERT, which has ON CONFLICT."""

    def transaction(self) -> AbstractContextManager[Connection]:
        """For writing. It ends once its changes are on the disk."""

    def add_steps(self, rows: list[dict[str, Any]]) -> None:
        """Insert them in one commit."""

    def notify(self, latest_steps: Mapping[int, int]) -> None:
        """Tell other processes how far these rooms have come."""

    def changes(self, stop: threading.Event) -> Iterator[Change]:
        """What other processes store, until `stop`."""

    def close(self) -> None: ...
