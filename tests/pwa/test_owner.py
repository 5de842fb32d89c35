"""The phone's owner is asked for a name once, and it takes the place of "Player 1"."""

import pytest

from tests.pwa.player import Player
from tests.pwa.stores import owned_by


def phone(store=None):
    return Player(store, today="2027-01-15")


def names(player):
    return [seat.name for seat in player.state.seats]


def test_a_game_for_one_is_the_owners_whoever_was_in_the_last_set_up():
    player = phone().start("workout", add=["team"])
    player.visit("/").tap("^Today").fill("name", " Zoë ").tap("^Start")
    assert names(player.finish()) == ["Zoë"]
    player.start("six", names=["Ben", "Cy"])
    assert names(player.reloaded().visit("/new/six").tap("Practice")) == ["Zoë"]


@pytest.mark.parametrize("game", ["calories", "years", "six", "workout"])
def test_the_owner_has_the_first_seat_of_a_new_set_up(game):
    assert names(phone(owned_by("Zoë")).start(game))[0] == "Zoë"


def test_the_first_set_up_asks_too_and_then_nothing_else_does():
    player = phone().visit("/new/years")
    assert "Type your own name" in player.text
    player.fill("name-0", "Zoë").tap("Start$")
    assert "Type your own name" not in player.visit("/new/six").text
    assert names(player.fill("name-0", "Ben").tap("Start$"))[0] == "Ben"
    assert names(player.visit("/").tap("^Today")) == ["Zoë"]


def test_a_team_or_a_name_that_was_refused_is_not_the_owner():
    player = phone().visit("/new/years").fill("name-0", "x" * 25).tap("Start$")
    player.visit("/new/six").tap("Add a team").fill("name-0", "Reds").tap("Start$")
    assert player.visit("/").tap("^Today").path == "/name"


def test_an_owner_who_gives_no_name_is_not_asked_again():
    player = phone().tap("^Today").fill("name", "x" * 25).tap("^Start")
    assert "A name can have 24 characters" in player.text
    assert names(player.fill("name", "").tap("^Start").finish()) == ["Player 1"]
    assert names(player.visit("/new/six").tap("Practice")) == ["Player 1"]


def test_the_records_of_player_1_become_the_owners():
    player = phone().tap("^Today").tap("^Start").finish()
    assert "Player 1" in player.visit("/records").text
    player.visit("/settings").tap("Your name").fill("name", "Zoë").tap("^Save")
    assert "How often Zoë picks best" in player.visit("/records").text
    assert "Player 1" not in player.text


def test_a_first_team_takes_the_owners_place_in_a_class():
    assert names(phone(owned_by("Zoë")).start("workout", add=["team"])) == ["Team 1", "Team 2"]
