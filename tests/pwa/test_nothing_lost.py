"""Second tabs, full storage and slips of the thumb."""

import pytest

from tests.helpers.spreadsheets import KETTLE
from tests.pwa.importing import imported
from tests.pwa.planning import WALKING, check_in, plan_of, start_plan, work_on
from tests.pwa.player import Player, run
from tests.pwa.stores import SmallStore
from wellplayed_pwa.storage import own_packs
from wellplayed_pwa.storage.store import MemoryStore


class SharedStore(MemoryStore):
    meanwhile = None
    """What another tab does between this one's reading and its writing."""

    async def write(self, changes, expect=None):
        other_tab, self.meanwhile = self.meanwhile, None
        if other_tab:
            other_tab()
        await super().write(changes, expect)


def planner(store=None):
    return work_on(start_plan(Player(store, today="2026-04-01"), "Ana"), WALKING)


def days(player):
    return [day.day for day in plan_of(player).current[0].days]


def test_two_tabs_that_change_a_plan_at_once_keep_both_changes():
    one = planner(SharedStore())
    other = Player(one.store, **one.device).visit("/plan").tap("day before")
    one.store.meanwhile = lambda: check_in(other)
    assert days(check_in(one)) == [31, 1]
    one.tap("Change ticks").store.meanwhile = lambda: check_in(other.tap("day before"))
    assert (days(one.tap("Smoking")), len(plan_of(one).board)) == ([30, 31, 1], 1)


def test_two_tabs_that_change_a_setting_at_once_keep_both():
    one = Player(SharedStore()).visit("/settings")
    other = Player(one.store).visit("/settings")
    one.store.meanwhile = lambda: other.choose("theme", "dark")
    root = one.choose("big_text", True).reloaded().page.root
    assert (root["data-theme"], "data-big" in root) == ("dark", True)


def test_a_change_that_did_not_fit_is_made_to_what_another_tab_has_stored_since():
    one = planner(SmallStore())
    capacity, one.store.capacity = one.store.capacity, 0
    check_in(one).store.capacity = capacity
    check_in(Player(one.store, **one.device).visit("/plan").tap("day before"))
    assert "Storage is full" not in one.request("POST", "/storage/retry").text
    assert days(one) == [31, 1]


def test_two_tabs_keep_their_edits_to_one_pack_though_the_first_did_not_fit():
    one = imported(Player(SmallStore()))
    other = Player(one.store, opened=one.path)
    capacity, one.store.capacity = one.store.capacity, 0
    reword(one, "Breakfast", "In the first tab.").store.capacity = capacity
    reword(other, "Dinner", "In the second tab.")
    one.request("POST", "/storage/retry")
    scenarios = [card.scenario for card in run(own_packs.read(one.store, "Mine")).cards]
    assert scenarios == ["In the first tab.", "In the second tab.", KETTLE]


def reword(player, stack, scenario):
    player.request("POST", "/packs/card/open", {"pack": "Mine", "stack": stack, "card": "1"})
    return player.fill("scenario", scenario).tap("^Keep")


def test_one_held_move_that_was_overtaken_gives_way_to_what_is_stored():
    one = Player(SmallStore()).start("calories")
    other = one.reloaded()
    capacity, one.store.capacity = one.store.capacity, 0
    one.tap("Pause").store.capacity = capacity
    other.step()
    assert "could not be kept" in one.request("POST", "/storage/retry").text
    assert one.state == other.state


@pytest.mark.parametrize(
    "go_on",
    [
        lambda tab: tab.tap("Add a person"),
        lambda tab: tab.tap("Start$"),
        lambda tab: tab.request("POST", "/storage/retry"),
        lambda tab: tab.visit("/new/years"),
    ],
)
@pytest.mark.parametrize("times", [1, 2])
def test_delete_everything_reaches_a_second_tab_on_a_set_up(go_on, times):
    one = Player()
    for _ in range(times):
        other = Player(one.store).visit("/new/years").fill("name-0", "Zelda").tap("Add a person")
        one.visit("/backup/erase").tap("Yes, delete")
    assert "deleted in another tab" in go_on(other).text
    assert "Zelda" not in other.html + other.visit("/new/years").html + str(one.store.items)


@pytest.mark.parametrize("capacity", [0, 10**9])
def test_delete_everything_reaches_a_game_in_a_second_tab_with_or_without_held_writes(capacity):
    one = Player(SmallStore())
    other = Player(one.store)
    one.store.capacity = capacity
    other.start("years", names=["Zelda"], add=["computer"]).store.capacity = 10**9
    one.visit("/backup/erase").tap("Yes, delete")
    assert (other.step().path, list(one.store.items)) == ("/", ["erased"])


@pytest.mark.parametrize(
    ("path", "taps"),
    [
        ("/games", ["Delete game 1", "Delete it"]),
        ("/plan", ["Rename, print or delete", "Delete this plan", "Delete it"]),
        ("/new/years", ["Forget Tuesday"]),
    ],
)
def test_deleting_can_be_undone(path, taps):
    player = planner().start("years").visit("/new/years").tap("More options")
    player.fill("title", "Tuesday").tap("^Save$").visit(path)
    before = dict(player.store.items)
    for label in taps:
        player.tap(label)
    assert player.store.items != before
    assert player.tap("^Undo").store.items == before


def test_saving_over_a_set_up_can_be_undone():
    player = Player().visit("/new/years").tap("More options").fill("title", "Gym").tap("^Save$")
    assert "Saved over Gym" in player.tap("Add a person").fill("title", "Gym").tap("^Save$").text
    assert len(player.tap("^Undo").tap("^Gym").tap("Start$").state.seats) == 2


def test_a_check_in_after_midnight_is_for_the_day_on_the_screen():
    player = planner()
    player.device["today"] = "2026-04-02"
    assert days(check_in(player)) == [1]
    assert "Yesterday" in player.text
