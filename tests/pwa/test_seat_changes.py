"""A change made during a game is checked as it would be at set-up."""

from tests.pwa.player import Player, run
from wellplayed_engine import Seat, Setup, years
from wellplayed_engine.match import pack_for
from wellplayed_pwa.tables.session import Session


def test_a_fifth_pad_is_refused_in_a_game_as_it_is_at_set_up():
    player = Player().start("years", add=["person"] * 3, spot_it=True)
    assert "room for 4 players" in player.tap("Menu").tap("Take over: Robin").text
    assert len(player.state.people) == 4


def test_a_save_with_more_pads_than_that_opens():
    seats = tuple(Seat(f"Player {number}") for number in range(12))
    setup, player = Setup("years", seats, years.Settings(spot_it=True)), Player()
    table = run(player.app.parts[Session].start_game(setup, pack_for(setup)))
    player.visit(f"/play/{table.id}").play_until(lambda: player.state.phase == "rolling")
    assert len(player.reloaded().find("Call it!")) == 12


def test_playing_again_gives_a_seat_back_to_whoever_began_in_it():
    player = Player().start("calories", mode="cards").tap("Menu").tap("Hand to computer")
    assert player.finish().tap("Play again").state.people == (0,)


def test_a_latecomer_takes_turns_with_the_person_whose_seat_it_is():
    player = Player().visit("/new/years").fill("name-0", "Ana").tap("Start$")
    player.tap("Menu").tap("Add a latecomer").fill("name", "Zoe").tap("Ana")
    assert player.state.up(0) == "Ana"
    player.play_until(lambda: player.state.players[0].moved == 1)
    assert player.state.up(0) == "Zoe of Ana"


def test_enter_waits_for_the_latecomers_team_and_a_member_can_be_removed():
    player = Player().start("years", names=["Ana", "Ben"]).tap("Menu").tap("Add a latecomer")
    assert all(button.attributes.get("type") == "button" for button in player.page.buttons)
    assert "tap the team" in player.request("POST", player.path, {"name": "Zoe"}).text
    player.fill("name", "Zoe").tap("Ben")
    assert [seat.members for seat in player.state.seats] == [(), ("Ben", "Zoe")]
    player.tap("Menu").tap("Remove Zoe from Ben")
    assert [seat.members for seat in player.reloaded().state.seats] == [(), ()]
