"""A database that the first release wrote must open, and its rooms play on. Never remake it."""

import sqlite3
from contextlib import closing

import pytest

from tests.helpers.serving import ROOT
from tests.server.phones import Phone, play

ANA = "dfbf406df350853e5e749f0e6d4373ca5c44efcf69af875d51f3dd7c6c3c2ae2"
ZOE = "1e811715085e0dfba80e88e02f66fb72f63b10fd2a6da89c275878bf5a960042"
DI = "4c59b2b0eda865182c71cf393426ffeb70ce98e79476615b4946b976d506146b"


@pytest.fixture(params=["with its snapshot", "from its log alone"])
def frozen(request, start_api, tmp_path):
    with closing(sqlite3.connect(tmp_path / "rooms.db")) as database:
        database.executescript(
            (ROOT / "tests/compatibility/formats/rooms-1.sql").read_text(encoding="utf-8")
        )
        if request.param == "from its log alone":
            database.executescript("DELETE FROM snapshots")
    return start_api(tmp_path / "rooms.db")


def test_a_frozen_tie_break_keeps_its_secret_and_its_answers_and_ends(frozen):
    ana, zoe = Phone(frozen, "BCDF", ANA), Phone(frozen, "BCDF", ZOE)
    assert (ana.events()[-1]["pick"], zoe.events()[-1]["pick"]) == ("scissors", None)
    assert ana.post({"type": "pick", "value": "scissors"}, "pick").json == {"version": 61}
    zoe.do("pick", value="rock")
    state = zoe.room().position.state
    assert [state.seats[seat].name for seat in state.winners] == ["Zoë"]


def test_a_frozen_room_remembers_how_it_was_run_and_plays_on(frozen):
    di = Phone(frozen, "GHJK", DI)
    members = di.room().members
    session = [(place.seat.name, place.phone) for place in members.places]
    assert session == [("Robo", None), ("Cy", 0), ("Di", 3)]
    assert (members.host, members.locked) == (3, True)
    di.do("hand_over", seat=1)
    assert play([di]).position.state.winners
