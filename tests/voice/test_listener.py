"""When the listener acts, asks, or holds its peace, with no answer due."""

import pytest

from tests.voice.listening import DOUBTFULLY, Speaker, heard, menu_of
from wellplayed_engine import Command
from wellplayed_voice.games.calories.scenes import option_scene
from wellplayed_voice.games.workout.scenes import work_scene
from wellplayed_voice.games.years.scenes import target_scene
from wellplayed_voice.hearing.listener import WINDOW
from wellplayed_voice.hearing.menu import Menu
from wellplayed_voice.hearing.outcomes import AppCommand
from wellplayed_voice.hearing.utterance import Utterance

BLACK_FOUR = Command("target", 0, "black 4")


def at(scene=target_scene, asked=False, **how):
    return Speaker(menu_of(scene(["Sam", "Maria"]), **how), asked)


@pytest.mark.parametrize(
    "text", ["i was dealt black four", "she had black four last time", "is that the red one"]
)
def test_a_phrase_inside_talk_does_nothing(text):
    assert at().means(text) is None


@pytest.mark.parametrize("text", ["slow down on the way back up", "five six seven eight"])
def test_an_instructor_commands_nothing(text):
    assert at().means(text) is None


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("how are we doing so far", "question"),
        ("can you pause it while i finish this set", "pause"),
    ],
)
def test_a_request_may_trail_off(text, meant):
    assert at().means(text).type == meant


@pytest.mark.parametrize("asked", [True, False])
def test_the_app_picks_for_a_player_only_if_it_was_the_one_to_ask(asked):
    speaker = at(asked=asked)
    assert speaker.means("what's the score").type == "question"
    for _ in range(2):
        speaker.says("the car park was full")
    assert [each.type for each in speaker.waits(WINDOW + 1)] == ["target"] * asked


def test_a_doubtful_word_beside_a_command_makes_it_talk():
    data = heard("got status")
    data["words"][0]["confidence"] = 0.3
    assert at().listener.hear(Utterance.from_data(data), 9) == []


@pytest.mark.parametrize(
    ("text", "meant"),
    [("i don't know you pick", "target"), ("not sure about that one", "question")],
)
def test_preambles_do_not_hide_what_was_meant(text, meant):
    assert at(asked=True).means(text).type == meant


@pytest.mark.parametrize(
    ("text", "chosen"),
    [
        ("it's cheat day so pancakes", True),
        ("pancakes because they're mostly air", True),
        ("oatmeal i mean pancakes", True),
        ("not the oatmeal i'll have pancakes", True),
        ("oatmeal sorry i want pancakes", True),
        ("one sorry i mean two", True),
        ("i know i shouldn't but give me the pancakes", True),
        ("the pancakes surely", True),
        ("i'll say b", True),
        ("i ate pancakes in the car", False),
        ("she did sets of two", False),
    ],
)
def test_an_answer_may_come_with_its_reason(text, chosen):
    speaker = at(lambda names: option_scene(names, ["Oatmeal", "Pancakes"]), asked=True)
    assert (speaker.means(text) == Command("choose", 0, 2)) == chosen


def test_a_phrase_straight_after_talk_does_nothing():
    speaker = at()
    speaker.says("nice towel")
    assert speaker.means("black four", after=0.4) is None
    assert speaker.means("black four", after=1) == BLACK_FOUR


def test_a_single_word_needs_more_quiet_before_it():
    speaker = at(option_scene)
    speaker.says("nice towel")
    assert speaker.means("two", after=0.8) is None
    assert speaker.means("i'll take two", after=0.8) == Command("choose", 0, 2)


def test_words_amid_other_sound_count_only_if_they_are_asked_for_or_said_twice():
    assert at(asked=True).means("black four", stands_out=False) == BLACK_FOUR
    speaker = at()
    assert speaker.means("black four", stands_out=False) is None
    assert speaker.means("black four", stands_out=False) == BLACK_FOUR


def test_with_push_to_talk_a_choice_needs_no_quiet_before_it():
    speaker = at(option_scene, mode="push", person_reads=True)
    assert speaker.means("two", after=0.4) == Command("choose", 0, 2)


def test_one_command_can_follow_another_closely():
    speaker = at()
    assert speaker.means("black four") == BLACK_FOUR
    assert speaker.means("pause", after=0.4) == Command("pause")


@pytest.mark.parametrize(
    ("first", "pause", "rest", "seat"),
    [("maria", 1.2, "black four", 1), ("maria", 3, "black four", 0), ("um", 0.5, "black four", 0)],
)
def test_a_phrase_may_come_in_two_breaths(first, pause, rest, seat):
    speaker = at()
    assert speaker.means(first) is None
    assert speaker.means(rest, after=pause) == Command("target", seat, "black 4")


def test_what_would_be_guessed_at_when_an_answer_is_due_is_only_asked_about_otherwise():
    assert at(asked=True).means("black four", **DOUBTFULLY) == BLACK_FOUR
    assert at().means("black four", **DOUBTFULLY) == "Did you mean build strength, black four?"


def test_an_answer_that_is_not_due_is_asked_about_if_any_word_of_it_is_doubtful():
    data = heard("i'll take black four")
    data["words"][0]["confidence"] = 0.7
    (reply,) = at().listener.hear(Utterance.from_data(data), 9)
    assert reply.sentence == "Did you mean build strength, black four?"


@pytest.mark.parametrize(("pause", "meant"), [(3, BLACK_FOUR), (0.8, None), (30, None)])
def test_what_was_ignored_is_taken_if_it_is_said_again_after_waiting_for_a_reply(pause, meant):
    speaker = at()
    assert speaker.means("black four", confidence=0.55) is None
    assert speaker.means("black four", confidence=0.55, after=pause) == meant


@pytest.mark.parametrize("text", ["keep those knees up", "five six seven eight", "two more"])
def test_an_instructor_who_repeats_a_cue_commands_nothing(text):
    speaker = Speaker(menu_of(work_scene("Sam")))
    assert [speaker.says(text) for _ in range(3)] == [[], [], []]


def test_a_number_of_either_colour_is_asked_about_and_keeps_the_seat_that_was_named():
    speaker = at()
    assert speaker.means("maria four") == "Did you mean build strength, black four?"
    assert speaker.listener.hint == "Say “yes” or “no”"
    assert speaker.means("no") == "Did you mean too much salt, red four?"
    assert speaker.means("yes") == Command("target", 1, "red 4")


def test_a_question_lapses():
    speaker = at()
    speaker.says("four")
    assert speaker.means("yes", after=WINDOW + 1) is None


def test_a_question_ends_with_its_screen():
    speaker = at()
    speaker.says("four")
    speaker.listener.expect(Menu())
    assert speaker.means("yes") is None


@pytest.mark.parametrize(
    ("text", "meaning"),
    [("two", Command("choose", 0, 2)), ("skip", AppCommand("hush")), ("nice towel", None)],
)
def test_the_narrator_can_be_interrupted(text, meaning):
    assert at(option_scene).means(text, line="One: oatmeal.") == meaning
