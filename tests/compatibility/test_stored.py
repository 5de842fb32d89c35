"""A device as commit 6614988 left it, and its backup in each format, open whole.

They hold all four games, with four packs, a plan and a named set-up of each game. They are
compressed only because every saved game brings its deck.
"""

import functools
import json
import lzma
from pathlib import Path

import pytest

from tests.pwa.planning import restore
from tests.pwa.player import Player, run
from wellplayed_engine.serialization import to_data
from wellplayed_pwa.storage import own_packs, plans, setups
from wellplayed_pwa.storage.games import SavedGames
from wellplayed_pwa.storage.preferences import Preferences
from wellplayed_pwa.storage.store import MemoryStore

FORMATS = Path(__file__).parent / "formats"
NOW = {"today": "2027-01-15", "time": 1_800_001_000.0}
BACKUPS = sorted(file.name for file in FORMATS.glob("backup-*-four-games.*"))


@functools.cache
def sample(name):
    content = (FORMATS / name).read_bytes()
    return lzma.decompress(content) if name.endswith(".xz") else content


ITEMS = json.loads(sample("device-1-four-games.json.xz"))


def stored(prefix):
    """What the frozen device has under a prefix, by the rest of the key."""
    keys = (key for key in ITEMS if key.startswith(prefix))
    return {key.removeprefix(prefix): json.loads(ITEMS[key]) for key in keys}


def device():
    store = MemoryStore()
    store.items = dict(ITEMS)
    return Player(store, **NOW)


@functools.cache
def items_restored_from(backup):
    return restore(Player(**NOW), sample(backup)).store.items


@pytest.fixture(params=["device", *BACKUPS])
def player(request):
    if request.param == "device":
        return device()
    store = MemoryStore()
    store.items = dict(items_restored_from(request.param))
    return Player(store, **NOW)


def without_new_fields(now, then):
    """Today's data, cut down to the fields that the sample has."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: without_new_fields(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(without_new_fields, now, then))
    return now


def assert_holds(now, then):
    assert without_new_fields(to_data(now), then) == then


def test_every_game_has_its_set_up_its_events_and_its_cards(player):
    saved, heads = player.app.parts[SavedGames], stored("head/")
    assert {head["game"] for head in heads.values()} == {"calories", "years", "six", "workout"}
    for game_id, header in stored("game/").items():
        save, pack = run(saved.whole(game_id))
        events = [event for batch in stored(f"log/{game_id}/").values() for event in batch]
        assert_holds(save.to_data(), header | {"events": events})
        assert pack.digest == header["pack"]
        assert_holds(run(saved.summaries())[game_id], heads[game_id])
        assert list(save.position(pack).state.winners) == heads[game_id]["winners"]


def test_every_game_shows_and_the_unfinished_ones_play_to_their_end(player):
    for game_id, head in stored("head/").items():
        assert player.visit(f"/play/{game_id}").table.position.version >= head["version"]
        if player.state.paused:
            player.tap("Carry on")
        while head["game"] == "workout" and not player.state.over:
            player.wait()
        assert player.finish().state.over


def test_the_challenge_is_still_with_its_game(player):
    [key] = (key for key in ITEMS if key.startswith("challenge/"))
    assert run(player.app.parts[SavedGames].challenge(key.removeprefix("challenge/"))) == ITEMS[key]


def test_every_pack_and_plan_is_whole(player):
    for name, pack in stored("own-pack-content/").items():
        assert_holds(run(own_packs.read(player.store, name)), pack)
    for plan_id, plan in stored("plan/").items():
        assert_holds(run(plans.read(player.store, plan_id)).to_data(), plan)


@pytest.mark.parametrize(
    ("game", "name"),
    [
        ("calories", "Lunch club"),
        ("years", "Family"),
        ("six", "Quiz night"),
        ("workout", "Tuesday class"),
    ],
)
def test_a_named_set_up_is_whole_and_loads(player, game, name):
    frozen = stored(f"setup/{game}/")[name]
    assert_holds(run(setups.read_all(player.store, game))[name], frozen)
    assert frozen["seats"][0]["name"] in player.visit(f"/new/{game}").tap(f"^{name}").html


def test_the_records_are_the_same(player):
    text = player.visit("/records").text
    for record in ("Ben leads Zoë 1–0", "Ben leads Robin 1–0", "Best sprint: 15 rolls Ben"):
        assert record in text


def test_the_device_keeps_its_preferences_its_last_set_ups_and_its_seat_in_a_room():
    player = device()
    assert_holds(player.app.parts[Preferences], stored("preferences")[""])
    for game in ("calories", "years", "six", "workout"):
        last = run(setups.read_all(player.store, game))[setups.LAST]
        assert_holds(last, stored(f"setup/{game}/")[""])
    assert player.tap("Back to room").state.winners == (0, 1)
