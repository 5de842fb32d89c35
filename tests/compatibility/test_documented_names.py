"""What the manual of a release showed still works: its commands, Python names and links.

The list beside this file is frozen: if a test here fails, mend the code and not the list.
tests/server makes the manual's HTTP calls, and test_stored.py opens what users have stored.
"""

import importlib
import json
from itertools import takewhile
from pathlib import Path

import pytest

from tests.compatibility.offered import offered
from tests.pwa.player import Player
from wellplayed_engine import Command, Match, Seat, Setup, apply, decide, due, legal
from wellplayed_engine.games import GAMES
from wellplayed_engine.packs import PackError, pack_from_data, read_pack, to_csv
from wellplayed_engine.room import Room, current_game, read

HERE = Path(__file__).parent
NOWHERE = "That link leads nowhere"


def still_takes(old, new):
    """Whether every call that fitted the old parameters fits the new ones, and means the same."""
    was, now = (dict(each.partition("=")[::2] for each in written) for written in (old, new))
    was_in_order, now_in_order = (
        list(takewhile(lambda name: name[0] != "*", names)) for names in (was, now)
    )
    kept = all(
        name in now and default in ("", now[name]) for name, default in was.items() if name != "*"
    )
    optional = all(default or name[0] == "*" for name, default in now.items() if name not in was)
    return kept and optional and now_in_order[: len(was_in_order)] == was_in_order


@pytest.mark.parametrize("release", sorted(HERE.glob("*.json")), ids=lambda file: file.stem)
def test_all_that_a_release_offered_is_still_offered(release):
    promised, now = json.loads(release.read_text("utf-8")), offered()
    assert [name for name in promised if name not in now] == []
    changed = {
        name: (old, now[name])
        for name, old in promised.items()
        if old is not None and (now[name] is None or not still_takes(old, now[name]))
    }
    assert changed == {}


@pytest.mark.parametrize(
    ("new", "fits"),
    [
        ("a b=1 * c=2", True),
        ("a=0 b=1 d=3 c=2 **more", True),
        ("a b=1 * c=2 d", False),
        ("a b * c=2", False),
        ("a b=5 * c=2", False),
        ("a d=3 b=1 * c=2", False),
        ("a * b=1 c=2", False),
        ("z b=1 * c=2", False),
        ("a b=1", False),
    ],
)
def test_a_signature_may_only_grow(new, fits):
    assert still_takes(["a", "b=1", "*", "c=2"], new.split()) == fits


@pytest.mark.parametrize("path", (HERE / "links.txt").read_text("utf-8").split())
def test_a_link_that_was_shared_still_leads_somewhere(path):
    assert NOWHERE not in Player(opened=path, today="2026-01-31").text


def test_a_link_that_never_was_says_so():
    assert NOWHERE in Player(opened="/never").text


def test_the_pure_functions_take_the_same_steps_as_a_match():
    match = Match(Setup("calories", (Seat("Ana"), Seat("Sam", computer=True))), seed=1)
    position, roll = match.position, Command("roll", seat=0)
    assert legal(position, 0) == match.legal(0) == [roll]
    [entry] = decide(position, roll, match.pack, match.chance, 0)
    assert match.play(roll) == [entry]
    assert apply(position, entry) == match.position
    assert due(match.position).at > 0


def test_a_pack_is_read_from_a_file_or_from_json_and_exported():
    header = "stack,card,scenario,serving,option,calories\n"
    rows = "Lunch,1,It is noon.,300 g,Soup,140\nLunch,1,It is noon.,300 g,Pie,700\n"
    pack, _warnings = read_pack((header + rows).encode(), "Mine")
    assert [option.calories for option in pack.cards[0].options] == [140, 700]
    assert read_pack(to_csv(pack).encode(), "Mine")[0] == pack
    options = [{"text": "Soup", "calories": 140}, {"text": "Pie", "calories": 700}]
    card = {"stack": "Lunch", "id": "1", "scenario": "It is noon.", "serving": "300 g"}
    from_json = pack_from_data({"name": "Mine", "cards": [card | {"options": options}]})
    assert [option.text for option in from_json.cards[0].options] == ["Soup", "Pie"]
    with pytest.raises(PackError) as refused:
        read_pack((header + rows.replace("700", "lots")).encode(), "Mine")
    assert refused.value.problems


def test_a_rooms_events_fold_into_a_room_and_its_game():
    items = json.loads((HERE / "formats/room-seat-1.json").read_bytes())
    batches = (json.loads(items[key]) for key in sorted(items) if key.startswith("room-log/"))
    room, entries = read(Room(), [event for batch in batches for event in batch])
    assert len(current_game(room, entries)) == room.position.version > 0


@pytest.mark.parametrize("game", ["calories", "years", "six", "workout"])
def test_a_games_settings_are_under_its_name(game):
    assert importlib.import_module(f"wellplayed_engine.{game}").Settings is GAMES[game].Settings
