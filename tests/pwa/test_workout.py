"""A class through the app's screens."""

import re

import pytest

from tests.pwa.importing import imported
from tests.pwa.player import Player
from tests.pwa.talker import Talker
from tests.pwa.timing import DECK, closed, locked, seconds_left
from wellplayed_engine.workout.exercises import built_in
from wellplayed_pwa.games.workout.figure import figure
from wellplayed_voice.narration import Style, script_for


def rounds(player, block=1):
    """The names in one block of the plan."""
    buttons = player.find("^Change ")
    return [b.heading for b in buttons if b.attributes["id"].startswith(f"change-{block}-")]


def worked(player):
    return [each.move.name for each in player.state.intervals if each.kind == "work"]


def until(player, phase):
    while player.state.phase != phase:
        player.wait()
    return player


def to_the_end(player):
    while not player.state.over:
        player.wait()
    return player


def starting_with(player, move):
    player.visit("/new/workout").tap(f"^Change {rounds(player)[0]} ")
    return player.tap(f"^{move}").tap("^Start$")


def test_one_person_is_two_taps_from_a_class_with_no_dice_and_it_ends_by_itself():
    player = Player().tap("^Workout").tap("^Start$")
    began = player.time
    assert "Stop if anything hurts" in player.text
    to_the_end(player)
    assert player.time - began == 1200
    assert all(words in player.text for words in ("Class done", "10:00", " 15 rounds done"))
    assert not re.search("alorie|Habits", player.text)


def test_the_plan_that_was_seen_changed_and_kept_is_the_one_that_runs():
    player = imported(Player(), DECK).visit("/new/workout").choose("minutes", 10)
    first, second, third, *others = rounds(player)
    player.fill("name-0", "Ana").tap(f"Move {third} up").tap(f"Change {first}").tap("^March$")
    player.tap(f"Change {others[-1]}").fill("work", "50").tap("^Burpees")
    plan = ["March", third, second, *others[:-1], "Burpees"]
    assert (rounds(player), "10:10 in all" in player.text) == (plan, True)
    player.tap("Keep or send").fill("title", "Tuesday").tap("^Keep$").tap("Back")
    assert rounds(player.choose("format", "mix")) != plan

    player = player.reloaded().visit("/new/workout").tap("^Tuesday").tap("^Start$")
    assert (worked(player), player.state.seats[0].name) == (plan, "Ana")
    assert "athlete" not in until(player, "work").html


def test_each_start_gives_a_new_mix_unless_the_class_was_kept():
    player, started = Player(), []
    for _ in range(2):
        seen = rounds(player.visit("/new/workout"))
        started.append(worked(player.tap("^Start$")))
        assert started[-1] == seen
    started.append(worked(to_the_end(player).tap("Play again")))
    assert len(set(map(tuple, started))) == 3
    assert rounds(player.visit("/new/workout")) != rounds(player.tap("New mix"))

    seen = rounds(player)
    player.tap("More options").fill("title", "Tuesday").tap("^Save$")
    assert worked(player.tap("^Start$")) == worked(player.start("workout")) == seen


def test_a_deletion_can_be_undone_and_a_bad_time_is_refused_with_its_limit():
    player = Player().visit("/new/workout")
    assert "17:00 in all" in player.tap("Delete Warm-up").text
    assert "20:00 in all" in player.tap("^Undo").text
    player.tap("Change Mix")
    assert "from 5 to 600 seconds" in player.fill("work", "0").tap("Save").text
    assert "a whole number" in player.fill("work", "1.5").tap("Save").text
    assert "35:00 in all" in player.fill("work", "100").tap("Save").text


def test_an_empty_class_cannot_be_started_or_sent():
    player = Player().visit("/new/workout").choose("format", "own")
    assert "no moves yet" in player.tap("^Start$").text
    assert "no moves yet" in player.tap("Add a block: Water").tap("Keep or send").text


def test_a_link_offers_its_class_and_the_class_that_it_replaces_can_be_had_back():
    sender = Player().visit("/new/workout").choose("format", "circuit")
    circuit = rounds(sender)
    sender.tap("Keep or send").fill("title", "<b>Legs</b>").tap("^Keep$")
    path = re.search(r'open=(/class/[\w-]+)"', sender.html)[1]
    player = Player().visit("/new/workout").tap("Delete Cool-down")
    mine = rounds(player)
    assert "<b>Legs</b> 20:00 in all" in player.visit(path).text
    assert rounds(player.tap("Use this class")) == circuit
    assert rounds(player.tap("^Undo")) == mine
    assert "part of it is missing" in player.visit(path[:-5]).text


def test_a_packs_activity_is_offered_only_in_a_version_that_keeps_to_the_filters():
    deck = [
        ["stack", "scenario", "option", "calories", "seconds", "seated"],
        ["Free Time", "Up you get.", "Jumping jacks", 9, 30, "Clap over your head"],
        ["Free Time", "Up you get.", "Star jumps", 8, 30, ""],
    ]
    player = imported(Player(), deck).visit("/new/workout").choose("jumping", False)
    assert not player.tap(f"Change {rounds(player)[0]}").find("Jumping jacks|Star jumps|Clap")
    player.visit("/new/workout").choose("place", "seated").tap(f"Change {rounds(player)[0]}")
    assert not player.find("Jumping jacks|Star jumps")
    assert worked(player.tap("Clap over").tap("^Start$"))[0] == "Clap over your head"


def test_of_several_packs_the_editor_lists_the_one_that_is_picked():
    header = ["stack", "scenario", "option", "calories", "seconds"]
    player = Player()
    for name, moves in (("Dance", ("Twist", "Shimmy")), ("Ring", ("Jab", "Duck"))):
        rows = [["Free Time", "Up you get.", move, 9 + n, 30] for n, move in enumerate(moves)]
        imported(player, [header, *rows], name)
    assert player.visit("/new/workout/edit/1-0").find("^Twist")
    assert not player.find("^Jab")
    assert "Jab" in rounds(player.tap("^Ring$").tap("^Jab"))


def test_the_plan_points_out_an_area_that_the_instructor_works_twice_in_a_row():
    player = Player().visit("/new/workout")
    assert "twice in a row" not in player.text
    for place, move in enumerate(("^Squats", "^Wall sit")):
        player.visit(f"/new/workout/edit/1-{place}").tap(move)
    assert "Wall sit legs Same area twice in a row" in player.text


def test_alone_the_class_waits_behind_a_locked_screen():
    player = until(Player().start("workout"), "work")
    player.time += 5
    assert seconds_left(locked(player, 3600)) == 35
    player.tap("Menu").tap("End the class").tap("Yes, end")
    assert "0:05 minutes of work 0 rounds done" in player.text


@pytest.mark.parametrize("away", [locked, closed])
def test_a_group_finishes_the_move_that_it_was_shown_and_then_the_class_waits(away):
    player = away(until(Player().start("workout", add=["team"]), "work"), 3600).wait()
    assert (player.state.moves_done, player.state.phase, seconds_left(player)) == (1, "rest", 20)


def test_a_page_that_was_put_to_sleep_without_notice_counts_nothing_that_it_missed():
    player = until(Player().start("workout"), "work")
    player.time += 3600
    assert player.request("POST", "/tick").state.worked == 40_000


def test_a_class_goes_on_behind_a_locked_screen_while_its_bells_are_sounding():
    player = Player().visit("/new/workout").choose("locked_bells", True).tap("^Start$")
    assert "data-locked-bells" in player.html
    assert to_the_end(player.report(hidden=True, sounding=True)).state.moves_done == 15


def test_the_clock_the_bell_and_the_wake_lock_go_on_in_the_menu():
    player = until(Player().start("workout").tap("Menu"), "rest")
    assert player.path.endswith("/menu")
    assert {"data-awake", "data-sounds"} <= player.page.root.keys()
    assert seconds_left(player) == 20


def test_the_instructor_has_a_button_and_a_key_for_each_thing():
    player = until(Player().start("workout", add=["team"]), "work")
    keys = {button.label: button.attributes.get("data-key") for button in player.page.buttons}
    wanted = {"Extra dice for Team 2": "2", "Skip": "k", "Add 15 seconds": "a", "Pause": "p"}
    assert (wanted | {"Go back a round": "b"}).items() <= keys.items()
    assert "+1" in player.tap("Extra dice for Team 2").text
    assert seconds_left(player.tap("Add 15")) == 55
    player = closed(player.tap("Pause"), 600)
    assert seconds_left(player.tap("Carry on")) == 55
    assert "Rest · 1 of 15" in player.tap("Skip").text
    assert [volley.seat for volley in player.wait().state.just_rolled] == [1]
    assert "Work · 1 of 15" in player.tap("Go back").text
    assert not player.tap("Pause").tap("End the class").tap("No, go on").state.over
    assert player.tap("End the class").tap("Yes, end").state.over


def test_nobody_wins_a_class_that_is_ended_at_once():
    talker = Talker().tap("^Narrator$").start("workout", add=["team"] * 3)
    talker.tap("Menu").tap("End the class").tap("Yes, end").hear_out()
    assert "Class ended" in talker.text
    assert "The class ended before its first round." in talker.spoken
    assert "Nobody won" in talker.visit("/games").text


def test_teams_see_their_names_the_habit_that_each_is_after_and_who_leads():
    player = Player().start("workout", names=["Reds", "Blues"])
    assert re.search(r"Reds 0 To (gain|drop): \w+.*Blues 0 To", player.text)
    assert "In the lead" not in player.text
    for _ in range(30):
        if len(player.wait().state.leaders) == 1:
            break
    assert f"In the lead: {player.state.seats[player.state.leaders[0]].name}" in player.text


def test_a_one_sided_move_changes_sides_halfway():
    player = starting_with(Player(), "Side plank")
    assert "First side" in until(player, "work").text
    assert "Other side" in player.wait().text
    assert (seconds_left(player), "flipped" in player.html) == (20, True)


def test_the_screen_and_the_narrator_give_only_the_listeners_version():
    talker = until(starting_with(Talker().tap("^Narrator$"), "Squat jumps"), "work").hear_out()
    move = built_in()["squat-jumps"]
    versions = (move.cue, move.gentle, move.seated, move.hard)
    assert talker.spoken[-2:] == ["Round 1 of 15. Squat jumps.", move.cue]
    for version in (move.gentle, move.seated):
        talker.spoken.clear()
        talker.tap("Easier").hear_out()
        for text in (" ".join(talker.spoken), talker.text):
            assert [each for each in versions if each in text] == [version]


def test_the_narrator_answers_what_is_next_how_to_do_it_and_how_long_is_left():
    player = until(starting_with(Player(), "Squats"), "work").tap("Harder")
    script = script_for(player.table.position, player.table.pack, Style(brief=True, whole=False))
    asked = {q: script.answer(q, None, None, player.table.now()) for q in ("next", "how", "time")}
    squats = built_in()["squats"]
    assert asked == {
        "next": [f"Next: {worked(player)[1]}."],
        "how": ["Squats.", squats.cue, f"Harder: {squats.hard}."],
        "time": ["40 seconds more of this.", "The class has 17 minutes left."],
    }


def test_on_a_treadmill_the_narrator_undoes_each_round_even_one_that_is_left_early():
    talker = Talker().tap("^Narrator$").visit("/new/workout").choose("place", "treadmill")
    until(starting_with(talker, "Hill walk"), "work").hear_out()
    for button in ("Skip", "Go back", "Pause"):
        talker.spoken.clear()
        assert "Flatten the slope" in " ".join(talker.tap(button).hear_out().spoken[:2])


def test_the_narrator_calls_the_next_move_and_the_hits_and_never_holds_the_clock():
    talker = Talker().tap("^Narrator$").start("workout", add=["team"] * 3)
    began = talker.time
    until(talker, "rest")  # It is still on its first line.
    assert talker.time - began == 220
    until(talker.hear_out(), "work").hear_out().spoken.clear()
    until(talker, "rest").hear_out()
    said = " ".join(talker.spoken)
    assert re.search(rf"Rest. Next: {worked(talker)[2]}. A hit for Team .*! A habit to ", said)


def test_the_instructor_can_say_each_thing():
    talker = Talker().listen().start("workout", add=["team"])
    state = talker.say("skip").say("add fifteen seconds").say("extra roll for team two").state
    assert (state.current, state.ends - state.since) == (1, 45_000)
    assert [player.earned for player in state.players] == [0, 1]
    assert talker.say("pause").state.paused


def test_every_move_has_a_figure_of_its_own_wherever_it_is_done():
    drawn = [figure(move.id, place) for move in built_in().values() for place in move.places]
    assert len({str(each.frames) for each in drawn}) == len(drawn)
