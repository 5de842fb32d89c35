"""Event streams, and rooms that outlive a process or are shared between several."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import event

from tests.server.phones import failure
from wellplayed_engine.room import PROTOCOL
from wellplayed_server.rooms import codes, limits
from wellplayed_server.rooms.registry import Registry
from wellplayed_server.store import StoreUnavailable


def kinds(messages):
    return [message["type"] for message in messages]


def lengthen(host, commands):
    for number in range(commands):
        host.api.clock.now += 100
        host.do("unlock" if number % 2 else "lock")


def test_a_stream_catches_up_greets_and_then_follows(api):
    ana, ben = api.table()
    api.clock.now += 700
    stream = ben.stream(after=5)
    *missed, greeting = stream.until("heartbeat")
    assert missed == ben.events(after=5)
    assert greeting == {
        "type": "heartbeat",
        "protocol": PROTOCOL,
        "version": missed[-1]["version"],
        "now": 700,
        "phone": 1,
        "host_away": False,
    }
    assert stream.response.headers["X-Accel-Buffering"] == "no"
    version = ana.do("go")
    assert stream.until("talk_ended")[-1]["version"] == version


def test_a_stream_resumes_from_the_last_event_id(api):
    stream = api.create().stream(after=0, **{"Last-Event-ID": "3"})
    assert kinds(stream.until("heartbeat")) == ["seat_added", "heartbeat"]


def test_a_quiet_stream_keeps_beating(api, monkeypatch):
    monkeypatch.setattr(limits, "HEARTBEAT", 10)
    stream = api.create().stream(after=4)
    assert [kinds(stream.until("heartbeat")) for _ in range(3)] == [["heartbeat"]] * 3


def test_a_removed_phone_hears_why_its_stream_ends(api):
    ana, ben = api.table()
    stream = ben.stream()
    stream.until("heartbeat")
    ana.do("remove_seat", seat=1)
    assert kinds(stream) == ["seat_given", "handed_over", "phone_left"]


def test_a_phones_newest_stream_replaces_its_oldest(api):
    host = api.create()
    streams = [host.stream(after=4) for _ in range(limits.STREAMS_PER_PHONE + 1)]
    assert kinds(streams[0]) == ["heartbeat"]
    host.do("lock")
    assert all(stream.until("lock_changed") for stream in streams[1:])


def test_past_the_stream_limit_polling_and_commands_still_work(api, monkeypatch):
    monkeypatch.setattr(limits, "STREAMS", 1)
    ana, ben = api.table()
    stream = ana.stream()
    assert failure(ben.stream().response) == (429, "too_many_streams")
    assert ben.do("go") == ben.events()[-1]["version"]
    stream.response.close()
    assert ben.stream().response.status_code == 200


def test_two_processes_serve_one_room(start_api, database, monkeypatch):
    monkeypatch.setattr(limits, "HEARTBEAT", 60_000)
    host = start_api(database).create()
    elsewhere = host.on(start_api(database))
    stream = elsewhere.stream()
    stream.until("heartbeat")
    guest = host.invite("Ben")
    assert kinds(stream.until("seat_added")) == ["phone_joined", "seat_added"]
    stream.response.close()
    # Each of these would be refused by a process that trusted its own memory.
    host.do("start")
    guest.on(elsewhere.api).do("pause")
    host.do("resume")
    assert elsewhere.events() == host.events()


def test_moves_sent_together_and_twice_each_count_once(start_api, database):
    phones = start_api(database).table(names=[f"Player {number}" for number in range(8)])
    other = start_api(database)
    before = phones[0].do("go")
    moves = [(phone, phone.legal()[0]) for phone in phones]
    sends = [(sender, move) for phone, move in moves for sender in (phone, phone.on(other))]
    with ThreadPoolExecutor(len(sends)) as pool:
        answers = list(pool.map(lambda send: send[0].post(send[1], "move").json, sends))
    assert answers[::2] == answers[1::2]
    assert sorted(each["seat"] for each in phones[0].events(before)) == list(range(8))


def test_the_host_is_seen_by_every_process_and_is_given_time_after_a_restart(start_api, database):
    api, other = start_api(database), start_api(database)
    host, guest = api.table()
    api.clock.now += limits.HOUR
    assert not guest.on(start_api(database)).heartbeat()["host_away"]
    assert guest.on(other).heartbeat()["host_away"]
    host.events()
    api.rooms.maintain()
    assert failure(guest.on(other).post({"type": "take_over"})) == (409, "host_present")


@pytest.mark.parametrize("damage", [None, "{", '{"engine": "older", "room": 5}'])
@pytest.mark.slow
def test_a_restart_resumes_a_long_room_with_or_without_its_snapshot(start_api, tmp_path, damage):
    api = start_api(tmp_path / "rooms.db")
    host, guest = api.table()
    lengthen(host, 210)
    api.rooms.maintain()
    room_id = api.rooms.store.room("code", host.code).id
    assert api.rooms.store.snapshot(room_id)
    if damage:
        api.rooms.store.save_snapshot(room_id, damage)
    api.clock.now += 500
    resumed = guest.on(start_api(tmp_path / "rooms.db"))
    assert resumed.heartbeat() == guest.heartbeat()
    assert resumed.do("go") == host.room().version
    assert [each["version"] for each in resumed.events(3)] == list(range(4, 220))


def test_a_command_is_one_statement_however_long_the_log(api):
    host, _ = api.table()
    lengthen(host, 300)
    statements = []

    @event.listens_for(api.rooms.store._database.engine, "before_cursor_execute")
    def note(connection, cursor, statement, *_):
        statements.append(statement.split()[0])

    host.do("go")
    assert [verb for verb in statements if verb != "PRAGMA"] == ["BEGIN", "INSERT"]


@pytest.mark.parametrize(("notified", "verbs"), [(True, "SI"), (False, "ISI")])
def test_a_move_made_elsewhere_costs_the_next_one_a_single_read(
    start_api, database, monkeypatch, notified, verbs
):
    monkeypatch.setattr(Registry, "_listen", lambda registry: None)
    host, other = start_api(database).create(), start_api(database)
    host.on(other).events()
    host.do("lock")
    if notified:
        other.rooms.cached(host.code).note_step_elsewhere(2)
    statements = []

    @event.listens_for(other.rooms.store._database.engine, "before_cursor_execute")
    def note(connection, cursor, statement, *_):
        if "steps" in statement.replace("wellplayed_steps", "") or "rooms" in statement:
            statements.append("I" if "INSERT" in statement else "S")

    assert host.on(other).do("unlock") == 6
    assert "".join(statements) == verbs


def test_maintenance_makes_up_for_a_lost_notification(start_api, database, monkeypatch):
    monkeypatch.setattr(limits, "HEARTBEAT", 600_000)
    monkeypatch.setattr(Registry, "_listen", lambda registry: None)
    host, other = start_api(database).create(), start_api(database)
    stream = host.on(other).stream()
    stream.until("heartbeat")
    host.do("lock")
    other.rooms.maintain()
    assert kinds(stream.until("lock_changed")) == ["lock_changed"]


def test_maintenance_is_done_unasked_and_goes_on_after_a_failure(start_api, tmp_path, monkeypatch):
    attempts = threading.Semaphore(0)

    def fail(registry):
        attempts.release()
        raise StoreUnavailable("it is down")

    monkeypatch.setattr(Registry, "maintain", fail)
    start_api(tmp_path / "rooms.db", maintenance_seconds=0.01)
    assert all(attempts.acquire(timeout=60) for _ in range(2))


def test_an_idle_room_expires_and_its_code_can_be_used_again(start_api, database, monkeypatch):
    api, other = start_api(database), start_api(database)
    idle, busy = api.create(), api.create()
    idle.on(other).events()
    api.clock.now += limits.IDLE_ROOM
    busy.events()
    idle.watcher.events()
    api.rooms.maintain()
    api.clock.now += limits.MINUTE
    api.rooms.maintain()
    assert busy.do("lock")
    assert failure(idle.call("GET", "events")) == (404, "no_such_room")

    monkeypatch.setattr(codes, "new_code", lambda: idle.code)
    reborn = api.create(name="Zoë")
    assert failure(idle.on(other).post({"type": "lock"})) == (404, "no_such_room")
    assert reborn.on(other).room().members.seats[0].name == "Zoë"


@pytest.mark.slow
def test_a_database_outage_is_a_503_and_the_retry_counts_once(start_api, postgres):
    api = start_api(postgres.empty_database())
    host = api.create()
    postgres.allow_connections(False)
    postgres.drop_connections()
    assert failure(api.call("GET", "/health")) == (503, "unavailable")
    assert failure(host.post({"type": "lock"}, "once")) == (503, "unavailable")
    postgres.allow_connections(True)
    assert host.post({"type": "lock"}, "once").json == {"version": 5}
