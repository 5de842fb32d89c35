"""From a fresh Home, with nothing but sentences."""

import pytest

from tests.pwa.player import run
from tests.pwa.talker import Talker, at_a_card
from wellplayed_pwa.screens.setup.drafts import Drafts


def reply(talker, said):
    talker.hear_out().spoken.clear()
    return " ".join(talker.say(said).spoken)


@pytest.fixture
def talker():
    return Talker().tap("Play by voice").hear_out()


@pytest.fixture
def exercising(talker):
    talker.say("start a ten minute workout").say("yes")
    while talker.state.phase != "work":
        talker.wait().hear_out()
    return talker


def test_settings_are_used_and_said_back(talker):
    assert reply(talker, "start a ten minute seated workout") == "10 minutes, seated. Ready?"
    settings = talker.say("yes").state.settings
    assert (settings.minutes, settings.place) == (10, "seated")


@pytest.mark.parametrize(
    ("said", "unmet"),
    [("start a yoga workout", "yoga"), ("start a ninety minute workout", "ninety")],
)
def test_a_setting_that_cannot_be_had_is_named_and_nothing_starts(talker, said, unmet):
    assert reply(talker, said).startswith(f"I can't do “{unmet}")
    assert talker.path == "/new/workout"


@pytest.mark.parametrize(
    ("said", "field", "value"),
    [
        *((said, "minutes", 10) for said in ("ten", "ten minutes", "make it ten minutes")),
        *(("treadmill", "place", "treadmill"), ("no floor", "place", "standing")),
        *(("easy", "intensity", "easy"), ("hard", "intensity", "hard")),
        ("no jumping", "jumping", False),
    ],
)
def test_a_workout_is_set_up_by_saying_its_buttons(talker, said, field, value):
    talker.say("set up a workout").say(said)
    assert getattr(run(talker.app.parts[Drafts].of("workout")).settings, field) == value


def test_players_are_named_and_an_age_is_confirmed(talker):
    assert reply(talker, "my name is Ana") == "Hello, Ana."
    assert reply(talker, "play caloric consequences").endswith("Are you all 21 or over?")
    assert "21 or over" in reply(talker, "I'm seventeen")
    assert talker.say("add Maria").say("remove the computer").path == "/new/calories"
    seats = talker.say("we're all over twenty one").state.seats
    assert [seat.name for seat in seats] == ["Ana", "Maria"]


def test_a_name_that_is_asked_for_is_taken_and_the_game_starts(talker):
    assert reply(talker, "today's six") == "What is your name?"
    assert talker.say("Maria").state.seats[0].name == "Maria"


def test_the_rules_are_three_sentences_and_start_nothing(talker):
    talker.spoken.clear()
    assert (len(talker.say("how do I play Healthy Years").spoken), talker.path) == (3, "/")


def test_a_page_says_what_is_on_it(talker):
    assert "“Voice”" in reply(talker, "open settings")
    assert talker.say("go back").path == "/"


def test_pain_pauses_a_class_and_the_gentle_version_carries_on(exercising):
    assert reply(exercising, "my knee hurts").endswith("The gentle version, or stop?")
    assert exercising.state.paused
    assert "gentle version" in reply(exercising, "the gentle version")
    assert not exercising.state.paused


def test_after_pain_one_word_ends_the_class(exercising):
    assert exercising.say("my knee hurts").say("end the workout").state.over


def test_ending_asks_first(exercising):
    assert reply(exercising, "end the workout") == "End the class now?"
    assert not exercising.say("no").state.over
    assert exercising.say("I quit").say("yes").state.over


def test_a_paused_class_is_ended_in_the_same_way(exercising):
    assert reply(exercising.say("pause"), "end the class") == "End the class now?"
    assert exercising.say("yes").state.over


def test_after_a_card_the_game_goes_on_without_asking():
    talker = at_a_card().say("option one").wait().hear_out()
    assert talker.state.phase == "shown"
    assert not any("next" in line.lower() for line in talker.spoken[-2:])
    assert talker.keep_quiet().state.active == 1


def test_the_winner_and_the_best_are_told_at_home(talker):
    assert reply(talker, "who won") == "No game has been finished yet."
    talker.say("play healthy years").talk_until(lambda: talker.state.over)
    assert "won the last game, which was Healthy Years" in reply(talker.say("go home"), "who won")
