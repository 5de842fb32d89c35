"""Answers that are due: guesses, repairs, help, and going on without words."""

import random

import pytest

from tests.pwa.talker import Talker, at_a_card
from tests.voice.listening import DOUBTFULLY, Speaker
from wellplayed_engine import Command
from wellplayed_pwa.speech.hearing import Hearing
from wellplayed_voice.games.years.hearing import rank_words
from wellplayed_voice.hearing import replies

GARBLED = "lovely weather"


@pytest.fixture
def picking():
    talker = Talker().listen().start("years").say("let's play")
    blacks = [each for each in talker.state.players[0].to_go if each.colour == "black"]
    talker.first, talker.second = blacks[:2]
    talker.one, talker.other = (f"black {rank_words(each.number)[0]}" for each in blacks[:2])
    talker.habit = talker.table.pack.habit("black", talker.first.number).action
    talker.spoken.clear()
    return talker


def target_of(talker):
    return talker.state.players[0].target


def test_a_sound_opens_the_turn_once_the_question_has_been_asked():
    talker = Talker().listen().start("years").hear_out()
    talker.sounds.clear()
    assert talker.utter("let's play").sounds == ["heard"]
    assert talker.hear_out().report().sounds == ["heard", "ask"]


def test_a_doubtful_target_is_taken_and_said_back(picking):
    assert target_of(picking.say(picking.one, **DOUBTFULLY)) == picking.first
    assert picking.spoken[0] == f"{picking.habit}."


@pytest.mark.parametrize("mending", ["no, {}", "{}", "no wait, I said {}"])
def test_another_target_mends_a_guess(picking, mending):
    picking.say(picking.one, **DOUBTFULLY).say(mending.format(picking.other))
    assert target_of(picking) == picking.second


def test_no_takes_a_guess_back_and_it_is_not_made_again(picking):
    picking.say(picking.one, **DOUBTFULLY).spoken.clear()
    assert target_of(picking.say("no")) is None
    assert picking.spoken == [replies.WHICH_THEN]
    assert target_of(picking.say(picking.one, **DOUBTFULLY)) is None


def test_a_guess_that_was_refused_by_mistake_can_still_be_had(picking):
    picking.say(picking.one).say("no")
    assert (
        picking.say(picking.one).spoken[-1]
        == f"Did you mean {picking.habit.lower()}, {picking.one}?"
    )
    assert target_of(picking.say("yes")) == picking.first


def test_two_tries_are_evidence_together():
    talker = at_a_card()
    faint = DOUBTFULLY | {"confidence": 0.3}
    assert talker.say("two", **faint).state.phase == "card"
    assert "option two" in talker.spoken[-1]
    assert talker.say("two", **faint).state.choice == 2


def test_a_tap_ends_a_question():
    talker = at_a_card().say("two", **DOUBTFULLY | {"confidence": 0.25})
    assert "yes" in talker.line
    talker.press(talker.moves()[0]).tap("Change|Cancel|No").hear_out()
    assert talker.say("yes").state.phase == "card"


def test_a_choice_that_was_tapped_is_changed_by_voice():
    talker = at_a_card()
    assert talker.press(talker.moves()[0]).say("no, the second one").state.choice == 2


def test_after_two_misses_a_target_is_offered_and_taken_unless_refused(picking):
    picking.say(GARBLED).say(GARBLED)
    once_more, too_loud = picking.spoken
    assert once_more.startswith("Once more?")
    assert too_loud.startswith(replies.TOO_LOUD)
    assert "whole-screen" in picking.page.ids
    offered = picking.app.parts[Hearing].offered.meaning.value
    assert str(target_of(picking.keep_quiet())) == offered


def test_an_offer_that_is_refused_gives_way_to_another_and_the_noise_is_mentioned_once(picking):
    hearing = picking.say(GARBLED).say(GARBLED).app.parts[Hearing]
    first = hearing.offered
    assert picking.say("no").spoken[-1] == replies.offering(hearing.offered)
    assert hearing.offered != first


def test_a_food_is_never_picked_for_a_player():
    talker = at_a_card().say(GARBLED).say(GARBLED)
    assert "swipe to choose" in talker.spoken[-1]
    assert "/voice/wait" not in talker.timers
    assert talker.say("you pick").state.phase == "card"


def test_an_answer_over_the_narrator_cuts_it_off():
    talker = at_a_card().utter("repeat").utter("stop")
    assert (talker.speaking, talker.state.phase) == (None, "card")
    scenario = talker.utter("repeat").spoken[-1]
    assert talker.utter("option two").state.choice == 2
    assert talker.hear_out().spoken[-3:].count(scenario) < 2
    assert not any(line.startswith("Two:") for line in talker.spoken[-3:])


@pytest.mark.parametrize(
    ("text", "field", "value"),
    [
        ("slow down", "pace", 85),
        ("a bit faster please", "pace", 120),
        ("turn it down", "volume", 75),
        ("be quiet", "narrator", "off"),
    ],
)
def test_the_narrator_is_changed_by_voice(picking, text, field, value):
    assert getattr(picking.say(text).app.parts[Hearing]._preferences, field) == value


def test_a_question_gets_its_own_short_answer(picking):
    status = picking.say("status").spoken[:]
    picking.spoken.clear()
    assert 0 < len(" ".join(picking.say("who's winning").spoken)) < len(" ".join(status))
    habit = picking.table.pack.habit("black", 7).action
    assert habit[1:].rstrip(".") in picking.say("what is black seven").announcement[1]


def test_the_menu_is_opened_used_and_left_by_voice(picking):
    game = picking.path
    assert picking.say(picking.one).say("menu").path == f"{game}/menu"
    assert picking.say("how to play").say("go back").visit(f"{game}/menu").say("undo").path == game
    assert target_of(picking) is None


def is_pressed_by(action, talker):
    """Where several have the same words or do the same thing, any will do, as will asking which."""
    speaker = Speaker(talker.app.parts[Hearing].listener.menu, asked=True)
    meaning = speaker.means(action.label.partition(". ")[0])
    twins = [each for each in talker.app.context.actions if each.label == action.label]
    if action.means == "quit":
        return meaning == "End the class now?"
    if isinstance(meaning, str):
        return len(twins) > 1 and meaning.startswith(("Say your name first", "Was that "))
    if isinstance(meaning, Command):
        return meaning in [each.command for each in twins]
    return bool(meaning) and (meaning.value in twins or action.means in ("status", "go_back"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "setup"),
    [
        ("years", {"sprint": True, "add": ["person"]}),
        ("years", {"sprint": True, "dice": "real", "workout": 30}),
        ("calories", {"add": ["person"]}),
        ("calories", {"mode": "cards", "die": "real"}),
        ("six", {"add": ["person"]}),
        ("workout", {}),
    ],
)
def test_the_words_on_every_button_press_it(game, setup):
    talker, chance, tried, failed = Talker().listen(), random.Random(3), set(), []

    def try_each():
        for action in talker.app.context.actions:
            key = action.label, action.command, talker.path
            toggles = action.means in ("stop_listening", "narrator_off")
            pad = (
                talker.state.phase == "rolling"
                and action.command
                and action.command.seat is not None
            )
            if not (toggles or pad or key in tried or tried.add(key)):
                failed.extend([] if is_pressed_by(action, talker) else [key])

    def look_around():
        try_each()
        if (phase := talker.state.phase) not in tried:
            tried.add(phase)
            path = talker.path
            talker.visit(f"{path}/menu")
            try_each()
            talker.visit(path)
        return talker.hear_out().state.over

    def onward(buttons):
        skipping = [each for each in buttons if each.command["type"] == "skip"]
        return chance.choice(skipping or buttons)

    talker.start(game, **setup).tap("Pause")
    try_each()
    talker.tap("Carry on").play_until(look_around, pick=onward)
    assert not failed, "\n".join(map(str, failed))
    assert len(tried) > 12


def test_the_microphone_follows_from_a_large_table_straight_to_a_small_one():
    talker = Talker().start("years", names=["Ana", "Sam"])
    small = talker.path
    talker.start("years", names=["Ana", "Sam", "Kit", "Maria"]).listen()
    talker.play_until(lambda: talker.state.phase == "rolling")
    talker.play_until(lambda: f"{talker.path}/seat/3" in talker.html)
    assert talker.visit(small).say("skip the talk").say("black four").state.players[0].target
