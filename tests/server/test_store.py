"""The store, on SQLite and on PostgreSQL."""

import multiprocessing
import queue
import stat
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

import pytest
from sqlalchemy import TableClause, create_engine, func, inspect, select

from wellplayed_server.store import RoomRow, Step, Store, StoreUnavailable, schema
from wellplayed_server.store.migrations import MIGRATION_LOCK

ROOM = RoomRow(2**62, "BCDF", "request", "seed", "digest", 1000)


def step(number, key=None, version=None, entries='["entry"]', room=ROOM.id):
    return Step(room, number, key or f"key {number}", 0, version or number, entries, "{}", 1000)


def add(store, *steps):
    return not store.add_steps([steps])


def connect(database):
    url = database.replace("postgresql:", "postgresql+psycopg:")
    return create_engine(url if "://" in url else f"sqlite:///{url}").begin()


@pytest.fixture
def store(database):
    with closing(Store(database)) as store:
        assert store.add_room(ROOM, step(1), lambda: "the pack")
        yield store


def test_a_room_outlives_the_process_that_stored_it(store, database):
    add(store, step(2))
    with closing(Store(database)) as reopened:
        assert reopened.room("code", "BCDF") == reopened.room("key", "request") == ROOM
        assert reopened.steps_after(ROOM.id, 0) == [step(1), step(2)]
        assert reopened.pack("digest") == "the pack"


def test_a_step_is_refused_if_its_number_or_key_is_taken_or_its_room_is_gone(store):
    assert add(store, step(2, "first"))
    assert not add(store, step(2, "judged against an old state"))
    assert not add(store, step(3, "first"))
    assert not add(store, step(1, room=7))
    assert store.steps_after(ROOM.id, 1) == [store.step(ROOM.id, "first")]


def test_a_room_that_is_refused_stores_none_of_its_steps_and_holds_up_no_other(store):
    for room in range(1, 5):
        store.add_room(
            ROOM._replace(id=room, code=str(room), key=str(room)), step(1, room=room), str
        )
    by_room = [[step(2, room=room), step(3, room=room)] for room in range(1, 6)]
    by_room[2][1] = step(3, "key 1", room=3)
    assert store.add_steps(by_room) == {3, 5}
    assert store.latest_steps(range(1, 6)) == {1: 3, 2: 3, 3: 1, 4: 3}


def test_a_room_that_has_moved_on_is_refused_with_its_later_steps_too(store):
    store.add_room(ROOM._replace(id=7, code="GHJK", key="7"), step(1, room=7), str)
    add(store, step(2))
    awkward = step(2, 'Zoë\'s "\\u0000" 🎲', entries='["\\u0000"]', room=7)
    assert store.add_steps([[step(2, "late"), step(3)], [awkward]]) == {ROOM.id}
    assert store.latest_steps([ROOM.id]) == {ROOM.id: 2}
    assert store.steps_after(7, 1) == [awkward]


def test_a_room_with_a_taken_code_leaves_nothing_behind(store):
    rival = ROOM._replace(id=7, key="another", pack="another")
    assert not store.add_room(rival, step(1, room=7), lambda: "another pack")
    assert (store.count_rooms(), store.pack("another")) == (1, None)
    assert store.add_room(rival._replace(code="GHJK"), step(1, room=7), lambda: "another pack")


def test_entries_are_read_by_version_past_steps_that_added_none(store):
    add(store, step(2, version=3, entries="[2,3]"))
    add(store, step(3, version=3, entries="[]"))
    add(store, step(4, version=4, entries="[4]"))
    add(store, step(5, version=5, entries="[5]"))
    found = store.steps_past_version(ROOM.id, 2, limit=2)
    assert [each.entries for each in found] == ["[2,3]", "[4]"]


def test_expiry_takes_an_idle_room_with_all_that_was_only_its_own(store):
    busy = ROOM._replace(id=7, code="GHJK", key="busy", pack="kept")
    store.add_room(busy, step(1, room=7), lambda: "kept pack")
    store.save_snapshot(ROOM.id, "old")
    store.save_snapshot(ROOM.id, "new")
    assert store.snapshot(ROOM.id) == "new"
    store.save_visits({(7, 0): 5000}, now=5000)
    store.expire(idle_since=2000)
    assert store.room("id", 7) == busy._replace(active_at=5000)
    assert store.pack("kept") == "kept pack"
    assert store.room("id", ROOM.id) is store.pack("digest") is store.snapshot(ROOM.id) is None
    assert store.steps_after(ROOM.id, 0) == []


def test_the_migrations_make_the_schema_that_the_queries_expect(store, database):
    with connect(database) as connection:
        made = inspect(connection).get_multi_columns()
    tables = (each for each in vars(schema).values() if isinstance(each, TableClause))
    expected = {"alembic_version": {"version_num"}} | {t.name: {*t.c.keys()} for t in tables}
    assert {name: {each["name"] for each in made[_, name]} for _, name in made} == expected


def test_a_database_from_a_newer_release_is_refused(store, database):
    with connect(database) as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '999'")
    with pytest.raises(StoreUnavailable, match="a newer Well Played"):
        Store(database)


def race(database, start, results):
    start.wait()
    with closing(Store(database)) as store:
        store.add_room(ROOM, step(1), lambda: "the pack")
        results.put([number for number in range(2, 200) if add(store, step(number))])


@pytest.mark.slow
def test_processes_that_start_together_migrate_once_and_never_share_a_step(database):
    context = multiprocessing.get_context("fork")
    start, results = context.Barrier(4), context.Queue()
    racers = [context.Process(target=race, args=(database, start, results)) for _ in range(4)]
    for racer in racers:
        racer.start()
    won = [number for _ in racers for number in results.get(timeout=120)]
    for racer in racers:
        racer.join()
    assert sorted(won) == list(range(2, 200))


@pytest.mark.slow
def test_migrations_take_turns_whatever_the_databases_own_isolation(postgres):
    database = postgres.empty_database()
    postgres.set_default("default_transaction_isolation", "repeatable read")
    with ThreadPoolExecutor() as pool, connect(database) as holder:
        holder.execute(select(func.pg_advisory_xact_lock(MIGRATION_LOCK)))
        opening = [pool.submit(Store, database) for _ in range(2)]
        waiting = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"
        while holder.exec_driver_sql(waiting).scalar() < len(opening):
            assert not wait(opening, timeout=0.01).done, "a migration did not wait"
    for store in opening:
        store.result().close()


@pytest.fixture
def changes(store):
    heard, stop = queue.Queue(), threading.Event()
    listener = threading.Thread(target=lambda: [heard.put(each) for each in store.changes(stop)])
    listener.start()
    assert heard.get(timeout=60) is None
    yield heard
    stop.set()
    listener.join()


def test_a_step_from_another_process_is_noticed_however_large(changes, database):
    with closing(Store(database)) as other:
        add(other, step(2, entries="x" * 100_000))
        other.notify({ROOM.id: 2})
    assert changes.get(timeout=60) == ((ROOM.id, 2) if "://" in database else None)


@pytest.mark.slow
@pytest.mark.parametrize("database", ["postgresql"], indirect=True)
def test_dropped_connections_are_replaced_and_every_room_reread(store, changes, postgres):
    store.count_rooms()
    assert postgres.drop_connections() >= 2
    assert add(store, step(2))
    assert changes.get(timeout=60) is None
    store.notify({ROOM.id: 2})
    assert changes.get(timeout=60) == (ROOM.id, 2)


def test_only_its_owner_can_read_a_sqlite_file(tmp_path):
    with closing(Store(tmp_path / "new folder" / "rooms.db")):
        modes = {stat.S_IMODE(file.stat().st_mode) for file in tmp_path.glob("*/*")}
    assert modes == {0o600}


@pytest.mark.parametrize(
    ("location", "reason"),
    [
        ("mysql://localhost/rooms", "begin with postgresql://"),
        ("postgresql://localhost:port/rooms", "not a valid URL"),
        ("{folder}", "unable to open"),
        ("{folder}/notes.txt", "not a database"),
    ],
)
def test_a_database_that_cannot_be_used_says_why(location, reason, tmp_path):
    (tmp_path / "notes.txt").write_text("Buy oats. " * 100)
    with pytest.raises(StoreUnavailable, match=reason):
        Store(location.format(folder=tmp_path))
