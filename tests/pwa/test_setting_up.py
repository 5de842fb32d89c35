"""Set-up: names, seats, options and saved set-ups."""

import pytest

from tests.engine.tables import PACK
from tests.pwa.planning import start_plan
from tests.pwa.player import Player, run
from wellplayed_engine import Seat
from wellplayed_pwa.core.formatting import initials
from wellplayed_pwa.storage import own_packs


@pytest.mark.parametrize("name", ["<b>", "Zoë", "李", "🏋️‍♀️", '"O\'Neil" & {{ co }}'])
@pytest.mark.parametrize("game", ["calories", "years"])
def test_a_name_shows_as_typed(game, name):
    player = Player().visit(f"/new/{game}").fill("name-0", name).tap("Start$")
    path = player.path
    for page in (path, f"{path}/menu", f"{path}/seat/0", "/", "/games"):
        assert name in player.visit(page).text


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("  ", "Every player needs a name"),
        ("ROBIN", "Two players are called"),
        ("x" * 25, "A name can have 24 characters; this one has 25"),
    ],
)
def test_a_bad_name_gets_a_message_and_stays_to_be_mended(name, message):
    player = Player().visit("/new/years").fill("name-0", name).tap("Start")
    assert message in player.text
    assert player.page.forms["setup"].fields["name-0"] == name.strip()
    assert player.fill("name-0", "Ana").tap("Start").state.seats[0].name == "Ana"


def test_typed_names_survive_every_other_button():
    player = Player().visit("/new/years").fill("name-0", "Ana").tap("Add a team")
    player.fill("members-2", " Sam ,Kit,").tap("Remove Robin").tap("Start")
    assert player.state.seats == (Seat("Ana"), Seat("Team 1", members=("Sam", "Kit")))


def test_too_few_seats_are_refused_and_too_many_are_not_offered():
    assert "takes 2 to 4 players" in Player().visit("/new/calories").tap("Remove").tap("Start").text
    assert not Player().visit("/new/calories").tap("Add a person").tap("Add a team").find("Add a")


def test_a_fifth_pad_turns_the_dice_to_auto():
    player = Player().visit("/new/years")
    for _ in range(4):
        player.tap("Add a person")
    assert "dice are now on auto" in player.text
    assert "room for 4 players" in player.choose("dice", "tap").tap("Start").text


def test_an_option_that_no_longer_applies_is_dropped():
    player = Player().start("years", auto_call=True, dice="real")
    assert (player.state.settings.dice, player.state.settings.auto_call) == ("real", False)


def test_a_set_up_is_saved_reused_and_forgotten():
    player = Player().visit("/new/years").tap("More options").choose("workout", 45)
    assert "Give the set-up a name" in player.tap("^Save$").text
    player.fill("title", "Tuesday class").tap("^Save$")
    later = Player(player.store).visit("/new/years").tap("^Tuesday class").tap("Start")
    assert later.state.settings.workout == 45
    assert not later.visit("/new/years").tap("Forget Tuesday").find("Tuesday")


@pytest.mark.parametrize(
    ("names", "marks"),
    [
        (["ana", "李明", "🇬🇧 team", "👩‍🔬 lab"], ["A", "李", "🇬🇧", "👩‍🔬"]),
        (["Sam", "Sue", "Kit"], ["Sa", "Su", "K"]),
        (["Red Rockets", "Reds", "Real", "Blues"], ["RR", "Re", "Ra", "B"]),
        ([f"Student {number}" for number in range(20, 0, -1)], [*map(str, range(20, 0, -1))]),
        (["李明", "李华"], ["1", "2"]),
        (["Player 1", "Team 1"], ["1", "2"]),
    ],
)
def test_no_two_pieces_carry_the_same_mark(names, marks):
    assert initials([Seat(name) for name in names]) == marks


def test_a_set_up_outlasts_a_reload():
    player = Player().visit("/new/years").fill("name-0", "Ana").tap("Add a team").reloaded()
    assert [seat.name for seat in player.tap("Start$").state.seats] == ["Ana", "Robin", "Team 1"]


def test_a_set_up_whose_pack_has_gone_says_so():
    player = Player()
    run(player.store.write(own_packs.changes_for(PACK)))
    player.visit("/new/calories").choose("packs", "small").tap("More options")
    player.fill("title", "Gym").tap("^Save$").choose("packs", "small")
    run(player.store.write(own_packs.removal("small")))
    assert "This set-up goes without small, no longer on" in player.tap("^Gym").text


def test_back_leads_to_wherever_the_player_came_from():
    player = Player().start("years").tap("Menu")
    menu = player.path
    assert player.tap("Settings").tap("Your data").tap("^Back$").tap("^Back$").path == menu
    plan = start_plan(player, "Ana").tap("print").path
    assert player.tap("Back it up").tap("^Back$").path == plan


@pytest.mark.parametrize(
    "path", ["/licences", "/check", "/pass-on", "/backup/erase", "/voice/phrases"]
)
def test_back_leads_home_from_a_screen_that_the_app_was_reopened_at(path):
    player = Player(last=path)
    assert player.path == path
    assert player.tap("^Back$").path == "/"
