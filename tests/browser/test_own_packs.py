"""A spreadsheet becomes a game, with the server stopped."""

import pytest

from tests.browser import playing
from tests.browser.files import import_file
from tests.browser.paper import overflowing, pages_promised, printed, unspaced
from tests.helpers.spreadsheets import (
    CARD_PACK,
    CARD_ROWS,
    UNCLEAR_MENU,
    as_text,
    as_workbook,
    changed,
)
from wellplayed_engine.cards import ROUNDS
from wellplayed_engine.packs import read_pack

pytestmark = pytest.mark.slow


def saved_by_excel_in_germany():
    rows = [
        ["Karten für die Praxis"],
        [],
        ["Stack", "Card", "Scenario", "Serving", "Option", "kcal"],
    ]
    for stack in ROUNDS:
        rows.append([stack, "1", f"{stack} im Café;\nfür 9 €.", "300 g", "Käsespätzle", "1.200"])
        rows.append(["", "", "", "", "Crème brûlée", "350,0"])
    return as_text(rows, ";", "\r\n").encode("cp1252")


def test_a_windows_spreadsheet_is_imported_played_and_printed_offline(phone, server):
    server.stop()
    import_file(
        phone.relaunch().tap("Packs").tap("Import"), "Praxis.csv", saved_by_excel_in_germany()
    )
    assert "Breakfast im Café;\nfür 9 €." in phone.text()
    assert not phone.page.locator("#warnings").count()
    phone.tap("Keep this pack").tap("Play with it").tap("Cards only").tap("Start")

    playing.play_to(phone, ".option.revealed")
    assert sorted(phone.page.locator(".figure").all_inner_texts()) == [
        "1,200\ncalories",
        "350\ncalories",
    ]
    assert "im Café;\nfür 9 €." in phone.text()

    playing.finish(phone).tap("Menu").tap("Print this game")
    pages = printed(phone, "imported")
    assert len(pages) == pages_promised(phone)
    assert unspaced("Dinner im Café; für 9 €.") in "".join(pages)
    assert "".join(pages).count("Crèmebrûlée350") == 5
    assert overflowing(phone) == []
    phone.page.evaluate("() => addEventListener('beforeprint', () => { window.printing = true })")
    phone.tap("Print").page.wait_for_function("() => window.printing")


def test_the_workbook_reader_loads_only_for_a_workbook_and_offline(server, new_phone):
    phone, fetched = new_phone().launch(), []
    server.stop()
    phone.context.on("request", lambda request: fetched.append(request.url))
    phone.open("/packs/import")

    import_file(phone, "Mine.csv", as_text(changed(CARD_ROWS, F2="lots")).encode())
    assert "Row 2, column F (calories)" in phone.text()
    assert not any("openpyxl" in url for url in fetched)

    import_file(phone, "Mine.xlsx", as_workbook(changed(CARD_ROWS, C3=""), merge=["C2:C3"]))
    assert any("openpyxl" in url for url in fetched)
    with phone.page.expect_download() as export:
        phone.tap("Keep this pack").tap("Export")
    assert export.value.suggested_filename == "Mine.csv"
    assert read_pack(export.value.path().read_bytes(), "Mine").pack == CARD_PACK


def test_pasted_cells_are_kept_across_a_relaunch(server, new_phone):
    phone = new_phone().open("/packs/import")
    phone.page.get_by_label("Cells").fill(as_text(CARD_ROWS, "\t"))
    phone.tap("Read these cells").page.get_by_label("Name").fill("Zoë's")
    phone.tap("Keep this pack").close().open("/packs")
    assert "Crêpes" in phone.tap("Zoë's 3 cards").text()


SHARE_SHEET = """() => { navigator.share = async ({ files: [file] }) => {
  window.shared = [navigator.userActivation.isActive, file.name, await file.text()];
} }"""
DRINKS = [("latte", "Coffee, Latte", "1 medium"), ("whole milk", "Milk, whole", "1 cup")]


def test_a_menu_is_imported_mended_added_to_shared_and_played_offline(offline):
    phone, page, fetched = offline, offline.page, []
    phone.context.on("request", lambda request: fetched.append(request.url))
    import_file(phone.tap("Packs").tap("Import"), "Menza.csv", as_text(UNCLEAR_MENU).encode())
    phone.screenshot("pack-question")
    phone.tap("Column D").tap("Change how it is read")
    for role, column in {"Categories": "A", "Servings": "C"}.items():
        page.get_by_label(role).select_option(column)
    phone.screenshot("pack-columns")
    phone.tap("Make the cards").screenshot("pack-dealt")
    phone.tap("Keep this pack").tap("Diets").screenshot("pack-diets")
    phone.tap("Done").tap("Edit card 1")
    page.get_by_label("Name of option 2").fill("Watermelon")
    phone.screenshot("pack-card")
    phone.tap("Keep this card").tap("Write a card")

    page.get_by_label("Stack").select_option("Drink")
    phone.settle().page.get_by_label("Scenario").fill("The café has one barista.")
    assert not any("foods" in url for url in fetched)
    for typed, food, portion in DRINKS:
        phone.tap("Find a food").page.keyboard.type(typed, delay=15)
        assert phone.settle().page.get_by_label("Food", exact=True).input_value() == typed
        phone.screenshot("pack-foods")
        phone.tap(food, exact=True).screenshot("pack-portions")
        phone.tap(portion)
    phone.tap("Keep this card").screenshot("pack-kept")

    page.evaluate(SHARE_SHEET)
    phone.tap("Send to another phone")
    in_time, name, text = page.wait_for_function("() => window.shared").json_value()
    assert (in_time, name, len(read_pack(text, name).pack.cards)) == (True, "Menza.csv", 3)

    phone.tap("Play with it").tap("Cards only").screenshot("pack-setup")
    playing.play_to(phone.tap("Start"), ".option.revealed")
    assert "Watermelon" in phone.text()
    playing.play_until(phone, lambda: "Coffee, Latte · 1 medium" in phone.text())
    phone.screenshot("pack-played")
    playing.finish(phone)
    assert playing.is_over(phone)
