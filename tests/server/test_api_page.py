"""docs/api.md stays true."""

import re

from tests.helpers.serving import ROOT
from wellplayed_engine.games import GAMES
from wellplayed_engine.room import events, management

PAGE = (ROOT / "docs/api.md").read_text(encoding="utf-8")


def test_it_names_every_game_room_command_room_event_and_error_of_the_server():
    sources = (path.read_text("utf-8") for path in ROOT.glob("server/*/rooms/*.py"))
    errors = re.findall(r'Rejected\(\d+, "(\w+)"', "".join(sources))
    kinds = [kind.type for kind in events.RoomEvent.__subclasses__()]
    names = (*GAMES, *management.FOR_ANYONE, *management.FOR_THE_HOST, *kinds, *errors)
    assert [name for name in names if f"`{name}`" not in PAGE] == []
