"""A class through the app's screens."""

import re

import pytest

from tests.pwa.importing import imported
from tests.pwa.player import Player
from tests.pwa.talker import Talker
from tests.pwa.timing import DECK, closed, in_the_menu, locked, seconds_left
from wellplayed_engine.workout.exercises import built_in
from wellplayed_pwa.games.workout.figure import figure


def rounds(player):
    return [button.label.removeprefix("Swap ") for button in player.find("^Swap ")]


def worked(player):
    return [each.move.name for each in player.state.intervals if each.kind == "work"]


def until(player, phase):
    while player.state.phase != phase:
        player.wait()
    return player


def test_one_person_is_two_taps_from_a_class_and_it_ends_by_itself():
    player = Player().tap("^Workout").tap("^Start$")
    began = player.time
    assert "Stop if anything hurts" in player.text
    while not player.state.over:
        player.wait()
    assert player.time - began == 1200
    assert all(words in player.text for words in ("Class done", "10:00", "Habits gained"))
    assert "alorie" not in player.text
    assert "Habit " in player.tap("Player 1").text


def test_the_plan_that_was_seen_changed_and_saved_is_the_one_that_runs():
    player = imported(Player(), DECK).visit("/new/workout").choose("minutes", 10)
    first, second, third, *others = rounds(player)
    player.fill("name-0", "Ana").tap(f"Do {third} earlier").tap(f"Swap {first}").tap("^March$")
    player.tap(f"Swap {others[-1]}").tap("^Burpees")
    plan = ["March", third, second, *others[:-1], "Burpees"]
    assert rounds(player) == plan
    player.tap("More options").fill("title", "Tuesday").tap("^Save$").tap("Drop my changes")
    assert rounds(player) == [first, second, third, *others] != rounds(player.tap("New mix"))

    player = player.reloaded().visit("/new/workout").tap("^Tuesday").tap("^Start$")
    assert (worked(player), player.state.seats[0].name) == (plan, "Ana")
    assert "Seated" not in until(player, "work").text
    assert "athlete" not in player.html


def test_the_plan_points_out_an_area_that_the_instructor_works_twice_running():
    player = Player().visit("/new/workout")
    assert "twice running" not in player.text
    for place, move in enumerate(("^Squats", "^Wall sit")):
        player.press(player.find("^Swap ")[place]).tap(move)
    assert "Wall sit legs · firm Same area twice running" in player.text


@pytest.mark.parametrize("away", [locked, closed, in_the_menu])
def test_the_class_goes_on_unseen_and_says_where_it_has_got_to(away):
    player = away(Player().start("workout"), 8 * 60 + 12)
    assert "The class has gone on. Work · 6 of 15, with 12 minutes left." in player.text
    assert seconds_left(player) == 28
    assert len(player.wait().state.volleys) == 5


def test_the_instructor_has_a_button_and_a_key_for_each_thing():
    player = until(Player().start("workout", add=["team"]), "work")
    keys = {button.label: button.attributes.get("data-key") for button in player.page.buttons}
    wanted = {"Extra volley for Team 2": "2", "Skip": "k", "Add 15 seconds": "a", "Pause": "p"}
    assert wanted.items() <= keys.items()
    assert "+1" in player.tap("Extra volley for Team 2").text
    assert seconds_left(player.tap("Add 15")) == 55
    player = closed(player.tap("Pause"), 600)
    assert seconds_left(player.tap("Carry on")) == 55
    assert "Rest · 1 of 15" in player.tap("Skip").text
    assert [volley.seat for volley in player.wait().state.just_rolled] == [1]
    assert player.tap("Menu").tap("End the class").state.over


def test_a_one_sided_move_changes_sides_halfway():
    player = Player().visit("/new/workout")
    player.press(player.find("^Swap ")[0]).tap("^Side plank").tap("^Start$")
    assert "First side" in until(player, "work").text
    assert "Other side" in player.wait().text
    assert (seconds_left(player), "flipped" in player.html) == (20, True)


def test_the_narrator_calls_next_up_and_the_hits_and_never_holds_the_clock():
    talker = Talker().tap("^Narrator$").start("workout", add=["team"] * 3)
    began = talker.time
    until(talker, "rest")  # It is still on its first line.
    assert talker.time - began == 220
    until(talker.hear_out(), "work").hear_out().spoken.clear()
    until(talker, "rest").hear_out()
    said = " ".join(talker.spoken)
    assert re.search(rf"Rest. Next up: {worked(talker)[2]}. A hit for Team .*! A habit to ", said)


def test_on_return_the_narrator_tells_only_the_present():
    talker = Talker().tap("^Narrator$").start("workout").hear_out()
    talker.spoken.clear()
    locked(talker, 8 * 60 + 12).wait().hear_out()
    said = " ".join(talker.spoken)
    assert f"Round 6 of 15. {worked(talker)[5]}." in said
    assert not re.search("Rest|warm|Round [1-5]", said)


def test_the_instructor_can_say_each_thing():
    talker = Talker().listen().start("workout", add=["team"])
    state = talker.say("skip").say("add fifteen seconds").say("extra volley for team two").state
    assert (state.current, state.ends - state.since) == (1, 45_000)
    assert [player.earned for player in state.players] == [0, 1]
    assert talker.say("pause").state.paused


def test_every_move_has_a_figure_of_its_own_wherever_it_is_done():
    drawn = [figure(move.id, place) for move in built_in().values() for place in move.places]
    assert len({str(each.frames) for each in drawn}) == len(drawn)
