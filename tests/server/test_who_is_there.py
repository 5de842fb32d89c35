"""Phones that fall silent, and a server that does."""

import pytest

from tests.server.phones import failure
from wellplayed_server.rooms import limits


def away(phone):
    return phone.call("GET", "presence").json["away"]


def test_anybody_may_hand_over_the_seat_of_a_silent_phone_and_no_other(api):
    ana, ben, cy = api.table(names=("Ana", "Ben", "Cy"))
    api.clock.now += limits.AWAY
    assert away(ana) == away(ben) == []
    assert failure(ben.post({"type": "hand_over", "seat": 2})) == (403, "not_your_seat")
    api.clock.now += 1
    assert away(ana.watcher) == [2]
    ben.do("hand_over", seat=2)
    assert away(cy) == []


def test_a_phone_is_heard_by_every_process(start_api, database):
    api, other = start_api(database), start_api(database)
    ana, ben = api.table()
    for _ in range(2):
        api.clock.now += limits.MINUTE
        assert away(ana.on(other)) == [1]
        away(ben)
        api.rooms.maintain()
        assert away(ana.on(other)) == []
    api.clock.now -= limits.HOUR
    away(ana.on(other))
    api.clock.now += limits.MINUTE
    assert away(ana.on(other)) == [1]


def test_a_game_keeps_its_time_through_a_restart_in_every_process(start_api, database):
    api = start_api(database)
    ana, ben = api.table(settings={"minutes": 1})
    api.clock.now += 40_000
    assert ana.heartbeat()["now"] == 40_000
    api.rooms.maintain()
    api.clock.now += 70_000
    first, second = start_api(database), start_api(database)
    api.clock.now += 3000
    assert ana.on(first).heartbeat()["now"] == 40_000
    api.clock.now += 1000
    assert ben.on(second).heartbeat()["now"] == 41_000
    ben.on(second).do("tick")
    assert not ana.on(first).room().position.state.over


def test_and_through_a_sleep_of_the_servers_computer(start_api, tmp_path):
    api = start_api(tmp_path / "rooms.db", maintenance_seconds=3600)
    ana, ben = api.table()
    api.clock.now += limits.HOUR
    assert (ben.heartbeat()["now"], ben.heartbeat()["host_away"], away(ben)) == (0, False, [])
    assert ana.do("go")


@pytest.mark.parametrize(
    ("match", "answer"),
    [
        ({}, {"seat": 1}),
        ({"match": "ask"}, {"error": "which_seat", "names": ["Ben", "Cy"]}),
        ({"match": "name"}, {"error": "already_started"}),
        ({"match": 1}, {"error": "malformed"}),
    ],
)
def test_a_joiner_says_what_to_do_about_seats_offered_under_other_names(api, match, answer):
    ana, *_ = api.table(names=("Ana", "Ben", "Cy"))
    for seat in (1, 2):
        ana.do("offer_seat", seat=seat)
    assert ana.join("Zed", **match).json.items() >= answer.items()
