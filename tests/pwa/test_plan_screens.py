import json
from pathlib import Path

import pytest

from tests.pwa.planning import WALKING, check_in, plan_of, start_plan, work_on
from tests.pwa.player import Player
from wellplayed_engine.targets import TARGETS

FROZEN = (Path(__file__).parents[1] / "compatibility/formats/plan-1.json").read_text(
    encoding="utf-8"
)


@pytest.fixture
def ana():
    """On Wednesday 1 April, with one habit to work on."""
    player = start_plan(Player(today="2026-04-01"), "Ana", "Keep friends close", "Short sleep")
    return work_on(player, WALKING, "Take the stairs")


def days(player):
    return [day.isoformat() for day in plan_of(player).goals[0].days]


def test_h2_a_first_plan_leads_from_the_ticks_to_a_habit_and_a_step():
    player = Player(today="2026-04-01").tap("My plan").fill("name", " Zoë ").tap("Start a plan")
    assert {"name": "persist"} in player.effects
    player.tap("Keep friends close").tap("Short sleep").tap("Smoking").tap("Smoking")
    player.tap("Pick one to work on")
    assert (bool(player.find("Short sleep")), player.find("Keep friends|Smoking")) == (True, [])
    player.tap("Short sleep").fill("step", "<b>Bed</b> by 11").tap("Work on this")
    assert "Zoë's plan" in player.text
    assert "<b>Bed</b> by 11" in player.reloaded().text
    assert plan_of(player).board == (TARGETS["black 3"], TARGETS["red 2"])


def test_a_fourth_habit_is_not_offered(ana):
    work_on(work_on(ana, "Short sleep"), "Build strength")
    assert ana.find("Work on another") == []
    ana.tap("Build strength$|Build strength Add").tap("Set it aside")
    assert ana.find("Work on another")


def test_a_check_in_goes_on_the_day_in_view_and_can_be_taken_back(ana):
    check_in(ana)
    check_in(ana.tap("day before").tap("day before"))
    assert "Monday 30 March" in ana.text
    assert days(ana) == ["2026-03-30", "2026-04-01"]
    check_in(ana)
    assert days(ana) == ["2026-04-01"]


def test_the_calendar_stops_at_today_and_opens_there(ana):
    assert "Today 1 April" in ana.tap("day after").text
    assert "Today 1 April" in ana.tap("day before").tap("Back").tap("My plan").text


@pytest.mark.parametrize("today", ["2026-04-01", "2026-04-02"])
def test_after_a_check_in_for_yesterday_the_next_morning_shows_today(ana, today):
    check_in(ana.tap("day before")).time += 9 * 3600
    assert f"Today {today[-1]} April" in ana.report(today=today).text


def test_a_plan_left_open_wakes_at_midnight_and_turns_to_the_new_day(ana):
    ana.time = 20_000 * 86_400 + 21 * 3600 + 59 * 60
    assert ana.report(utc_offset=120).page.root["data-tick"] == "60000"
    ana.tap("day before").device["today"] = "2026-04-02"
    assert "Today 2 April" in ana.wait().text


def test_a_screen_reader_is_told_which_day_the_calendar_has_turned_to(ana):
    assert 'role="status">Yesterday, 31 Mar<' in ana.tap("day before").html


def test_flying_west_into_yesterday_loses_no_check_in(ana):
    check_in(check_in(ana).report(today="2026-03-31"))
    assert days(ana) == ["2026-03-31", "2026-04-01"]


def test_the_chart_counts_each_week_and_keeps_a_habit_that_is_won(ana):
    for _ in range(5):
        check_in(ana).tap("day before")
    ana.tap(f"{WALKING} Take").tap("I have it now")
    assert "Well played!" in ana.text
    assert "Week of 23 Mar: 2 check-ins" in ana.text
    assert "Week of 30 Mar: 3 check-ins" in ana.text
    assert "Earlier habits" in ana.text
    assert TARGETS["black 1"] in plan_of(ana).board


def test_two_tabs_keep_each_others_changes(ana):
    other = Player(ana.store, today="2026-04-01").tap("My plan")
    check_in(ana)
    check_in(other.tap("day before"))
    assert days(ana) == ["2026-03-31", "2026-04-01"]
    other.tap("Rename, print").tap("Delete this plan").tap("Delete it")
    assert "no longer on this device" in check_in(ana).text


def test_several_people_keep_their_own_plans(ana):
    start_plan(ana, "Ben", "Smoking").tap("Back").tap("My plan")
    assert [button.label for button in ana.find("^(Ana|Ben)")] == ["Ana Working on 1 habit", "Ben"]
    ana.tap("^Ben").tap("Rename, print").fill("name", "Benji").tap("^Rename$")
    assert plan_of(ana, "Benji").board == (TARGETS["red 3"],)
    ana.tap("Rename, print").tap("Delete this plan").tap("Delete it")
    assert "Ana's plan" in ana.tap("Back").tap("My plan").text


@pytest.mark.parametrize(
    ("name", "reason"),
    [(" ", "Type a name"), ("ANA", "Ana already has a plan"), ("x" * 25, "this one has 25")],
)
def test_a_name_that_will_not_do_gets_its_reason(ana, name, reason):
    assert reason in ana.visit("/plans").fill("name", name).tap("Start a plan").text


def test_a_perfect_board_has_nothing_to_pick():
    player = start_plan(Player(today="2026-04-01"), "Ana").tap("Change ticks")
    for place in range(1, 14):
        player.press(player.page.buttons[place])
    assert "none of the bad" in player.tap("Done").text
    assert player.find("Pick a habit") == []


def test_play_my_board_deals_each_person_their_own_plan_as_it_is_now(ana):
    start_plan(ana, "Ben", "Smoking").visit("/plans").tap("^Ana").tap("Play my board")
    ana.tap("Add a person").fill("name-2", "ben").tap("Start$")
    assert [seat.name for seat in ana.state.seats] == ["Ana", "Robin", "ben"]
    assert ana.state.players[0].to_go == plan_of(ana).to_go
    assert ana.state.players[2].to_go == plan_of(ana, "Ben").to_go
    assert len(ana.state.hands[1].cards + ana.state.hands[1].returned) == 13
    ana.visit("/plans").tap("^Ana").tap("Change ticks").tap("Short sleep").start("years")
    assert TARGETS["red 2"] not in ana.state.players[0].to_go
    ana.visit("/new/years").choose("own_boards", False).tap("Start$")
    assert ana.state.settings.boards == ()


def test_a_game_of_my_board_offers_the_plan_but_no_link_that_would_give_it_away(ana):
    ana.tap("Play my board").tap("Start$").finish()
    assert ana.find("Challenge") == []
    assert "Ana's plan" in ana.tap("into real life").text


@pytest.mark.parametrize(
    ("stored", "reason"),
    [(FROZEN[:90], "not valid JSON"), (json.dumps({"format": 2}), "newer version")],
    ids=["damaged", "newer"],
)
def test_a_plan_that_cannot_be_read_is_reported_and_kept_and_the_others_open(ana, stored, reason):
    ana.store.items |= {"plan/bad": stored, "plan/0123456789abcdef": FROZEN}
    assert reason in ana.visit("/plans").tap("damaged plan").text
    assert ana.store.items["plan/bad"] == stored
    assert "Lights out by eleven" in ana.tap("Everyone").tap("Zoë").text
