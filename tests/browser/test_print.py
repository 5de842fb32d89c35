"""Every printable, as a PDF from Chromium, on both sizes of paper."""

import re

import pytest

from tests.browser import playing
from tests.browser.files import import_file
from tests.browser.paper import PAPERS, overflowing, pages_promised, printed, unspaced
from tests.helpers.spreadsheets import as_text, wordy_rows
from wellplayed_engine.packs import builtin
from wellplayed_engine.plan import MAX_GOALS, MAX_STEP_LENGTH

pytestmark = pytest.mark.slow


def test_h2_a_board_and_a_plan_are_one_page_each_in_any_theme(server, new_phone):
    phone = new_phone(color_scheme="dark").open("/print")
    for row, column in (("Healthy Years board", "description"), ("Real-life plan", "action")):
        phone.tap(row)
        for paper in PAPERS:
            [page] = printed(phone, row, paper)
            assert all(
                unspaced(getattr(habit, column)) in page for habit in builtin("habits").habits
            )
            assert "Print" not in page
        assert overflowing(phone) == []
        phone.tap("Back")


def test_h2_a_filled_plan_is_one_page_with_the_longest_steps(server, new_phone):
    phone = new_phone().open("/plans")
    step = ("Walk with Zoë to the far bakery and back. " * 4)[: MAX_STEP_LENGTH - 1] + "!"
    phone.page.locator("[name=name]").fill("Ana")
    phone.tap("Start a plan").tap("Back")
    for habit in builtin("habits").habits[:MAX_GOALS]:
        phone.tap(re.compile("Pick a habit|Work on another")).tap(habit.action)
        phone.page.locator("[name=step]").fill(step)
        phone.tap("Work on this").tap(f"Check in: {habit.action}")
    phone.tap("print").tap("Print this plan")
    assert overflowing(phone) == []
    for paper in PAPERS:
        [page] = printed(phone, "filled-plan", paper)
        assert page.count(unspaced(step)) == MAX_GOALS


def test_each_player_gets_a_page(phone):
    names = ["Ana", "Zoë", "Maximiliana Wollstone"]
    playing.start(phone, "Healthy Years", names=names).tap("Menu").tap("Print the boards")
    for paper in PAPERS:
        pages = printed(phone, "dealt", paper)
        assert all(unspaced(name) in page for name, page in zip(names, pages, strict=True))


def test_print_and_play_has_the_pages_promised_and_every_card_whole(server, new_phone):
    phone = new_phone().open("/print/calories")
    assert overflowing(phone) == []
    for paper in PAPERS:
        pages = printed(phone, "print-and-play", paper)
        assert len(pages) == pages_promised(phone)
        assert [page[:19] for page in pages[:2]] == ["CaloricConsequences"] * 2
        assert pages[2].count("Scoresheet") == 4
        assert "".join(pages).count("untiltheychoose") == len(builtin("everyday").cards)


def test_the_wordiest_pack_is_printed_whole(server, new_phone):
    rows = list(wordy_rows())
    phone = import_file(new_phone().open("/packs/import"), "Wordy.csv", as_text(rows).encode())
    phone.tap("Keep this pack").tap("Back").tap("Print").tap("Caloric").tap("Wordy")
    assert overflowing(phone) == []
    assert len(printed(phone, "wordy-cards", "Letter")) == pages_promised(phone)
    for row, column in (("Healthy Years board", 3), ("Real-life plan", 2)):
        phone.tap("Back").tap(row)
        assert overflowing(phone) == []
        pages = printed(phone, f"wordy {row}", "Letter")
        assert ["Name" in page for page in pages] == [True] * pages_promised(phone)
        text = "".join(pages)
        assert all(unspaced(habit[column]) in text for habit in rows[-26:])
