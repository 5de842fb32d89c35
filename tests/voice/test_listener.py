"""When the listener acts, asks, or holds its peace."""

import pytest

from tests.voice.listening import QUIET, SPEECH, Speaker, vocabulary
from wellplayed_engine import Command
from wellplayed_voice import tuning
from wellplayed_voice.game_menu import game_menu
from wellplayed_voice.menu import home_menu
from wellplayed_voice.native.scenes import option_scene, target_scene

BLACK_FOUR = Command("target", 0, "black 4")
DOUBTFUL = tuning.ASK_FROM


def menu(scene=target_scene, **how):
    return game_menu(scene(), 0, vocabulary(), **how)


@pytest.fixture
def speaker():
    return Speaker(menu())


@pytest.mark.parametrize("text", ["i have black four", "black four again", "is that the red one"])
def test_a_phrase_inside_talk_does_nothing(speaker, text):
    assert speaker.means(text) is None


def test_a_phrase_straight_after_talk_does_nothing(speaker):
    speaker.says("i have")
    assert speaker.means("black four", after=0.4) is None
    assert speaker.means("black four", after=1) == BLACK_FOUR


def test_talk_that_the_recogniser_missed_still_counts(speaker):
    speaker.levels += [SPEECH] * 20
    assert speaker.means("black four", after=0.4) is None


def test_talk_further_off_is_no_hindrance(speaker):
    speaker.says("i have", level=SPEECH - 20)
    assert speaker.means("black four", after=0.4) == BLACK_FOUR


def test_a_choice_needs_more_quiet_before_it_unless_it_has_a_lead_in():
    speaker = Speaker(menu(option_scene))
    speaker.says("what was that")
    assert speaker.means("option two", after=0.8) is None
    assert speaker.means("i'll take two", after=0.4) == Command("choose", 0, 2)


def test_with_push_to_talk_a_choice_needs_no_quiet_before_it():
    speaker = Speaker(menu(option_scene, mode="push", person_reads=True))
    speaker.says("what was that")
    assert speaker.means("two", after=0.4) == Command("choose", 0, 2)


def test_one_command_can_follow_another_closely(speaker):
    assert speaker.means("black four") == BLACK_FOUR
    assert speaker.means("undo", after=0.4) == Command("undo")


def test_two_commands_in_one_breath_are_talk(speaker):
    assert speaker.means("black four undo") is None


@pytest.mark.parametrize(
    ("first", "pause", "rest", "seat"),
    [("maria", 1.2, "black four", 1), ("maria", 3, "black four", 0), ("black", 0.5, "four", 0)],
)
def test_a_phrase_may_come_in_two_results(speaker, first, pause, rest, seat):
    assert speaker.means(first) is None
    assert speaker.means(rest, after=pause) == Command("target", seat, "black 4")


def test_a_name_from_across_the_room_picks_no_seat(speaker):
    speaker.says("maria", level=SPEECH - 20)
    assert speaker.means("black four", after=1) == BLACK_FOUR


def test_a_named_phrase_that_is_refused_does_not_go_to_another_seat(speaker):
    speaker.says("what about maria")
    assert speaker.means("black four", after=1) is None


def test_a_doubtful_phrase_is_asked_about_and_yes_takes_it(speaker):
    assert speaker.means("black four", confidence=DOUBTFUL) == "Did you mean black four?"
    assert speaker.listener.hint == "Say “yes” or “no”"
    assert speaker.means("yes") == BLACK_FOUR
    assert speaker.means("yes") is None


def test_no_offers_the_rival_and_then_gives_up(speaker):
    speaker.says("black four", confidence=DOUBTFUL)
    assert speaker.means("no") == "Did you mean red four?"
    assert speaker.means("no") == "Say it again."
    assert speaker.means("yes") is None


def test_a_question_keeps_the_seat_that_was_named(speaker):
    speaker.says("maria four")
    speaker.says("no")
    assert speaker.means("yes") == Command("target", 1, "red 4")


def test_a_question_about_handing_over_keeps_its_seat(speaker):
    speaker.says("computer plays for maria", confidence=DOUBTFUL)
    assert speaker.means("yes") == Command("hand_over", 1)


def test_a_question_lapses(speaker):
    speaker.says("four")
    assert speaker.means("yes", after=tuning.SECONDS_TO_ANSWER + 1) is None


def test_a_question_ends_with_its_screen(speaker):
    speaker.says("four")
    speaker.listener.expect(home_menu())
    assert speaker.means("yes") is None


def test_in_noise_a_single_word_needs_more_confidence_than_two():
    quiet, noisy = Speaker(menu(option_scene)), Speaker(menu(option_scene))
    faint = {"confidence": 0.7, "level": QUIET + 20}
    assert quiet.means("two", confidence=0.7) == Command("choose", 0, 2)
    assert noisy.means("option two", **faint) == Command("choose", 0, 2)
    assert noisy.means("two", **faint) == "Did you mean option two?"


def test_a_very_doubtful_phrase_does_nothing(speaker):
    assert speaker.means("black four", confidence=DOUBTFUL / 2) is None


def test_a_new_recogniser_starts_its_clock_again(speaker):
    speaker.says("black two", after=30)
    speaker.levels.clear()
    assert speaker.means("black four") == BLACK_FOUR


def test_an_empty_result_is_nothing(speaker):
    assert speaker.listener.hear({"text": "", "now": 5, "levels": []}) == []
