"""The server's own machine goes wrong: its clock, its disk or what is stored on it."""

import sqlite3
from contextlib import closing

import pytest

from tests.server.phones import failure
from wellplayed_server.rooms import limits


def test_a_clock_set_back_stops_neither_phones_nor_the_game(api):
    ana, ben = api.table()
    api.clock.now += 700
    api.rooms.maintain()
    before = ben.heartbeat()["now"]
    api.clock.now -= limits.HOUR
    assert ben.heartbeat()["now"] == before
    api.clock.now += limits.HOST_AWAY + 1
    assert ben.heartbeat()["now"] == before + limits.HOST_AWAY + 1
    assert ben.heartbeat()["host_away"]
    ana.do("tick")
    api.create().invite("Cy")


def test_a_game_stored_before_the_clock_was_set_back_runs_on(api, start_api, tmp_path):
    ana, _ = api.table()
    api.clock.now -= limits.HOUR
    ana = ana.on(start_api(tmp_path / "rooms.db"))
    before = ana.heartbeat()["now"]
    api.clock.now += 300
    assert ana.heartbeat()["now"] == before + 300


def test_a_full_database_is_unhealthy_until_there_is_room(api):
    def allow_pages(count):
        with api.rooms.store._database.transaction() as connection:
            connection.exec_driver_sql(f"PRAGMA max_page_count = {count}").close()

    assert api.call("GET", "/health").status_code == 200
    allow_pages(1)  # SQLite takes this as no more than it has.
    rooms = (api.call("POST", "/rooms", json={"game": "years", "name": "A"}) for _ in range(500))
    assert failure(next(room for room in rooms if room.status_code != 201)) == (503, "unavailable")
    assert failure(api.call("GET", "/health")) == (503, "unavailable")
    allow_pages(10_000)
    assert api.call("GET", "/health").status_code == 200


DAMAGE = [
    "UPDATE steps SET entries = substr(entries, 1, 20) WHERE number = 2",
    "UPDATE steps SET entries = '[]' WHERE number = 2",
    "UPDATE steps SET entries = '[7]' WHERE number = 2",
    "UPDATE steps SET entries = '[{}]' WHERE number = 2",
]


def damage(tmp_path, statement):
    with closing(sqlite3.connect(tmp_path / "rooms.db")) as database, database:
        database.execute(statement)


@pytest.mark.parametrize(
    "statement",
    [
        *DAMAGE,
        "UPDATE steps SET entries = replace(entries, 'seat_added', 'seat_addled')",
        "UPDATE packs SET body = '{}'",
    ],
)
def test_a_damaged_room_is_the_servers_fault_and_is_logged(
    api, start_api, tmp_path, caplog, statement
):
    ana, _ = api.table()
    damage(tmp_path, statement)
    ana = ana.on(start_api(tmp_path / "rooms.db"))
    for response in (ana.call("GET", "events"), ana.post({"type": "tick"}), ana.join("Cy")):
        assert failure(response) == (500, "damaged_room")
    assert f"Room {ana.code} is damaged" in caplog.text


@pytest.mark.parametrize("statement", DAMAGE)
def test_so_is_damage_to_the_history_of_a_room_in_play(api, tmp_path, statement):
    ana = api.create()
    ana.invite("Ben")
    for _ in range(40):
        ana.do("lock")
        ana.do("unlock")
    damage(tmp_path, statement)
    assert failure(ana.call("GET", "events")) == (500, "damaged_room")
    assert list(ana.stream()) == []
