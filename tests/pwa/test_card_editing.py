"""A table becomes a pack, whose cards are mended, written and mixed with ours, on the phone."""

from dataclasses import replace

import pytest

from tests.helpers.spreadsheets import (
    CARD_ROWS,
    MENU,
    SUITS_ALL,
    UNCLEAR_MENU,
    as_text,
    changed,
    many_cards,
)
from tests.pwa.importing import imported, offered
from tests.pwa.player import Player, run
from wellplayed_engine.cards import as_played
from wellplayed_engine.packs import Card, Option, Pack, builtin, to_csv
from wellplayed_engine.packs.diets import foods_of
from wellplayed_engine.packs.model import STACKS, VARIOUS_SERVINGS, Diets
from wellplayed_engine.packs.shipped import starting_point
from wellplayed_pwa.core.web import Upload
from wellplayed_pwa.storage import own_packs


def kept(player, name="Mine"):
    return run(own_packs.read(player.store, name))


def found(player, typed):
    return player.tap("Find a food").request("POST", player.path, {"food": typed})


def lunches(player):
    cards = player.table.pack.stacks["Lunch"].values()
    return [[option.text for option in card.options] for card in cards]


def test_unclear_columns_are_asked_about_with_three_rows_and_can_be_changed():
    player = offered(Player(), UNCLEAR_MENU)
    assert "Which column holds the calories? Column D (“Érték”) Rye toast: 170 cal" in player.text
    assert "No card can be made" in player.tap("Column E").text
    assert "D Érték E Ár Breakfast Rye toast 1 plate 170" in player.text
    player.fill("calories", "D").fill("category", "A").tap("Make the cards")
    assert "Granola 420 cal" in player.text
    player.tap("Change how").fill("unit", "kJ").tap("Make the cards").tap("Keep this pack")
    assert kept(player).cards[0].options[0].calories == 100


def test_one_answer_leads_to_the_next_question_and_a_second_tap_does_not_answer_that():
    rows = [
        ["Dish", "Portion", "Energy per 100 g"],
        *([f"Pie {k}", 200, k] for k in (99, 200, 400)),
    ]
    player = offered(Player(), rows)
    [grams] = player.find("^Grams")
    assert "in calories or in kilojoules?" in player.press(grams).press(grams).text
    assert "Pie 400, 200 g: 191 calories" in player.tap("^Kilojoules").text


def test_each_category_s_stack_is_shown_and_can_be_changed_or_dropped():
    player = offered(Player(), MENU)
    assert "Breakfast: Breakfast Soups: Lunch" in player.text
    assert "warning" not in player.text
    player.tap("Change how").fill("stack-0", "").fill("stack-1", "Dinner").tap("Make the cards")
    assert "Breakfast: Left out Soups: Dinner" in player.text
    player.tap("Change how").tap("Make the cards").tap("Keep this pack")
    assert list(kept(player).stacks) == ["Dinner"]


def test_garbled_letters_are_put_right_by_naming_their_alphabet():
    file = as_text(changed(CARD_ROWS, E2="Żurek", E3="Gołąbki")).encode("cp1250")
    player = Player().visit("/packs/import")
    player.request("POST", player.path, files={"file": Upload("Obiad.csv", file)})
    player.tap("Change how").fill("encoding", "cp1250").tap("Make the cards")
    assert "Gołąbki" in player.text


def test_a_long_table_shows_its_progress():
    rows = [MENU[0], *(["Soups", f"Soup {n}", "300 g", n] for n in range(1_000))]
    shares = [each["share"] for each in offered(Player(), rows).ahead if each["task"] == "Reading"]
    assert (shares == sorted(shares), len(shares)) == (True, 5)


def test_a_name_that_is_too_long_is_refused_and_left_to_shorten():
    player = offered(Player()).fill("name", "x" * 81).tap("Keep this pack")
    assert "can have 80 characters; this one has 81" in player.text
    assert player.page.forms["keep"].fields["name"] == "x" * 81


def test_a_file_s_long_name_is_cut_so_that_its_pack_can_be_kept():
    assert imported(Player(), name="x" * 300).path == f"/packs/own/{'x' * 80}"


def test_a_card_is_mended_and_moved_and_that_can_be_undone():
    player = imported(Player())
    before = kept(player)
    player.tap("Edit card 1").fill("stack", "Dinner").fill("calories-0", "1,050")
    assert "Crêpes 1,050 cal" in player.tap("Keep this card").text
    moved, ribs, _ = kept(player).cards
    assert (moved.stack, moved.id, ribs) == ("Dinner", "2", before.cards[1])
    assert kept(player.tap("Undo")) == before


@pytest.mark.parametrize("kilojoules", [False, True])
def test_a_card_that_is_opened_and_kept_loses_nothing(kilojoules):
    player, pack = Player(), starting_point("card-template")
    if kilojoules:
        player.visit("/settings").choose("kilojoules", True)
    player.visit("/packs/import").fill("cells", to_csv(pack)).tap("Read these").tap("Keep this")
    for stack in pack.stacks:
        assert "The card is kept" in player.tap(f"^{stack}").tap("Edit").tap("Keep this").text
    assert kept(player, "My pack").cards == pack.cards


def test_a_faulty_card_is_explained_and_stays_as_typed():
    player = imported(Player()).tap("Edit card 1").fill("calories-1", "lots").tap("Keep this card")
    assert "Option 2: “lots” is not a number" in player.text
    assert "needs 2 options" in player.tap("Remove option 1").tap("Keep this card").text
    assert player.page.forms["card"].fields["calories-0"] == "lots"


def test_edits_that_were_abandoned_do_not_return():
    player = imported(Player()).tap("Edit card 1").fill("option-0", "Toast").tap("Type an option")
    assert player.tap("Back").tap("Edit card 1").page.forms["card"].fields["option-0"] == "Crêpes"


@pytest.mark.parametrize("button", ["Keep this card", "Delete this card"])
def test_a_card_that_another_tab_has_changed_is_replaced_only_after_saying_so(button):
    one = imported(Player()).tap("Edit card 1")
    two = Player(one.store).visit("/packs/own/Mine").tap("Edit card 1")
    changed_once = kept(one.fill("calories-0", "500").tap("Keep this card"))
    assert "Another tab has changed this card" in two.fill("calories-0", "400").tap(button).text
    assert kept(two) == changed_once
    breakfasts = kept(two.tap(button)).stacks.get("Breakfast", {}).values()
    assert [card.options[0].calories for card in breakfasts] == [400] * ("Keep" in button)


def test_a_renamed_food_keeps_nothing_of_the_old_one_but_a_shortened_one_does():
    cells = {"E2": "Gyro in pita", "G1": "say", "G2": "gyro", "H1": "source", "H2": "The menu"}
    player = imported(Player(), changed(CARD_ROWS, **cells))
    before = kept(player).cards[0].options[0]
    player.tap("Edit").fill("option-0", "Gyro").tap("Keep this card")
    assert kept(player).cards[0].options[0] == replace(before, text="Gyro", tags=("meat",))
    player.tap("Edit").fill("option-0", "Tofu wrap").tap("Keep this card")
    assert kept(player).cards[0].options[0] == Option(
        "Tofu wrap", 522, diets=Diets(None, None, True)
    )


def test_a_first_card_is_written_from_the_food_search():
    player = Player().visit("/packs").tap("Write a card").fill("scenario", "=Thirsty?")
    found(player.fill("stack", "Drink").fill("serving", "240 g"), "latte").tap("^Coffee, Latte$")
    found(player.tap("This card's serving"), "whole milk").tap("^Milk, whole$").tap("1 cup")
    (card,) = kept(player.tap("Keep this card"), "My cards").cards
    assert (card.stack, card.scenario, card.serving) == ("Drink", "=Thirsty?", VARIOUS_SERVINGS)
    assert card.options == (
        Option("Coffee, Latte · 240 g", 103, source="fndds:92101900*240", diets=SUITS_ALL),
        Option("Milk, whole · 1 cup", 149, source="fndds:11111000*244", diets=SUITS_ALL),
    )
    player.tap("Edit").fill("calories-0", "180").tap("Keep this card")
    sources = [option.source for option in kept(player, "My cards").cards[0].options]
    assert sources == ["", "fndds:11111000*244"]


def test_a_food_that_is_found_is_tagged_by_its_category():
    player = Player().visit("/packs").tap("Write a card").fill("scenario", "Hungry?")
    for typed in ("Cornish game hen, cooked, skin eaten", "Shrimp, NFS", "Manhattan"):
        found(player, typed).tap(f"^{typed}$").tap("^100 g")
    (card,) = kept(player.tap("Keep this card"), "My cards").cards
    assert [option.tags for option in card.options] == [("meat",), ("fish",), ("alcohol",)]


def test_any_card_can_be_found_and_deleted_and_the_last_takes_its_pack_with_it():
    player = imported(Player(), many_cards(12)).request("POST", "/packs/leaf", {"sought": "DAY 7,"})
    player.tap("Edit").tap("Delete this card")
    assert [card.id for card in kept(player).cards] == [str(n) for n in range(12) if n != 7]
    assert "No card has all of those words" in player.text
    imported(player, many_cards(1), "One").tap("Edit").tap("Delete this card")
    assert "One is deleted" in player.text


def test_own_cards_can_join_the_built_in_ones():
    player = imported(Player(), MENU).start("calories", packs="Mine", added=True)
    assert len(lunches(player)) == len(builtin("everyday").stacks["Lunch"]) + 1
    assert len(player.table.pack.cards) == len(builtin("everyday").cards) + 2
    assert lunches(player.reloaded().start("calories")) == lunches(player)


def offered_at(player, stack):
    """What the game at the table can deal from a stack."""
    diet = player.state.settings.diet
    cards = as_played(player.table.pack, diet).stacks[stack].values()
    return {option.text for card in cards for option in card.options}


def test_a_diet_deals_only_what_is_marked_and_the_set_up_says_how_much_is_left():
    player = offered(Player(), MENU).tap("^Lunch")
    assert [each.attributes["aria-pressed"] for each in player.find("^Vegetarian")] == ["false"] * 3
    player.press(player.find("^Vegetarian")[1]).tap("Keep this pack")
    player.start("calories", packs="Mine", diet="vegetarian")
    assert "no Lunch card is left" in player.text
    assert "leaves 1 of your 2 cards. Foods left out as not known: 2." in player.text
    player.visit("/packs/own/Mine").tap("Diets").tap("^Lunch").tap("^Vegetarian").tap("Done")
    assert offered_at(player.start("calories"), "Lunch") == {"Clear broth", "Leek soup"}


def test_a_pack_from_before_keeps_its_cards_and_is_asked_about_at_its_first_diet():
    foods = tuple(Option(name, 50 * len(name)) for name in ("Ham", "Pear", "Toast", "Special"))
    player, old = Player(), Pack("Old", (Card("Lunch", "1", "Noon.", "", foods),))
    player.store.items.update(own_packs.changes_for(old))
    assert len(offered_at(player.start("calories", packs="Old"), "Lunch")) == 4
    assert (
        "Mark the diets that each food of Old suits"
        in player.start("calories", diet="no pork").text
    )
    assert kept(player, "Old") == old
    assert offered_at(player.tap("Done").tap("Start$"), "Lunch") == {"Pear", "Toast"}
    assert [food.text for food in kept(player, "Old").cards[0].options] == [f.text for f in foods]


def test_a_tag_is_a_filter_only_where_it_holds_for_every_card():
    assert imported(Player(), MENU).tap("Play with it").find("nuts|gluten|halal") == []
    tags = {"Dal": "vegan", "Rice": "vegan, nut free", "Korma": "nuts"}
    rows = [
        [s, "1", "Eat.", "1 bowl", name, len(name) * 50, tags[name]]
        for s in STACKS[:-1]
        for name in tags
    ]
    player = imported(Player(), [[*CARD_ROWS[0], "tags"], *rows]).tap("Play with it")
    assert [button.label for button in player.find("^Only|nut")] == ["Only vegan"]
    pack = player.start("calories", tags="vegan").table.pack
    assert {food.text for food in foods_of(pack)} == {"Dal", "Rice"}
    assert "can be filtered: only vegan" in player.start("calories", added=True).text
    assert "Korma" in offered_at(player.start("calories", tags="vegan"), "Lunch")


def test_mending_a_card_keeps_its_picture_and_nutrients_and_can_give_it_a_reason():
    cells = {"G1": "picture", "G2": "balloon", "H1": "carbs", "H2": "130"}
    player = offered(Player(), changed(CARD_ROWS, **cells)).tap("Keep this pack")
    before = kept(player).cards[0]
    player.tap("Edit").fill("why", "Flour is dry.").tap("Keep this card")
    assert (before.picture, before.options[0].make_up.carbs) == ("balloon", 130)
    assert kept(player).cards[0] == replace(before, why="Flour is dry.")
