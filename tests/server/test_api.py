"""The room API's routes, as a program written against them would use them."""

import random

import pytest

from tests.server.phones import even_pack, failure, play
from wellplayed_engine.packs import Card, Option, Pack, builtin, pack_from_data
from wellplayed_engine.room import PROTOCOL
from wellplayed_engine.serialization import to_data
from wellplayed_server.rooms import limits

RETRY = "a long and random request id"


def test_each_route_answers_in_its_documented_shape(api):
    created = api.call("POST", "/rooms", json={"game": "calories", "name": "Ana"})
    assert (created.status_code, created.json.keys()) == (201, {"code", "seat", "token"})
    host = api.create("calories")
    assert host.legal() == []
    joined = host.join("Ben")
    assert (joined.status_code, joined.json["seat"], len(joined.json)) == (201, 1, 2)
    assert host.legal() == [{"type": "start", "seat": None, "value": None}]
    assert host.post(host.legal()[0]).json == {"version": 7}
    assert host.call("GET", "events?after=6").json == {
        "version": 7,
        "events": [{"version": 7, "at": 0, "type": "started"}],
    }
    assert api.call("GET", "/health").json == {
        "status": "ok",
        "protocol": PROTOCOL,
        "invitation": None,
    }


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "settings"), [("calories", {}), ("years", {"sprint": True, "dice": "auto"})]
)
def test_a_program_that_posts_only_from_legal_finishes_a_game(start_api, database, game, settings):
    phones = start_api(database).table(game, settings=settings)
    room = play(phones, choose=random.Random(1).choice)
    assert phones[1].events()[-1] == {
        "version": room.version,
        "at": room.at,
        "type": "won",
        "seats": list(room.position.state.winners),
    }
    assert phones[0].legal() == phones[1].legal() == []


def test_a_code_is_read_in_either_case(api):
    host = api.create()
    host.code = host.code.lower()
    assert host.invite("Ben").room().members.phones == (0, 1)


def test_the_same_id_gets_the_same_answer_and_changes_nothing(api):
    host = api.create()
    first = host.post({"type": "add_computer"}, "one")
    host.do("lock")
    assert host.post({"type": "add_computer"}, "one").json == first.json
    assert host.post({"type": "unlock"}, "one").json == first.json
    assert host.room().version == first.json["version"] + 1


def test_a_refused_command_stays_refused_when_a_late_copy_arrives(api):
    host = api.create()
    first = host.post({"type": "start"}, "early")
    assert failure(first) == (409, "bad_setup")
    host.invite("Ben")
    assert host.post({"type": "start"}, "early").json == first.json
    assert host.room().position is None


def test_two_phones_may_use_the_same_id(api):
    host = api.create()
    guest = host.invite("Ben")
    host.post({"type": "add_seat", "value": "Cy"}, "1")
    guest.post({"type": "add_seat", "value": "Di"}, "1")
    assert [place.phone for place in host.room().members.places] == [0, 1, 0, 1]


def test_a_retried_create_or_join_makes_no_ghost(api):
    body = {"game": "years", "name": "Ana", "id": RETRY}
    first, second = (api.call("POST", "/rooms", json=body).json for _ in range(2))
    assert first == second
    assert api.rooms.store.count_rooms() == 1
    host = api.create()
    joined = host.join("Ben", id=RETRY).json
    host.do("start")
    assert host.join("Ben", id=RETRY).json == joined
    assert len(host.room().members.places) == 2


def test_a_removed_phone_is_told_so_but_still_gets_its_earlier_answers(api):
    host = api.create()
    guest = host.invite("Ben")
    left = guest.post({"type": "leave"}, "goodbye")
    assert guest.post({"type": "leave"}, "goodbye").json == left.json
    assert failure(guest.post({"type": "add_seat", "value": "Ben"})) == (403, "removed")
    assert failure(guest.call("GET", "events")) == (403, "removed")


def test_a_phone_ahead_of_a_restored_server_learns_the_true_version(api):
    assert api.create().call("GET", "events?after=500").json == {"version": 4, "events": []}


def test_a_room_brings_its_own_pack_filled_out_from_the_built_in_ones(api):
    lunch = Card("Lunch", "1", "At the canteen.", "", (Option("Dal", 400), Option("Pie", 700)))
    host = api.create("calories", pack=to_data(Pack("canteen", (lunch,))))
    pack = pack_from_data(host.watcher.call("GET", "pack").json)
    assert list(pack.stacks["Lunch"].values()) == [lunch]
    assert pack.stacks["Dinner"] == builtin("everyday").stacks["Dinner"]
    assert pack.habits == builtin("habits").habits


def test_game_time_runs_with_the_clock_and_holds_in_a_pause(api):
    host = api.create()
    host.invite("Ben")
    api.clock.now += 9000
    host.do("start")
    api.clock.now += 1200
    host.do("lock")
    api.clock.now += 300
    assert host.heartbeat()["now"] == 1500
    host.do("pause")
    api.clock.now += 60_000
    host.do("resume")
    api.clock.now += 100
    assert host.heartbeat()["now"] == 1600


def test_a_guest_takes_over_only_once_the_host_has_gone_quiet(api):
    host, guest = api.table()
    api.clock.now += limits.HOST_AWAY
    host.events()
    api.clock.now += limits.HOST_AWAY
    assert not guest.heartbeat()["host_away"]
    assert failure(guest.post({"type": "take_over"})) == (409, "host_present")
    api.clock.now += 1
    assert guest.heartbeat()["host_away"]
    guest.do("take_over")
    assert not host.heartbeat()["host_away"]
    assert failure(host.post({"type": "lock"})) == (403, "not_host")


@pytest.mark.parametrize(("offset", "code"), [(-1, "update_app"), (1, "update_server")])
def test_a_phone_on_another_protocol_is_told_what_to_update(api, offset, code):
    host = api.create()
    other, same = ({"Wellplayed-Protocol": str(PROTOCOL + step)} for step in (offset, 0))
    assert failure(host.call("GET", "events", headers=other)) == (426, code)
    assert host.call("GET", "events", headers=same).status_code == 200


def test_no_pick_reaches_another_phone_before_all_are_in(start_api, tmp_path):
    api = start_api(tmp_path / "rooms.db")
    ana, ben = api.table("calories", settings={"mode": "cards"}, pack=even_pack())
    play([ana, ben], until=lambda room: room.position.state.phase == "tie")
    ana.do("settle", value="rock-paper-scissors")
    streams = [phone.stream() for phone in (ana, ben, ana.watcher)]
    ana.do("pick", value="scissors")
    expected = ["scissors", None, None]
    assert [stream.until("picked")[-1]["pick"] for stream in streams] == expected
    restarted = start_api(tmp_path / "rooms.db")
    for phone, pick in zip((ana, ben, ana.watcher), expected, strict=True):
        assert phone.events()[-1]["pick"] == pick
        assert phone.on(restarted).events() == phone.events()
    ben.do("pick", value="rock")
    assert {throw["value"] for throw in ben.events()[-2]["throws"]} == {"scissors", "rock"}
    assert ben.room().position.state.winners == ana.room().position.state.winners == (1,)


def test_no_event_holds_a_cards_calories_before_the_choice(api):
    phones = api.table("calories", settings={"mode": "cards"}, pack=even_pack())
    play(phones, until=lambda room: room.position.state.phase == "chosen")
    assert '"calories":777' not in phones[0].call("GET", "events").text
    play(phones, until=lambda room: room.position.state.phase == "shown")
    assert '"calories":777' in phones[0].call("GET", "events").text


def test_a_locked_room_admits_no_new_watcher_and_keeps_the_one_it_had(start_api, database):
    host = start_api(database).create()
    big_screen, stream = host.watcher, host.watcher.stream()
    big_screen.events()
    host.do("lock")
    assert stream.until("lock_changed")
    elsewhere = start_api(database)
    from_another_room = host.api.create().watcher
    from_another_room.events()
    stranger = host.watcher.on(elsewhere)
    stranger.cookies[f"/rooms/{host.code}"] = from_another_room.cookies.popitem()[1]
    for method, route in [
        ("GET", "events"),
        ("GET", "pack"),
        ("GET", "presence"),
        ("POST", "tick"),
    ]:
        assert failure(stranger.call(method, route)) == (403, "room_locked")
        assert failure(host.watcher.call(method, route)) == (403, "room_locked")
        assert big_screen.on(elsewhere).call(method, route).status_code == 200
    assert failure(stranger.stream().response) == (403, "room_locked")
    host.do("unlock")
    assert stranger.events() == host.events()


def test_a_watcher_can_run_what_is_due_and_nothing_sooner(api):
    host = api.create("workout", settings={"minutes": 5})
    big_screen = host.watcher
    assert big_screen.call("POST", "tick").json == {"version": 4}
    started = host.do("start")
    assert big_screen.call("POST", "tick").json == {"version": started}
    assert api.rooms.fresh(host.code).state.steps == 2
    for _ in range(400):
        api.clock.now += limits.SECOND
        big_screen.call("POST", "tick")
    assert big_screen.room().position.state.over


def test_events_say_how_old_they_are_to_those_who_ask(api, start_api, tmp_path):
    host, ages = api.create(), {"Prefer": "event-age"}
    api.clock.now += 5000
    for command in ["lock", "unlock"] * 40:
        host.do(command)
    api.clock.now += 700
    expected = [5700] * 4 + [700] * 80
    for phone in (host, host.on(start_api(tmp_path / "rooms.db"))):
        polled = phone.call("GET", "events", headers=ages).json["events"]
        assert [event["age"] for event in polled] == expected
        assert phone.stream(**ages).until("heartbeat")[:-1] == polled
        assert not any("age" in event for event in phone.events())


@pytest.mark.parametrize(("day", "edition"), [("2027-01-07", 2), ("2027-01-08", 3)])
def test_a_room_for_a_date_has_that_dates_cards(api, day, edition):
    served = api.create("six", settings={"day": day}).call("GET", "pack").json
    assert pack_from_data(served).cards == builtin("everyday", edition).cards
