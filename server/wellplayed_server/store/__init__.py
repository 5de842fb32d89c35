"""Where rooms are kept: SQLite by default, or PostgreSQL for several processes."""

from wellplayed_server.store.database import StoreUnavailable
from wellplayed_server.store.schema import RoomRow, Step
from wellplayed_server.store.store import Store

__all__ = ["RoomRow", "Step", "Store", "StoreUnavailable"]
