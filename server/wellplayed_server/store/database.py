"""What SQLite and PostgreSQL have in common."""

Change = tuple[int, int] | None
"""A room's id and the number of its latest step. None: any room may have changed."""


class StoreUnavailable(Exception):
    """The database cannot be used, for the reason given."""
