"""Every screen knows who is there, nobody waits for ever, and a seat goes to the person meant."""

import pytest

from tests.pwa.rooms.linked import Linked, lobby, play, sync, table
from wellplayed_engine import Command, room

pytestmark = pytest.mark.slow


def wait_for(seconds, *present):
    for _ in range(seconds // 10):
        present[0].time += 10
        sync(*present)


def test_a_closed_browser_shows_everywhere_and_one_tap_lets_the_computer_play(api):
    ana, ben, cy = players = table(api, "calories", ("Ana", "Ben", "Cy"), mode="cards")
    screen = Linked(api, opened=f"/watch/{ana.code}")
    play(players, until=lambda state: state.phase == "card" and state.active == 2)
    wait_for(20, ana, ben, screen)
    assert "Cy is thinking" in ana.text
    wait_for(10, ana, ben, screen)
    assert all("Cy is away" in each.text and "thinking" not in each.text for each in (ana, ben))
    assert "Cy is away" in screen.text
    assert ben.tap("Let the computer play").sync().state.seats[2].computer
    assert "away" not in ben.text
    assert not cy.sync().tap("I'm back").sync().state.seats[2].computer


def test_a_rematch_does_not_stall_on_somebody_who_has_gone(api):
    ana, _ = table(api)
    wait_for(30, ana)
    ana.tap("Let the computer play").sync().tap("^Menu").tap("End now").sync()
    assert ana.tap("Play again").sync().tap("Let the computer play").sync().state.people == (0,)


def test_each_heartbeat_of_a_stream_is_answered_unless_the_player_has_gone_home(api):
    ana, ben = lobby(api)
    ben.tap("^Back$")
    ana.time += 10
    assert [len(each.poll("streaming").poll("streaming").calls) for each in (ana, ben)] == [1, 0]


@pytest.mark.parametrize(("path", "taken_there"), [("/", True), ("/packs", False)])
def test_a_guest_who_has_wandered_off_is_told_when_the_game_starts(api, path, taken_there):
    ana, ben = lobby(api)
    ben.tap("^Back$").sync().visit(path)
    ana.tap("Start$").sync()
    assert f"The game in room {ana.code} has started" in ben.poll().text
    assert ben.path == (f"/play/room-{ana.code}" if taken_there else path)
    assert ben.visit("/").sync().following is None


def test_a_host_who_was_replaced_is_told_and_has_a_way_back(api):
    ana, ben = lobby(api)
    wait_for(50, ben)
    assert "Ana Away" in ben.text
    ben.tap("Become the host").sync()
    assert "A guest became the host" in ana.sync().text
    assert ana.tap("Be the host again").sync().find("Start$")
    assert not ben.sync().find("host again|Become the host")


def test_a_host_without_a_seat_still_shows_as_the_one_host(api):
    ana, ben = lobby(api)
    ana.manage("Ana", "Offer to a new phone")
    Linked(api).join(ana.code, "Ana")
    assert ben.sync().text.count("Host") == 1
    assert "Host This phone · Not playing" in ana.sync().text


@pytest.mark.parametrize("gone", ["removed", "silent"])
def test_the_host_takes_over_a_seat_that_has_nobody_to_go_back_to(api, gone):
    ana, _ = table(api)
    if gone == "removed":
        ana.manage("Ben", "Remove").tap("^Remove$").sync().tap("Back to the game")
    else:
        assert ana.tap("^Menu").tap("computer: Ben").sync().tap("^Menu").find("Hand back: Ben")
        wait_for(30, ana.tap("Back to the game"))
    ana.tap("^Menu").tap("Take over: Ben").sync()
    assert (ana.table.seats, ana.state.people) == ((0, 1), (0, 1))


@pytest.mark.parametrize("start", [lobby, table])
def test_somebody_removed_does_not_get_a_seat_kept_for_another(api, start):
    host, ana, _ = start(api, names=("Hal", "Ana", "Dee"))
    host.manage("Ana", "Remove")
    if start is table:
        host.tap("^Remove$").sync()
    host.tap("Lock the room").sync().manage("Dee", "Offer to a new phone")
    assert "locked" in ana.sync().tap("Join again").tap("^Join").sync().text
    assert not ana.find("I'm")


def test_a_phone_chooses_among_the_seats_on_offer(api):
    ana, *_ = table(api, names=("Ana", "Ben", "Cy"))
    ana.manage("Ben", "Offer to a new phone").manage("Cy", "Offer to a new phone")
    spare = Linked(api).join(ana.code, "Zed")
    assert [button.label for button in spare.find("I'm")] == ["I'm Ben", "I'm Cy"]
    assert spare.tap("I'm Cy").sync().table.seats == (2,)


@pytest.mark.parametrize(("name", "seats"), [("Ben", 2), ("Zed", 3)])
def test_in_an_open_lobby_it_takes_the_offered_seat_or_a_new_one(api, name, seats):
    ana, _ = lobby(api)
    ana.manage("Ben", "Offer to a new phone")
    spare = Linked(api).join(ana.code, "Zed").tap(f"I'm {name}").sync()
    assert f"{name} This phone" in spare.text
    assert f"{seats} of 12 players" in spare.text


def test_somebody_removed_from_a_game_can_come_back_in_the_lobby(api):
    ana, ben = table(api)
    ana.manage("Ben", "Remove").tap("^Remove$").sync()
    ana.tap("Back to the lobby").tap("Open the lobby").sync()
    assert "Ben This phone" in ben.sync().tap("Join again").tap("^Join").sync().text


def test_a_latecomer_has_joined_only_once_the_server_says_so(api):
    ana, _ = table(api)
    ana.tap("^Menu").tap("Add a latecomer").fill("name", "Zed").tap("Ana")
    assert "has joined" not in ana.text
    assert "Zed has joined Ana." in ana.sync().text


@pytest.mark.parametrize("pasted", [" {}", "{} \n", "https://gym.example/play/?room={}"])
def test_a_pasted_code_or_link_joins(api, pasted):
    [ana] = lobby(api, names=["Ana"])
    guest = Linked(api).visit("/together")
    assert "maxlength" not in guest.html
    assert guest.join(pasted.format(ana.code), "Ben").path == f"/room/{ana.code}"


@pytest.mark.parametrize("game", ["six", "workout"])
def test_only_the_host_ends_the_hosts_pause(api, game):
    ana, ben = table(api, game)
    sync(ana.tap("^Pause"), ben)
    assert "Waiting for the host" in ben.text
    assert not ben.find("^Carry on$")
    ben.table.member.outbox.post(Command("resume"))
    ben.calls += ben.app.context.effects
    assert "Only the host can do that." in ben.sync().text
    assert not ana.sync().tap("^Carry on$").sync().state.paused


def test_a_phone_that_is_too_old_for_its_room_updates_itself_once_it_can(api, monkeypatch):
    _, ben = table(api)
    with monkeypatch.context() as newer:
        newer.setattr(room, "PROTOCOL", room.PROTOCOL + 1)
        assert {"name": "update"} not in ben.sync().effects
        assert {"name": "update"} in ben.report(update=True).effects
    assert ben.reloaded().sync().table.seats == (1,)


def test_default_healthy_years_has_only_settings_that_the_first_release_knew(api):
    [ana] = lobby(api, names=["Ana"])
    events = api.call("GET", f"/rooms/{ana.code}/events?after=0").json["events"]
    [settings] = (event["settings"] for event in events if event["type"] == "configured")
    known = "dice beat auto_call auto_target spot_it sprint minutes workout boards linked"
    assert set(settings) == set(known.split())


@pytest.mark.parametrize(("game", "open_to_all"), [("six", True), ("years", False)])
def test_the_rooms_page_says_whether_latecomers_can_join(api, game, open_to_all):
    ana, _ = table(api, game)
    assert ("Latecomers can join" in ana.tap("^Menu").tap("^The room").text) == open_to_all


def test_a_big_screen_ends_a_workout_while_no_phone_is_awake(api):
    ana, _ = table(api, "workout")
    screen = Linked(api, opened=f"/watch/{ana.code}").sync()
    screen.time += 3600
    assert screen.sync().wait().sync().page.root["data-scene"].endswith(" over")
