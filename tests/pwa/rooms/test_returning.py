"""Reloads, lost servers, and rooms that have moved on."""

import json
import shutil
from pathlib import Path

import pytest

from tests.pwa.player import Player
from tests.pwa.rooms.linked import Linked, lobby, play, sync, table
from tests.server.phones import Api
from wellplayed_engine import room as rules
from wellplayed_pwa.storage.store import MemoryStore
from wellplayed_server.rooms import limits

pytestmark = pytest.mark.slow

SAMPLE = Path(__file__).parents[2] / "compatibility/formats/room-seat-1.json"


def under_way(api, version=20):
    players = table(api)
    play(players, until=lambda _: players[0].table.position.version >= version)
    return players


def test_a_reload_shows_the_game_at_once_and_asks_only_for_what_is_new(api):
    ana, ben = under_way(api, version=110)
    again = ben.reloaded()
    assert (again.state, again.following["after"]) == (ben.state, ben.following["after"])
    assert "Connecting…" in again.text
    ana.tap("^Pause").sync()
    assert again.sync().state.paused


def test_a_new_launch_goes_back_to_the_lobby_and_home_offers_the_way(api):
    _, ben = lobby(api)
    code = ben.code
    assert Linked(api, ben.store).path == f"/room/{code}"
    assert ben.tap("^Back$").sync().tap(f"Back to room {code}").sync().path == f"/room/{code}"


def test_the_token_is_only_ever_in_a_header(api):
    ana, _ = table(api)
    token = ana.following["headers"]["Authorization"].removeprefix("Bearer ")
    [call] = ana.tap("^Pause").calls
    assert token not in ana.html + ana.following["url"] + call["url"] + call["body"]


@pytest.mark.parametrize("prefix", ["room-log/", "room-pack/", "room-snapshot/"])
def test_a_damaged_copy_is_fetched_again(api, prefix):
    ana, ben = under_way(api, version=110)
    damaged = {key: "[7" for key in ben.store.items if key.startswith(prefix)}
    assert damaged
    ben.store.items |= damaged
    assert ben.reloaded().sync().state == ana.state


def test_two_tabs_of_one_phone_keep_one_sound_log(api):
    ana, ben = table(api, sprint=True)
    other = ben.reloaded().sync()
    play([ana, ben], until=lambda state: state.calls == 1)
    other.sync()
    ben.online = False
    assert ben.reloaded().state == ana.state


@pytest.mark.parametrize("game", ["calories", "years"])
def test_with_the_server_gone_the_game_carries_on_here_from_the_same_position(api, game):
    ana, ben = table(api, game, **({"sprint": True} if game == "years" else {"mode": "cards"}))
    play([ana, ben], until=lambda _: ana.table.position.version > 12)
    ana.online = False
    alone = ana.reloaded().sync()
    assert "No connection" in alone.text
    alone.tap("Carry on with this phone").tap("Carry on here")
    assert "Paused" in alone.text
    assert (alone.tap("Carry on").state, alone.following) == (ben.state, None)
    assert alone.table.seats == (0, 1)
    assert Player(alone.store).finish().state.over


def test_an_expired_room_says_so_and_its_game_can_still_be_finished(api):
    ana, ben = under_way(api)
    state = ana.state
    api.rooms.maintain()
    api.clock.now += limits.IDLE_ROOM + limits.HOUR
    api.rooms.maintain()
    assert "That room has closed" in ben.sync().text
    assert ben.tap("Done").tap("^Carry on").tap("^Carry on").state == state
    assert ana.sync().tap("Carry on with this phone").tap("Carry on").state == state
    assert not [key for each in (ana, ben) for key in each.store.items if key.startswith("room")]


def saved_games(player):
    return [key for key in player.store.items if key.startswith("game/")]


def carry_on_alone(player):
    return player.tap("Carry on with this phone").tap("Carry on here")


def leave(player):
    return player.tap("^Menu").tap("^The room").tap("Leave the room").tap("^Leave$")


def test_carrying_on_twice_is_one_game_which_offers_no_challenge(api):
    ana, _ = table(api, "calories", mode="cards")
    ana.online = False
    carry_on_alone(ana.sync()).tap("Carry on")
    position = ana.step().step().table.position
    carry_on_alone(ana.tap("^Home").tap("Back to room").sync())
    assert (ana.table.position, len(saved_games(ana))) == (position, 1)
    assert not ana.finish().find("Challenge a friend")


def test_a_finished_game_is_kept_even_by_a_phone_that_hears_of_it_late(api):
    ana, ben = table(api)
    state = ana.tap("^Menu").tap("End now").sync().state
    ana.tap("Play again").sync()
    for player in (ana, ben):
        [key] = saved_games(player.sync().reloaded().sync())
        assert player.visit(key.replace("game", "/play")).state == state


def test_leaving_with_no_connection_keeps_the_game_and_tells_the_room_later(api):
    ana, ben = table(api)
    ana.online = False
    assert "told once there is a connection" in leave(ana.sync()).sync().text
    assert len(saved_games(ana)) == 1
    Linked(api, ana.store).sync()
    assert ben.sync().state.seats[0].computer
    assert not Linked(api, ana.store).calls


def test_a_game_that_others_play_on_is_kept_only_by_the_last_to_leave(api):
    ana, ben = table(api)
    assert saved_games(leave(ben).sync()) == []
    assert len(saved_games(leave(ana.sync()))) == 1


def test_a_reload_during_a_slow_join_gets_the_same_seat(api):
    [ana] = lobby(api, names=["Ana"])
    ben = Linked(api).visit("/together").sync().fill("code", ana.code).fill("name", "Ben")
    for call in ben.tap("^Join").calls:
        ben.carry({**call, "tag": ""})
    assert "Ben This phone" in ben.reloaded().tap("^Join").sync().text
    assert "2 of 12 players" in ana.sync().text


def test_a_big_screen_with_a_wrong_code_says_so(api):
    assert "There is no room AAAA" in Linked(api, opened="/watch/aaaa").sync().text


def test_an_older_build_is_told_to_update_and_keeps_its_seat(api, monkeypatch):
    _, ben = table(api)
    with monkeypatch.context() as newer:
        newer.setattr(rules, "PROTOCOL", rules.PROTOCOL + 1)
        assert "Update to play together" in ben.sync().text
        assert {"name": "update"} in ben.tap("Update now").effects
        assert Linked(api).tap("Together").sync().find("Update now")
    assert ben.reloaded().sync().state.phase == "talk"


def test_an_event_that_this_build_cannot_read_is_never_skipped(api):
    _, ben = lobby(api)
    for _ in range(2):
        after = ben.following["after"]
        events = api.call("GET", f"/rooms/{ben.code}/events?after={after}").json
        unknown = {"version": events["version"] + 1, "at": 0, "type": "confetti_thrown"}
        parts = (events["events"], [unknown])
        deliveries = [{"after": after, "events": part, "heartbeat": None} for part in parts]
        news = {"reach": "polling", "deliveries": json.dumps(deliveries)}
        ben.request("POST", "/wire/news", {"tag": ben.following["tag"], **news})
    assert "Update to play together" in ben.text


def test_a_server_restored_from_a_backup_is_read_again(api, tmp_path):
    ana, ben = table(api)
    for file in tmp_path.glob("rooms.db*"):
        shutil.copy(file, file.with_name(file.name.replace("rooms", "backup")))
    ana.tap("^Next").sync().tap("^Pause")
    sync(ana, ben)
    ben.api = Api(tmp_path / "backup.db", api.clock)
    assert (ben.sync().state.speaker, ben.state.paused) == (0, False)
    ben.api.rooms.close()


def test_a_seat_kept_in_format_1_opens_with_no_server(api):
    store = MemoryStore()
    store.items = json.loads(SAMPLE.read_text(encoding="utf-8"))
    ben = Linked(api, store)
    assert ben.following["headers"]["Authorization"] == "Bearer 5eed"
    assert (ben.table.seats, ben.state.phase) == ((1,), "card")
    ben.tap("^Menu").tap("^The room").tap("Carry on with this phone").tap("Carry on here")
    assert ben.tap("Carry on").finish().state.over
