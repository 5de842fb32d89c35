"""A move is acknowledged once it is on the disk, and moves that wait for the disk go together."""

import queue
import sqlite3
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest

from tests.helpers.serving import environment
from tests.server.phones import failure
from wellplayed_server.store import Store, StoreUnavailable


class SlowDisk:
    """Holds the first commit until `release`, and notes how many steps each commit had."""

    def __init__(self, api, pool):
        self.commits, self.failure = [], None
        self._api, self._pool = api, pool
        self._entered, self._released = queue.Queue(), threading.Event()
        self._add_steps, api.rooms.store.add_steps = api.rooms.store.add_steps, self._commit

    def hold(self, request, *others):
        """Returns their futures once the first is at the disk and the others are waiting for it."""
        futures = [self._pool.submit(request)]
        self._entered.get(timeout=60)
        for waiting, other in enumerate(others):
            futures.append(self._pool.submit(other))
            while self._api.rooms.writer._jobs.qsize() == waiting:
                assert not futures[-1].done(), futures[-1].result().json
                time.sleep(0.001)
        return futures

    def release(self):
        self._released.set()

    def _commit(self, by_room):
        self.commits.append(sum(map(len, by_room)))
        self._entered.put(None)
        self._released.wait()
        if self.failure:
            raise self.failure
        return self._add_steps(by_room)


@contextmanager
def slow_disk(api):
    with ThreadPoolExecutor(20) as pool:
        disk = SlowDisk(api, pool)
        try:
            yield disk
        finally:
            disk.release()


def add_seat(phone, name, key=None):
    return lambda: phone.post({"type": "add_seat", "value": name}, key)


def names(phone):
    return [seat.name for seat in phone.room().members.seats]


def test_moves_that_wait_for_the_disk_share_a_commit_and_none_is_seen_before(start_api, database):
    api = start_api(database)
    ana, zoe = api.create(), api.create(name="Zoë")
    with slow_disk(api) as disk:
        moves = disk.hold(
            add_seat(ana, "Ben"),
            *(add_seat(phone, name) for name in ("Cy", "Di") for phone in (ana, zoe)),
            add_seat(zoe, "Di"),
        )
        assert (names(ana), names(zoe)) == (["Ana"], ["Zoë"])
        assert not any(move.done() for move in moves)
    assert [move.result().json.get("version") for move in moves] == [5, 6, 5, 7, 6, None]
    assert failure(moves[-1].result()) == (409, "bad_name")
    assert disk.commits == [1, 5]
    assert names(ana.on(start_api(database))) == ["Ana", "Ben", "Cy", "Di"]


def test_copies_of_a_request_count_once_and_cost_their_neighbours_nothing(start_api, database):
    api = start_api(database)
    ana, zoe = api.create(), api.create(name="Zoë")
    with slow_disk(api) as disk:
        moves = disk.hold(
            *[add_seat(ana, "Ben", "stored")] * 2,
            add_seat(ana, "Cy"),
            *[add_seat(zoe, "Di", "waiting")] * 2,
        )
    assert [move.result().json["version"] for move in moves] == [5, 5, 6, 5, 5]
    assert (names(ana), names(zoe)) == (["Ana", "Ben", "Cy"], ["Zoë", "Di"])


def test_a_commit_that_fails_acknowledges_nothing_and_uses_up_no_id(api):
    ana = api.create()
    with slow_disk(api) as disk:
        disk.failure = StoreUnavailable("the disk is full")
        moves = disk.hold(add_seat(ana, "Ben", "1"), add_seat(ana, "Cy"), add_seat(ana, "Cy"))
    assert {failure(move.result()) for move in moves} == {(503, "unavailable")}
    assert names(ana) == ["Ana"]
    disk.failure = None
    assert add_seat(ana, "Ben", "1")().json == {"version": 5}


def test_sqlite_syncs_every_commit(api):
    with api.rooms.store._database.transaction() as connection:
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2  # FULL
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1


@pytest.mark.slow
@pytest.mark.parametrize(("default", "used"), [("off", "on"), ("remote_apply", "remote_apply")])
def test_postgresql_waits_for_the_disk_whatever_its_default(postgres, default, used):
    database = postgres.empty_database()
    postgres.set_default("synchronous_commit", default)
    with closing(Store(database)) as store, store._database.engine.connect() as connection:
        assert connection.exec_driver_sql("SHOW synchronous_commit").scalar() == used


def test_a_write_waits_for_another_process_to_finish_its_own(api, tmp_path):
    ana = api.create()
    with ThreadPoolExecutor() as pool, closing(sqlite3.connect(tmp_path / "rooms.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        move = pool.submit(add_seat(ana, "Ben"))
        assert names(ana) == ["Ana"]
        other.commit()
    assert move.result().json == {"version": 5}


WHILE_SYNCING = """
from gevent import monkey
disk = monkey.get_original("threading", "Lock")()
monkey.patch_all()
import sys, gevent
from sqlalchemy import event
from wellplayed_server.store import Store

store, waits = Store(sys.argv[1]), []

@event.listens_for(store._database.engine, "commit")
def wait_for_the_disk(connection):
    waits.append("began")
    waits.append("ended" if disk.acquire(timeout=30) else "stopped every greenlet")

disk.acquire()
writing = gevent.spawn(store._write)
while not waits:
    gevent.sleep(0.01)
waits.append(f"read {store.count_rooms()} rooms")
disk.release()
writing.get()
print(*waits, sep=", ")
"""


@pytest.mark.slow
def test_other_greenlets_run_and_read_while_sqlite_waits_for_the_disk(tmp_path):
    command = [sys.executable, "-c", WHILE_SYNCING, tmp_path / "rooms.db"]
    output = subprocess.check_output(command, env=environment(), text=True)
    assert output == "began, read 0 rooms, ended\n"
