"""Importing, choosing, exporting and deleting the player's own packs, through the screens."""

import json
from pathlib import Path

import pytest

from tests.helpers.spreadsheets import (
    CARD_PACK,
    CARD_ROWS,
    HABIT_ROWS,
    as_text,
    as_workbook,
    changed,
    many_cards,
)
from tests.pwa.importing import imported, offered
from tests.pwa.player import Player
from wellplayed_engine.packs import builtin, read_pack
from wellplayed_pwa.core.web import Upload
from wellplayed_pwa.storage.store import MemoryStore

FROZEN = Path(__file__).parents[1] / "compatibility/formats/own-pack-1.json"
TOAST_ROWS = changed(CARD_ROWS, E2="Toast")


def pack_keys(player):
    return [key for key in player.store.items if key.startswith("own-pack")]


def breakfast(player):
    """The options of the only Breakfast card at the table."""
    [card] = player.table.pack.stacks["Breakfast"].values()
    return [option.text for option in card.options]


def test_a_pack_is_previewed_and_kept_only_when_its_owner_says_so():
    player = offered(Player(), changed(CARD_ROWS, F5="1200"))
    assert "Crêpes 522 cal" in player.text
    assert "1 warning Row 4, column F (calories) All of this card's options" in player.text
    assert "The built-in deck supplies Lunch, " in player.text
    assert "Ribs Tags: meat 1,200" in player.tap("^Dinner").text
    assert pack_keys(player) == []
    player.fill("name", " Clinic ").tap("Keep this pack")
    assert "Clinic 3 cards" in player.reloaded().visit("/packs").text


def test_faulty_cells_list_every_problem_keep_nothing_and_stay_in_the_box():
    cells = as_text(changed(CARD_ROWS, F2="lots", E5=""), "\t")
    player = Player().visit("/packs/import").fill("cells", cells).tap("Read these cells")
    assert "2 things to mend" in player.text
    assert "Row 5, column E (option) The option is missing." in player.text
    assert "Crêpes lots" in player.text
    assert pack_keys(player) == []
    player.fill("cells", as_text(CARD_ROWS, "\t")).tap("Read these cells").tap("Keep this pack")
    assert "My pack is kept" in player.text


def test_only_a_workbook_loads_the_workbook_reader():
    player, loaded = Player(), []

    async def load(library):
        loaded.append(library)

    player.app.context.load = load
    assert "Crêpes" in offered(player).text
    assert loaded.pop() == "charset_normalizer"
    upload = Upload("Book.xlsx", as_workbook(CARD_ROWS))
    player.visit("/packs/import").request("POST", "/packs/import", files={"file": upload})
    assert (loaded, "Crêpes" in player.text) == (["openpyxl"], True)


def test_a_pack_replaces_its_namesake_only_after_saying_so():
    player = offered(imported(Player()), TOAST_ROWS, "Other").fill("name", "Mine")
    assert "This will replace your pack called Mine" in player.tap("Keep this pack").text
    assert "Crêpes" in player.reloaded().visit("/packs/own/Mine").text
    assert "Toast" in player.tap("Keep this pack").text


@pytest.mark.parametrize("name", ["<b>Zoë & 李", "a/b?c=d#e", "100%25", "..", "import", "everyday"])
def test_any_name_shows_as_typed_and_leads_to_its_own_pack(name):
    player = imported(Player(), name=name).visit("/packs")
    assert f"{name} 3 cards" in player.text
    assert "Crêpes" in player.tap("3 cards").text
    assert breakfast(player.tap("Play with it").tap("Start$"))[0] == "Crêpes"
    player.visit("/packs").tap("^Delete ").tap("Delete it")
    assert pack_keys(player) == []


def test_a_long_stack_is_shown_a_few_cards_at_a_time():
    player = imported(Player(), many_cards(7))
    assert ("1–5 of 7" in player.text, player.find("Earlier")) == (True, [])
    assert "6–7 of 7" in player.tap("Later cards").text
    assert ("It is day 6" in player.text, player.find("Later")) == (True, [])


@pytest.mark.parametrize(
    ("row", "pack"), [("Mine", CARD_PACK), ("^Everyday", builtin("everyday"))], ids=["own", "ours"]
)
def test_an_export_opens_in_excel_and_imports_as_the_same_pack(row, pack):
    [download] = imported(Player()).visit("/packs").tap(row).tap("Export").effects
    assert download["filename"] == f"{pack.name}.csv"
    assert download["text"].startswith("\ufeffstack,")
    assert read_pack(download["text"].encode(), pack.name).pack == pack


@pytest.mark.parametrize("row", ["Card template", "Habit template", "^Habits"])
def test_each_starting_point_can_be_exported(row):
    [download] = Player().tap("Packs").tap(row).tap("Export").effects
    assert read_pack(download["text"], "Copy").warnings == ()


def test_set_up_offers_each_game_the_packs_that_it_can_use():
    player = imported(imported(Player(), name="Meals"), HABIT_ROWS, "Ways")
    assert [b.label for b in player.visit("/new/calories").find("Meals|Ways")] == ["Meals"]
    assert [b.label for b in player.visit("/new/years").find("Meals|Ways")] == ["Ways"]
    player.tap("More options").choose("workout", 20)
    assert [b.label for b in player.find("Meals|Ways")] == ["Meals", "Ways"]
    player.start("years", workout=0, packs="Ways")
    assert player.table.pack.habit("red", 3).action == "Do red thing 3"


def test_packs_combine_with_one_another_and_with_the_built_in_deck():
    player = imported(imported(Player()), many_cards(2), "Lunches")
    player.visit("/new/calories").choose("packs", "Mine").choose("packs", "Lunches").tap("Start$")
    stacks = player.table.pack.stacks
    assert (len(stacks["Breakfast"]), len(stacks["Lunch"])) == (1, 2)
    assert stacks["Drink"] == builtin("everyday").stacks["Drink"]


@pytest.mark.parametrize(
    "meddle",
    [
        lambda player: player.visit("/packs").tap("Delete Mine").tap("Delete it"),
        lambda player: imported(player, TOAST_ROWS),
    ],
    ids=["deleted", "changed"],
)
def test_a_saved_game_outlives_its_pack(meddle):
    player = imported(Player()).start("calories", packs="Mine")
    game = player.path
    resumed = meddle(player).reloaded().visit(game).finish()
    assert breakfast(resumed)[0] == "Crêpes"


def test_a_remembered_set_up_does_without_a_deleted_pack():
    player = imported(Player()).start("calories", packs="Mine")
    player.visit("/packs").tap("Delete Mine").tap("Delete it")
    assert player.reloaded().start("calories").table.pack == builtin("everyday")


@pytest.mark.parametrize("key", ["own-pack/Mine", "own-pack-content/Mine"])
def test_a_damaged_pack_is_reported_and_can_be_deleted(key):
    player = imported(Player())
    player.store.items[key] = player.store.items[key][:-9]
    player = player.reloaded()
    assert "Mine cannot be read" in player.visit("/packs/own/Mine").text
    assert pack_keys(player.tap("Delete Mine").tap("Delete it")) == []


def test_damaged_cards_stop_a_game_and_a_printing_with_a_message():
    player = imported(Player())
    player.store.items["own-pack-content/Mine"] = "{}"
    player = player.reloaded()
    assert "Mine cannot be read" in player.start("calories", packs="Mine").text
    assert "Mine cannot be read" in player.visit("/print/calories").choose("packs", "Mine").text


def test_a_game_whose_copy_of_its_pack_is_damaged_is_mended_by_the_next_game_with_that_pack():
    player = imported(Player()).start("calories", packs="Mine")
    items, first = player.store.items, player.path
    [key] = [key for key in items if key.startswith("pack/")]
    items[key] = items[key].replace('"calories":', '"calories":1')
    assert "its pack is missing or damaged" in player.reloaded().text
    player.start("calories")
    assert player.reloaded().visit(first).state.phase == "opening"


def test_a_pack_kept_in_format_1_still_opens():
    store = MemoryStore()
    store.items.update(json.loads(FROZEN.read_text("utf-8")))
    assert "Crêpes 522" in Player(store).visit("/packs").tap("Mine 3 cards").text
