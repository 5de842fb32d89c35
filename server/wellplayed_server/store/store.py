"""Every query that the server makes. The store knows nothing of what a log means."""

import logging
import os
import threading
import time
import uuid
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from sqlalchemy import Executable, bindparam, exc, func, make_url, select

from wellplayed_server.store import migrations
from wellplayed_server.store.database import Change, StoreUnavailable
from wellplayed_server.store.schema import RoomRow, Step, packs, rooms, snapshots, steps, visits
from wellplayed_server.store.sqlite import SQLite

if TYPE_CHECKING:
    from wellplayed_server.store.postgres import Postgres

T = TypeVar("T")
log = logging.getLogger(__name__)

_RELISTEN_SECONDS = 0.5
_PROBE_BYTES = 512 * 1024  # As much as a new room needs: less would fit where rooms do not.
_PROBE_SECONDS = 5

# Built once: these run for most requests, and building a statement costs more than running it.
_ROOMS = select(*rooms.c[RoomRow._fields])
_ROOM_BY = {each.name: _ROOMS.where(each == bindparam("value")) for each in rooms.c}
_STEPS = select(steps).where(steps.c.room == bindparam("room"))
_STEP_BY_KEY = _STEPS.where(steps.c.key == bindparam("key"))
_STEPS_AFTER = _STEPS.where(steps.c.number > bindparam("number")).order_by(steps.c.number)
_VISITS = select(visits.c.phone, visits.c.seen_at).where(visits.c.room == bindparam("room"))


@contextmanager
def _as_unavailable() -> Iterator[None]:
    try:
        yield
    except exc.IntegrityError:
        raise
    except (exc.SQLAlchemyError, OSError) as error:
        raise StoreUnavailable(str(getattr(error, "orig", error)).strip()) from error


def _open(location: str | Path) -> "SQLite | Postgres":
    if "://" not in str(location):
        return SQLite(Path(location))
    try:
        url = make_url(str(location))
    except (exc.ArgumentError, ValueError):
        raise StoreUnavailable("its address is not a valid URL") from None
    if url.get_backend_name() == "sqlite" and url.database:
        return SQLite(Path(url.database))
    if url.get_backend_name() in ("postgresql", "postgres"):
        try:
            # Imported late: psycopg looks for gevent's patches once, as it loads.
            from wellplayed_server.store.postgres import Postgres
        except ImportError as error:
            raise StoreUnavailable(
                "PostgreSQL's client library, libpq, is missing. Install it, or use SQLite"
            ) from error
        return Postgres(url)
    raise StoreUnavailable("its address should be a file's path or begin with postgresql://")


class Store:
    def __init__(self, location: str | Path) -> None:
        """Open a SQLite file or a database URL, and bring its tables up to date."""
        self._writable_until = 0.0
        with _as_unavailable():
            self._database = _open(location)
            try:
                with self._database.transaction() as connection:
                    migrations.upgrade(connection)
            except BaseException:
                self.close()
                raise

    def close(self) -> None:
        self._database.close()

    def add_room(self, room: RoomRow, first: Step, pack: Callable[[], str]) -> bool:
        """False, with nothing stored, if its code or key is taken. Most rooms share their pack."""
        add_room = rooms.insert().values(**room._asdict(), host_seen_at=0)
        writes = [add_room, steps.insert().values(first._asdict())]
        if not self._read(select(packs.c.digest).where(packs.c.digest == room.pack)):
            insert = self._database.insert(packs).values(digest=room.pack, body=pack())
            writes.insert(0, insert.on_conflict_do_nothing())
        return self._write(*writes)

    def add_steps(self, by_room: list[list[Step]]) -> set[int]:
        """Store several rooms' steps in one commit, and return the ids of any rooms refused.

        A room's steps are refused together, if a number or key is taken or the room is gone.
        """
        rows = [step._asdict() for own in by_room for step in own]
        with suppress(exc.IntegrityError):
            return self._run(lambda: self._database.add_steps(rows)) if rows else set()
        if half := len(by_room) // 2:
            return self.add_steps(by_room[:half]) | self.add_steps(by_room[half:])
        return {by_room[0][0].room}

    def notify(self, latest_steps: Mapping[int, int]) -> None:
        """Tell other processes how far these rooms have come. They also check for themselves."""
        with suppress(StoreUnavailable):
            self._run(lambda: self._database.notify(latest_steps))

    def room(self, column: Literal["id", "code", "key"], value: int | str) -> RoomRow | None:
        rows = self._read(_ROOM_BY[column], value=value)
        return RoomRow._make(rows[0]) if rows else None

    def latest_steps(self, ids: Collection[int]) -> dict[int, int]:
        """For each of those rooms that is still there, the number of its latest step."""
        latest = select(func.max(steps.c.number)).where(steps.c.room == rooms.c.id)
        rows = self._read(select(rooms.c.id, latest.scalar_subquery()).where(rooms.c.id.in_(ids)))
        return dict(rows)

    def count_rooms(self) -> int:
        return int(self._read(select(func.count()).select_from(rooms))[0][0])

    def require_writable(self) -> None:
        """A full disk still answers reads, so only a write can tell. Each is believed a while."""
        self.count_rooms()
        if time.monotonic() >= self._writable_until:
            self._writable_until = time.monotonic() + _PROBE_SECONDS
            digest, body = uuid.uuid4().hex, os.urandom(_PROBE_BYTES // 2).hex()
            self._write(packs.insert().values(digest=digest, body=body))
            self._write(packs.delete().where(packs.c.digest == digest))

    def step(self, room: int, key: str) -> Step | None:
        rows = self._read(_STEP_BY_KEY, room=room, key=key)
        return Step._make(rows[0]) if rows else None

    def steps_after(self, room: int, number: int) -> list[Step]:
        return [Step._make(row) for row in self._read(_STEPS_AFTER, room=room, number=number)]

    def steps_past_version(self, room: int, version: int, limit: int) -> list[Step]:
        """The first `limit` steps that took the log past `version`."""
        query = _STEPS.where(steps.c.version > version, steps.c.entries != "[]")
        rows = self._read(query.order_by(steps.c.version).limit(limit), room=room)
        return [Step._make(row) for row in rows]

    def pack(self, digest: str) -> str | None:
        rows = self._read(select(packs.c.body).where(packs.c.digest == digest))
        return rows[0][0] if rows else None

    def snapshot(self, room: int) -> str | None:
        rows = self._read(select(snapshots.c.body).where(snapshots.c.room == room))
        return rows[0][0] if rows else None

    def save_snapshot(self, room: int, body: str) -> None:
        insert = self._database.insert(snapshots).values(room=room, body=body)
        self._write(insert.on_conflict_do_update(index_elements=["room"], set_={"body": body}))

    def save_visits(self, seen: Mapping[tuple[int, int], int], now: int) -> None:
        """When phones were last heard from, by room and phone. It keeps their rooms open."""
        insert = self._database.insert(visits)
        newer = {"seen_at": insert.excluded.seen_at}
        upsert = insert.on_conflict_do_update(index_elements=["room", "phone"], set_=newer)
        # In order, so that two processes cannot deadlock.
        rows = [{"room": key[0], "phone": key[1], "seen_at": seen[key]} for key in sorted(seen)]
        if rows:
            visited = rooms.c.id.in_({room for room, _ in seen})
            self._write(rooms.update().where(visited).values(active_at=now))
            self._write(upsert, rows=rows)

    def visits(self, room: int) -> dict[int, int]:
        return {row.phone: row.seen_at for row in self._read(_VISITS, room=room)}

    def expire(self, idle_since: int) -> None:
        """Delete the rooms last visited before then, and the packs that no room uses."""
        self._write(rooms.delete().where(rooms.c.active_at < idle_since))
        self._write(visits.delete().where(visits.c.seen_at < idle_since))
        self._write(packs.delete().where(packs.c.digest.not_in(select(rooms.c.pack))))

    def changes(self, stop: threading.Event) -> Iterator[Change]:
        """What other processes store, through any outage."""
        while not stop.is_set():
            try:
                with _as_unavailable():
                    yield from self._database.changes(stop)
            except StoreUnavailable as error:
                log.warning("Lost the database's notifications, and will listen again: %s", error)
                stop.wait(_RELISTEN_SECONDS)

    def _read(self, /, query: Executable, **values: Any) -> Sequence[Any]:
        def read() -> Sequence[Any]:
            with self._database.engine.connect() as connection:
                return connection.execute(query, values).all()

        return self._run(read)

    def _write(self, *statements: Executable, rows: list[dict[str, Any]] | None = None) -> bool:
        """In one transaction. False, with nothing stored, if it would break a constraint."""

        def write() -> None:
            with self._database.transaction() as connection:
                for statement in statements:
                    connection.execute(statement, rows)

        with suppress(exc.IntegrityError):
            self._run(write)
            return True
        return False

    def _run(self, query: Callable[[], T]) -> T:
        """Run it once more if the connection was lost. Every query here is safe to run twice."""
        with _as_unavailable():
            try:
                return query()
            except exc.DBAPIError as error:
                if not isinstance(error, exc.IntegrityError):
                    self._writable_until = 0
                if not error.connection_invalidated:
                    raise
                return query()
