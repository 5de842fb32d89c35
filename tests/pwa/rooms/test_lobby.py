"""Getting into a room, and running it."""

import pytest

from tests.pwa.player import Player, run
from tests.pwa.rooms.linked import URL, Linked, lobby, play, sync, table
from tests.server.phones import even_pack
from wellplayed_engine.games import GAMES
from wellplayed_engine.packs import pack_from_data
from wellplayed_pwa.storage import own_packs
from wellplayed_pwa.tables.session import Session

pytestmark = pytest.mark.slow


def room_of(player):
    return player.app.parts[Session].follower.room


def names(player):
    return [seat.name for seat in room_of(player).members.seats]


def test_together_is_offered_only_where_there_are_rooms(api):
    assert Linked(api).find("Together")
    assert not Player(rooms=False).find("Together")
    assert "has no rooms" in Player(rooms=False, opened="/join/BCDF").text


def test_a_server_out_of_reach_is_said_at_the_door(api):
    player = Linked(api)
    player.online = False
    assert "The server cannot be reached" in player.tap("Together").sync().text
    player.online = True
    assert "cannot be reached" not in player.tap("Try again").sync().text


def test_the_link_in_the_qr_code_needs_only_a_name(api):
    [ana] = lobby(api, names=["Ana"])
    assert f'data-share="{URL}?room={ana.code}"' in ana.html
    assert "Waiting for another player" in ana.text
    guest = Linked(api).request("GET", "/launch", {"room": ana.code.lower()})
    guest.fill("name", "<b>Zoë</b>").tap("^Join").sync()
    assert guest.path == f"/room/{ana.code}"
    assert "<b>Zoë</b> This phone" in guest.text
    assert guest.visit("/host").page.forms["host"].fields["name"] == "<b>Zoë</b>"


@pytest.mark.parametrize(
    ("code", "name", "problem"),
    [
        ("BC", "Ben", "four letters"),
        ("../x", "Ben", "four letters"),
        ("AAAA", "Ben", "no room with that code"),
        (None, " ", "needs a name"),
        (None, "ana", "Two players are called"),
    ],
)
def test_a_bad_code_or_name_is_explained_and_nothing_typed_is_lost(api, code, name, problem):
    [ana] = lobby(api, names=["Ana"])
    guest = Linked(api).join(code or ana.code, name)
    assert problem in guest.text
    assert guest.page.forms["join"].fields["name"] == name


def test_joining_again_after_a_lost_reply_takes_no_second_seat(api):
    [ana] = lobby(api, names=["Ana"])
    ben = Linked(api).visit("/together").sync().fill("code", ana.code).fill("name", "Ben")
    [call] = ben.tap("^Join").tap("^Join").calls
    ben.carry({**call, "tag": ""})
    ben.online = False
    assert "cannot be reached" in ben.sync().text
    ben.online = True
    assert names(ben.tap("^Join").sync()) == ["Ana", "Ben"]


def test_the_host_orders_the_seats_and_a_phone_can_hold_several(api):
    ana, ben = lobby(api)
    ben.fill("name", "Bo").tap("^Add$").sync()
    ana.tap("Add a computer player: Quick").sync().manage("Ana", "Move down")
    assert names(ana) == ["Ben", "Ana", "Bo", "Robo"]
    assert "Bo On Ben's phone" in ana.text
    assert not ben.sync().find("Add a computer|Lock|Start|Healthy Years")
    ana.tap("Start$")
    sync(ana, ben)
    assert (ben.table.seats, ben.state.seats[3].level) == ((0, 2), 3)


def test_a_tap_on_a_seat_that_has_been_renumbered_does_nothing(api):
    ana, ben, _ = lobby(api, names=("Ana", "Ben", "Cy"))
    [remove] = ana.tap("^B Ben").find("Remove")
    ben.tap("Leave the room").tap("^Leave$").sync()
    assert names(ana.sync().press(remove).sync()) == ["Ana", "Cy"]
    assert not ben.find("Back to room")


def test_a_seat_renumbered_while_its_removal_is_on_its_way_costs_nobody_theirs(api):
    ana, ben, _ = lobby(api, names=("Ana", "Ben", "Cy"))
    ana.tap("^B Ben").tap("Remove")
    ben.tap("Leave the room").tap("^Leave$").sync()
    assert names(ana.sync()) == ["Ana", "Cy"]


def test_choices_made_faster_than_the_link_add_up(api):
    ana, ben = lobby(api)
    ana.choose("dice", "auto").choose("beat", 500).choose("sprint", True)
    sync(ana, ben)
    assert "Dice: Auto Time between rolls: 0.5 s Length: Sprint" in ben.text
    ana.tap("Caloric Consequences")
    sync(ana, ben)
    assert "Game: Board" in ben.text


def test_a_room_plays_the_hosts_own_pack_and_hides_picks_in_a_tie(api):
    ana = Linked(api)
    run(ana.store.write(own_packs.changes_for(pack_from_data(even_pack()))))
    ana.visit("/host").fill("name", "Ana").tap("^even$").tap("Open the room").sync()
    ben = Linked(api).join(ana.code, "Ben")
    ana.choose("mode", "cards").sync().tap("Start$")
    play([ana, ben], until=lambda state: state.phase == "tie")
    ana.tap("Rock, paper").sync().tap("^Paper")
    sync(ana, ben)
    assert [throw.value for throw in ben.state.contest.throws] == [None]
    ben.tap("^Scissors")
    sync(ben, ana)
    assert "Ben wins" in ana.text


def test_a_locked_room_lets_nobody_in(api):
    [ana] = lobby(api, names=["Ana"])
    ana.tap("Lock the room").sync()
    assert "The host has locked this room" in Linked(api).join(ana.code, "Ben").text
    ana.tap("Unlock the room").sync()
    assert Linked(api).join(ana.code, "Ben").path == f"/room/{ana.code}"


def test_a_seat_is_offered_only_to_a_phone_that_may_add_one(api):
    ana, ben = lobby(api)

    def offered():
        return [bool(player.sync().find("^Add$")) for player in (ana, ben)]

    assert offered() == [True, True]
    ana.tap("Lock the room")
    assert offered() == [True, False]
    ana.tap("Unlock the room").sync()
    while len(names(ana)) < GAMES[room_of(ana).game].seats[-1]:
        ana.tap("Add a computer player: Quick").sync()
    assert offered() == [False, False]


def test_a_removed_player_is_told_and_the_computer_plays_on(api):
    ana, ben = table(api)
    code = ana.manage("Ben", "Remove").code
    assert "Remove Ben?" in ana.text
    assert not ana.tap("Keep").sync().state.seats[1].computer
    ana.manage("Ben", "Remove").tap("^Remove$").sync()
    assert ana.state.seats[1].computer
    assert "You are no longer in this room" in ben.sync().text
    assert ben.following is None
    assert "You are no longer in this room" in ben.reloaded().sync().text
    assert ben.tap("Join again").tap("^Join").sync().path == f"/play/room-{code}"
    assert not ben.state.seats[1].computer


def test_a_seat_can_go_to_the_computer_a_new_phone_or_the_hosts(api):
    ana, ben = table(api)
    assert "Ben Computer for now" in ana.manage("Ben", "Hand to computer").text
    ana.manage("Ben", "Offer to a new phone")
    spare = Linked(api).join(ana.code, "Anyone").tap("I'm Ben").sync()
    assert spare.table.seats == (1,)
    assert "no longer in this room" in ben.sync().text
    assert ana.sync().manage("Ben", "Play it on this phone").table.seats == (0, 1)


def test_the_host_chooses_who_narrates(api):
    ana, ben = table(api)
    ana.manage("Ben", "Read aloud on their phone")
    assert [each.sync().table.narrates for each in (ana, ben)] == [False, True]


def test_a_guest_can_take_over_only_once_the_host_has_vanished(api):
    ana, ben = table(api)
    for _ in range(6):
        ana.time += 10
        ana.poll("streaming")
        assert not ben.sync().find("Become the host")
    ben.time += 46
    assert "You are the host now" in ben.sync().tap("Become the host").sync().text
    assert not ana.sync().table.is_host


def test_the_host_can_take_everyone_back_to_the_lobby(api):
    ana, ben = table(api)
    ben.tap("^Menu")
    ana.tap("^Menu").tap("^The room").tap("Back to the lobby").tap("Open the lobby")
    sync(ana, ben)
    assert ana.path == ben.path == f"/room/{ana.code}"
    assert ben.table is None
