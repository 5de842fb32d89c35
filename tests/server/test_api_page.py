"""docs/api.md stays true."""

import ast
import re

from tests.helpers.serving import ROOT
from wellplayed_engine import Refused
from wellplayed_engine.games import GAMES
from wellplayed_engine.room import events, management
from wellplayed_server.rooms.api import FORBIDDEN

PAGE = (ROOT / "docs/api.md").read_text(encoding="utf-8")
LISTED = {
    (int(status), code)
    for statuses, codes in re.findall(r"^\| (\d{3}[\d, ]*) \|(.*)", PAGE, re.MULTILINE)
    for status in statuses.split(",")
    for code in re.findall(r"`([a-z_]+)`", codes)
}


def errors_of_the_server():
    """Every call that begins with an error's status and a name, whatever it is a call to."""
    for path in ROOT.glob("server/**/*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            match node:
                case ast.Call(args=[ast.Constant(int(status)), ast.Constant(str(code)), *_]):
                    yield status, code


def codes_of_refusals():
    """Those that a class of refusal has, and those that are given as one is made."""
    yield from (kind.code for kind in subclasses(Refused))
    for path in (*ROOT.glob("engine/**/*.py"), *ROOT.glob("server/**/*.py")):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            match node:
                case ast.Call(ast.Name("Refused"), [_, ast.Constant(code)]):
                    yield code
                case ast.Call(_, [ast.Name("Refused")], [ast.keyword("code", ast.Constant(code))]):
                    yield code


def subclasses(kind):
    return [each for child in kind.__subclasses__() for each in (child, *subclasses(child))]


def test_it_lists_each_error_under_its_status_and_none_that_cannot_happen():
    refusals = ((403 if code in FORBIDDEN else 409, code) for code in codes_of_refusals())
    possible = {*errors_of_the_server(), *refusals}
    assert possible - LISTED == set()
    # A room cannot be made with a name or settings that the engine refuses.
    assert LISTED - possible == {(400, "bad_name"), (400, "bad_setup")}


def test_it_lists_every_route_and_no_other(api):
    routes = {
        f"{method} {rule.rule.removeprefix('/api/v1').replace('<code>', 'CODE')}"
        for rule in api.app.url_map.iter_rules()
        for method in rule.methods & {"GET", "POST"}
        if rule.rule.startswith("/api/")
    }
    assert set(re.findall(r"^\| `((?:GET|POST) /[\w/]+)", PAGE, re.MULTILINE)) == routes


def test_it_names_every_game_move_room_command_and_room_event():
    moves = [move for game in GAMES.values() for move in game.moves]
    kinds = [kind.type for kind in events.RoomEvent.__subclasses__()]
    names = (*GAMES, *moves, *management.FOR_ANYONE, *management.FOR_THE_HOST, *kinds)
    assert [name for name in names if f"`{name}`" not in PAGE] == []
