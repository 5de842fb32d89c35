"""A table becomes a pack, whose cards are mended, written and mixed with ours, on the phone."""

from dataclasses import replace

import pytest

from tests.helpers.spreadsheets import CARD_ROWS, MENU, UNCLEAR_MENU, as_text, changed, many_cards
from tests.pwa.importing import imported, offered
from tests.pwa.player import Player, run
from wellplayed_engine.packs import Option, builtin, to_csv
from wellplayed_engine.packs.shipped import template
from wellplayed_pwa.core.web import Upload
from wellplayed_pwa.storage import own_packs


def kept(player, name="Mine"):
    return run(own_packs.read(player.store, name))


def found(player, typed):
    return player.tap("Find a food").request("POST", player.path, {"food": typed})


def lunches(player):
    cards = player.table.pack.stacks["Lunch"].values()
    return [[option.text for option in card.options] for card in cards]


def test_unclear_columns_are_asked_about_beside_the_first_rows_and_can_be_changed():
    player = offered(Player(), UNCLEAR_MENU)
    assert "not clear which column holds the calories" in player.text
    assert "D Érték E Ár Breakfast Rye toast 1 plate 170" in player.text
    assert "No card can be made" in player.fill("calories", "E").tap("Make the cards").text
    player.fill("calories", "D").fill("category", "A").tap("Make the cards")
    assert "Granola 420 cal" in player.text
    player.tap("Change how").fill("unit", "kJ").tap("Make the cards").tap("Keep this pack")
    assert kept(player).cards[0].options[0] == Option("Granola", 100)


def test_garbled_letters_are_put_right_by_naming_their_alphabet():
    file = as_text(changed(CARD_ROWS, E2="Żurek", E3="Gołąbki")).encode("cp1250")
    player = Player().visit("/packs/import")
    player.request("POST", player.path, files={"file": Upload("Obiad.csv", file)})
    player.tap("Change how").fill("encoding", "cp1250").tap("Make the cards")
    assert ("Gołąbki" in player.text, "garbled" in player.text) == (True, False)


def test_a_long_table_shows_its_progress():
    rows = [MENU[0], *(["Soups", f"Soup {n}", "300 g", n] for n in range(1_000))]
    shares = [each["share"] for each in offered(Player(), rows).ahead if each["task"] == "Reading"]
    assert (shares == sorted(shares), len(shares)) == (True, 5)


def test_a_name_that_is_too_long_is_refused_and_left_to_shorten():
    player = offered(Player()).fill("name", "x" * 81).tap("Keep this pack")
    assert "can have 80 characters; this one has 81" in player.text
    assert player.page.forms["keep"].fields["name"] == "x" * 81


def test_a_card_is_mended_and_moved_and_that_can_be_undone():
    player = imported(Player())
    before = kept(player)
    player.tap("Mend card 1").fill("stack", "Dinner").fill("calories-0", "1,050")
    assert "Crêpes 1,050 cal" in player.tap("Keep this card").text
    moved, ribs, _ = kept(player).cards
    assert (moved.stack, moved.id, ribs) == ("Dinner", "2", before.cards[1])
    assert kept(player.tap("Undo")) == before


@pytest.mark.parametrize("kilojoules", [False, True])
def test_a_card_that_is_opened_and_kept_loses_nothing(kilojoules):
    player, pack = Player(), template("card-template")
    if kilojoules:
        player.visit("/settings").choose("kilojoules", True)
    player.visit("/packs/import").fill("cells", to_csv(pack)).tap("Read these").tap("Keep this")
    for stack in pack.stacks:
        assert "The card is kept" in player.tap(f"^{stack}").tap("Mend").tap("Keep this").text
    assert kept(player, "My pack").cards == pack.cards


def test_a_faulty_card_is_explained_and_stays_as_typed():
    player = imported(Player()).tap("Mend card 1").fill("calories-1", "lots").tap("Keep this card")
    assert "Option 2: “lots” is not a number" in player.text
    assert "needs 2 options" in player.tap("Remove option 1").tap("Keep this card").text
    assert player.tap("Back").tap("Mend card 1").page.forms["card"].fields["calories-0"] == "lots"


def test_a_first_card_is_written_from_the_food_search():
    player = Player().visit("/packs").tap("Write a card").fill("scenario", "=Thirsty?")
    found(player.fill("stack", "Drink").fill("serving", "240 g"), "latte").tap("^Coffee, Latte$")
    found(player.tap("1 medium"), "whole milk").tap("^Milk, whole$").tap("This card's serving")
    (card,) = kept(player.tap("Keep this card"), "My cards").cards
    assert (card.stack, card.scenario) == ("Drink", "=Thirsty?")
    assert card.options == (
        Option("Coffee, Latte · 1 medium", 206, source="fndds:92101900*480"),
        Option("Milk, whole", 146, source="fndds:11111000*240"),
    )
    player.tap("Mend").fill("calories-0", "180").tap("Keep this card")
    sources = [option.source for option in kept(player, "My cards").cards[0].options]
    assert sources == ["", "fndds:11111000*240"]


def test_any_card_can_be_found_and_deleted_and_the_last_takes_its_pack_with_it():
    player = imported(Player(), many_cards(12)).request("POST", "/packs/leaf", {"sought": "DAY 7,"})
    player.tap("Mend").tap("Delete this card")
    assert [card.id for card in kept(player).cards] == [str(n) for n in range(12) if n != 7]
    assert "No card has all of those words" in player.text
    imported(player, many_cards(1), "One").tap("Mend").tap("Delete this card")
    assert "One is deleted" in player.text


def test_own_cards_can_join_the_built_in_ones():
    player = imported(Player(), MENU).start("calories", packs="Mine", added=True)
    assert len(lunches(player)) == len(builtin("everyday").stacks["Lunch"]) + 1
    assert len(player.table.pack.cards) == len(builtin("everyday").cards) + 2
    assert lunches(player.reloaded().start("calories")) == lunches(player)


def test_own_tags_become_filters_with_a_warning():
    player = imported(Player(), MENU).tap("Play with it")
    assert "No gluten Only halal No nuts Tags are no guide to allergies" in player.text
    assert lunches(player.start("calories", tags="nuts")) == [["Clear broth", "Leek soup"]]
    assert "none of your Breakfast cards is left" in player.start("calories", tags="halal").text
    player.choose("tags", "nuts").start("calories", added=True)
    assert ["Leek soup", "Peanut stew"] in lunches(player)


def test_mending_a_card_keeps_its_picture_and_nutrients_and_can_give_it_a_reason():
    cells = {"G1": "picture", "G2": "balloon", "H1": "carbs", "H2": "130"}
    player = offered(Player(), changed(CARD_ROWS, **cells)).tap("Keep this pack")
    before = kept(player).cards[0]
    player.tap("Mend").fill("why", "Flour is dry.").tap("Keep this card")
    assert (before.picture, before.options[0].make_up.carbs) == ("balloon", 130)
    assert kept(player).cards[0] == replace(before, why="Flour is dry.")
