"""A database that a release wrote must open whole, and its rooms play on. Never remake one."""

import hashlib
import json
import sqlite3
from contextlib import closing

import pytest

from tests.helpers.serving import ROOT
from tests.server.phones import Phone, play
from wellplayed_engine.room import Room, read

FORMATS = ROOT / "tests/compatibility/formats"
ANA = "dfbf406df350853e5e749f0e6d4373ca5c44efcf69af875d51f3dd7c6c3c2ae2"
ZOE = "1e811715085e0dfba80e88e02f66fb72f63b10fd2a6da89c275878bf5a960042"
DI = "4c59b2b0eda865182c71cf393426ffeb70ce98e79476615b4946b976d506146b"


@pytest.fixture(params=["with its snapshot", "from its log alone"])
def thaw(request, start_api, tmp_path):
    def thaw(revision):
        with closing(sqlite3.connect(tmp_path / "rooms.db")) as database:
            database.executescript((FORMATS / f"rooms-{revision}.sql").read_text("utf-8"))
            if request.param == "from its log alone":
                database.executescript("DELETE FROM snapshots")
        return start_api(tmp_path / "rooms.db")

    return thaw


def test_a_frozen_tie_break_keeps_its_secret_and_its_answers_and_ends(thaw):
    frozen = thaw(1)
    ana, zoe = Phone(frozen, "BCDF", ANA), Phone(frozen, "BCDF", ZOE)
    assert (ana.events()[-1]["pick"], zoe.events()[-1]["pick"]) == ("scissors", None)
    assert ana.post({"type": "pick", "value": "scissors"}, "pick").json == {"version": 61}
    zoe.do("pick", value="rock")
    state = zoe.room().position.state
    assert [state.seats[seat].name for seat in state.winners] == ["Zoë"]


def test_a_frozen_room_remembers_how_it_was_run_and_plays_on(thaw):
    di = Phone(thaw(1), "GHJK", DI)
    members = di.room().members
    session = [(place.seat.name, place.phone) for place in members.places]
    assert session == [("Robo", None), ("Cy", 0), ("Di", 3)]
    assert (members.host, members.locked) == (3, True)
    di.do("hand_over", seat=1)
    assert play([di]).position.state.winners


@pytest.mark.parametrize("game", ["calories", "years", "six", "workout"])
def test_a_room_stored_by_6614988_serves_the_same_log_and_plays_on(thaw, game):
    """Each room is in its second game, after an outage. rooms-2.json has what was served then."""
    served = json.loads((FORMATS / "rooms-2.json").read_text("utf-8"))
    api, then = thaw(2), served["rooms"][game]
    api.clock.now = served["clock"]
    phones = [Phone(api, then["code"], token) for token in then["tokens"]]
    logs = [json.dumps(phone.events(), sort_keys=True).encode() for phone in phones]
    assert [hashlib.sha256(log).hexdigest() for log in logs] == then["logs"]
    assert phones[0].heartbeat()["now"] == then["now"]
    assert phones[0].post({"type": "lock"}, "last").json == {"version": then["version"]}
    log = phones[0].events()
    first_game = read(Room(), log[: next(e["version"] for e in log if e["type"] == "won")])[0]
    assert list(first_game.position.state.winners) == then["winners"]
    assert play(phones).game == game
