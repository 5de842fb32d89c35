"""What whole sentences come to, in each scene of `wellplayed hear`."""

import zlib
from importlib.resources import files

import pytest

from tests.bench import sentences
from training.intents import examples
from wellplayed_engine.games import GAMES
from wellplayed_pwa import games
from wellplayed_pwa.screens.setup.spoken import catalogue_of
from wellplayed_voice.games import HEARINGS
from wellplayed_voice.hearing.classifier import classifier
from wellplayed_voice.hearing.intents import INTENTS
from wellplayed_voice.hearing.words import words_of

CARD = "Schnitzel/Apple strudel/Chocolate milkshake/Apple pie"


def heard(scene, said):
    return sentences.typed({"scene": scene, "said": said, "options": CARD})


@pytest.mark.parametrize(
    ("scene", "said", "command"),
    [
        ("option", "not the schnitzel, the strudel", "option 2"),
        ("option", "the strudel, not the schnitzel", "option 2"),
        ("option", "I'll have the shake", "option 3"),
        ("option", "the last one", "option 4"),
        ("option", "the schnitzel one", "option 1"),
        ("question", "yes", "option 2"),
        ("question", "not that one", "no"),
        ("question", "no, the third one", "option 3"),
        ("target", "I want to quit smoking", "red 3"),
        ("target", "not black four, red four", "red 4"),
        ("target", "give me a second", "pause"),
        ("black", "7", "black 7"),
        ("black", "ten's my pick", "black 10"),
        ("workout", "give me thirty more seconds", "extend 30"),
        ("workout", "add a minute", "extend 60"),
        ("workout", "this is too hard", "easier"),
        ("workout", "my knee hurts", "pause"),
        ("workout", "end the workout", "stop"),
        ("workout", "go back", "back"),
        ("home", "start a 10-minute seated workout", "play workout 10 seated"),
        ("home", "a seven minute workout please", "play workout 7"),
        ("home", "a quick five minute workout", "play workout 5"),
        ("home", "half an hour on the treadmill", "play workout 30 treadmill"),
        ("home", "start a low impact workout", "play workout false"),
        ("home", "a seated workout, not a standing one", "play workout seated"),
        ("home", "a twenty minute workout, actually make it fifteen", "play workout 15"),
        ("home", "an easy workout, no sorry, steady", "play workout steady"),
        ("roll", "don't pause, just roll", "roll"),
        ("workout", "skip, no wait, go back", "back"),
        ("results", "I don't want to go home, play again", "again"),
        ("home", "how do I play Healthy Years", "rules"),
        ("results", "one more game", "again"),
    ],
)
def test_the_whole_sentence_counts(scene, said, command):
    assert heard(scene, said).commands == [command]


@pytest.mark.parametrize(
    ("scene", "said"),
    [
        *(("option", f"{no} the schnitzel") for no in ("not", "anything but", "I don't want")),
        *(("option", said) for said in ("not the first one", "no schnitzel", "the apple")),
        *(("workout", said) for said in ("don't skip this one", "don't stop", "back straight")),
        *(("workout", said) for said in ("push harder everyone", "five six seven eight")),
        *(("home", said) for said in ("not Healthy Years", "no workout today")),
        *(("workout", f"I don't want to {said}") for said in ("skip this one", "go back", "pause")),
        ("home", "not a standing workout"),
        ("roll", "don't roll yet"),
        ("black", "no need to undo anything"),
        ("results", "no rematch"),
    ],
)
def test_a_refusal_talk_or_a_word_that_fits_two_options_makes_no_move(scene, said):
    assert heard(scene, said).commands == []


def test_a_request_that_is_clear_and_impossible_is_answered():
    assert heard("option", "skip this one").replies == ["This can't be skipped."]
    assert heard("option", "make it easier").replies == ["There is no easier version of this."]


def test_the_classifier_was_trained_on_the_examples_as_they_are():
    """After changing them, train it again: see docs/understanding.md."""
    assert classifier().digest == examples.digest()


def test_it_adds_under_300_kb():
    data = files("wellplayed_intents").joinpath("intents.json").read_bytes()
    assert len(zlib.compress(data, 9)) < 295_000


def test_every_intent_that_is_met_has_examples():
    own = {intent for hearing in HEARINGS.values() for intent in hearing.moves}
    assert {*INTENTS, *own} <= set(classifier().intents)


def test_every_setting_with_words_of_its_own_exists():
    settings = catalogue_of(games.GAMES.values()).settings
    there = {(each.game, f"{each.field}={each.value}") for each in settings}
    assert {(game, key) for game in GAMES for key in words_of(game).settings} <= there
