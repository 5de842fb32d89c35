"""No game is ever lost: reloads, second tabs, damaged saves and storage that fails."""

import json
import random
import re
from pathlib import Path

import pytest

from tests.pwa.player import Player, run
from tests.pwa.stores import FailingStore, SmallStore
from wellplayed_engine.serialization import Malformed
from wellplayed_pwa.storage.games import SavedGames
from wellplayed_pwa.storage.store import MemoryStore, StorageFailed

SAMPLE = Path(__file__).parents[1] / "compatibility/formats/device-1.json"


def position(player):
    return player.table.position


def under_way(game="calories", store=None):
    player = Player(store).start(game, add=["person"])
    return player.play_until(lambda: position(player).version > 60)


def keys(player, kind):
    game_id = player.path.split("/")[2]
    return sorted(key for key in player.store.items if key.startswith(f"{kind}/{game_id}"))


@pytest.mark.parametrize(("game", "settings"), [("calories", {}), ("years", {"sprint": True})])
@pytest.mark.slow
def test_a_reload_at_any_moment_resumes_at_the_last_thing_shown(game, settings):
    player, chance = Player().start(game, **settings), random.Random(2)
    while not player.state.over:
        before, scene = position(player.step(chance.choice)), player.page.root["data-scene"]
        player = player.reloaded()
        assert (position(player), player.page.root["data-scene"]) == (before, scene)


def test_a_new_tab_opens_the_game_that_was_showing_unless_it_was_left():
    player = under_way()
    assert Player(player.store).path == player.path
    assert Player(player.tap("Home").store).path == "/"


def test_a_second_tab_is_told_and_cannot_corrupt_the_game():
    first = Player().start("years", add=["person"]).tap("Skip the talk")
    second = first.reloaded()
    first.press(first.moves()[0])
    second.press(second.moves()[1])
    assert "moved on in another tab" in second.text
    assert position(second) == position(first)
    second.step()
    assert position(first.reloaded()) == position(second)


@pytest.mark.parametrize(
    ("kind", "index", "text", "reason"),
    [
        ("game", 0, "{", "not valid JSON"),
        ("game", 0, '{"format": 2, "events": []}', "newer version"),
        ("log", 3, None, "is missing"),
        ("log", -1, None, "is missing"),
        ("log", 3, '[{"version": 1, "at": 0, "type": "teleported"}]', "unknown type"),
    ],
)
@pytest.mark.slow
def test_a_damaged_save_is_reported_and_kept_and_the_others_open(kind, index, text, reason):
    sound = under_way("years")
    player = under_way(store=sound.store)
    items, key = player.store.items, keys(player, kind)[index]
    del items[keys(player, "snapshot")[0]], items[key]
    items.update({key: text} if text else {})
    before = dict(items)

    again = player.reloaded()
    assert "This game won't open" in again.text
    assert reason in again.text
    assert items == before
    assert position(again.tap("See your games").tap("Healthy Years")) == position(sound)


@pytest.mark.parametrize("kind", ["snapshot", "head"])
@pytest.mark.slow
def test_a_damaged_snapshot_or_summary_costs_nothing(kind):
    player = under_way()
    [key] = keys(player, kind)
    text = player.store.items[key]
    player.store.items[key] = text[:-1] if kind == "head" else text.replace("1", "2")
    again = player.reloaded()
    assert position(again) == position(player)
    assert again.finish().state.winners


def test_a_snapshot_spares_the_log_but_only_in_the_build_that_wrote_it():
    player = under_way()
    player.store.items[keys(player, "log")[0]] = "unreadable"
    assert position(player.reloaded()) == position(player)
    player.device["build"] = "another"
    assert "won't open" in player.reloaded().text


@pytest.mark.parametrize(
    ("failure", "words"),
    [("QuotaExceededError", "Storage is full"), ("UnknownError", "not saving")],
)
def test_failing_storage_is_said_plainly_while_play_goes_on_and_catches_up(failure, words):
    player = under_way("years", FailingStore())
    player.store.failure, version = failure, position(player).version
    player.play_until(lambda: position(player).version > version + 40)
    assert words in player.text
    player.store.failure, version = None, position(player).version
    player.play_until(lambda: position(player).version > version)
    assert words not in player.text
    assert position(player.reloaded()) == position(player)


def test_unsaved_moves_that_another_tab_overtook_do_not_pass_for_saved():
    first = under_way(store=FailingStore())
    second, version = first.reloaded(), position(first).version
    first.store.failure, second.time = "UnknownError", first.time + 0.1
    second.play_until(lambda: position(second).version > version + 10)
    first.store.failure = None
    first.play_until(lambda: position(first).version > version)
    assert "could not be kept" in second.tap("Menu").text
    assert position(second) == position(first)


def test_todays_six_is_not_begun_again_when_it_could_not_be_read():
    player = Player(FailingStore(), today="2027-01-15").tap("Today").tap("^Start").step()
    before = position(player)
    player.visit("/").store.unreadable = ("head/",)
    assert position(player.request("POST", "/six/today")) == before


def test_a_log_that_cannot_be_read_is_not_taken_for_an_empty_one():
    player = under_way("years", FailingStore())
    player.store.unreadable = ("head/", "snapshot/", "log/")
    assert "event 1 is missing" in player.reloaded().text


def test_a_log_that_was_cut_short_is_not_given_out_as_whole():
    player = under_way()
    del player.store.items[keys(player, "log")[-1]]
    with pytest.raises(Malformed, match="is missing"):
        run(player.app.parts[SavedGames].whole(player.table.id))


@pytest.mark.parametrize("old", ['"id": "', '"stack": "', '"row": '])
def test_a_save_with_a_card_that_its_pack_lacks_is_reported(old):
    player = Player().start("calories", mode="cards")
    player.play_until(lambda: player.state.card)
    items, key = player.store.items, keys(player, "log")[-1]
    items[key] = items[key].replace(old, old + "9")
    assert "does not fit" in player.reloaded().text


def test_deleting_a_game_keeps_its_pack_when_the_other_games_cannot_be_listed(monkeypatch):
    player = under_way(store=under_way().store)
    scan = player.store.scan

    async def failing_scan(prefix, after=""):
        if prefix == "game/":
            raise StorageFailed("UnknownError")
        return await scan(prefix, after)

    monkeypatch.setattr(player.store, "scan", failing_scan)
    player.visit("/games").tap("Delete game 1").tap("Delete it")
    assert any(key.startswith("pack/") for key in player.store.items)


def test_preferences_that_cannot_be_read_just_now_are_not_reset():
    player = Player(FailingStore()).visit("/settings").choose("theme", "dark")
    player.store.unreadable = ("preferences",)
    player.choose("big_text", True).store.unreadable = ()
    assert player.reloaded().page.root["data-theme"] == "dark"


def test_a_screen_that_turns_out_not_to_exist_leads_to_its_game():
    player = under_way("years", FailingStore())
    player.store.unreadable = ("game/",)
    linked = Player(player.store, opened=f"{player.path}/weight/0")
    assert "won't open" in linked.text
    player.store.unreadable = ()
    assert linked.report().path == player.path


def test_games_are_listed_to_resume_review_or_delete():
    player = Player().start("calories", mode="cards").finish()
    player.time += 8000
    player.start("years").tap("Home").tap("Games")
    assert re.search(r"Robin \d+ to go.* · Dice: Tap · just now", player.text)
    assert "won · 2 hours ago" in player.text
    assert " wins" in player.tap("Caloric").text
    for _ in range(2):
        player.visit("/games").tap("Delete game 1").tap("Delete it")
    assert "No games yet" in player.text
    assert {key.split("/")[0] for key in player.store.items} == {"preferences", "setup"}


def test_what_a_device_stored_in_format_1_still_opens():
    store = MemoryStore()
    store.items = json.loads(SAMPLE.read_text(encoding="utf-8"))
    player = Player(store)
    assert player.page.root["data-theme"] == "dark"
    assert "Zoë" in player.tap("Carry on").text
    assert player.finish().state.winners
    assert "Against the challenge" in player.text
    assert player.visit("/games").tap("Caloric").finish().state.winners
    player.visit("/new/years").tap("^Tuesday class").tap("Start")
    assert player.state.settings.workout == 30
    assert player.state.seats[0].members == ("Ana", "Sam")


def test_deleting_a_game_makes_room_for_the_moves_that_would_not_fit():
    player = Player(SmallStore()).start("calories").finish()
    path = player.start("years").path
    player.store.capacity = sum(map(len, player.store.items.values()))
    player.play_until(lambda: position(player).version > 10)
    assert "Storage is full" in player.text
    player.visit("/games").tap("Delete game 2").tap("Delete it").visit(path)
    assert "Storage is full" not in player.text
    assert position(player.reloaded()) == position(player)
