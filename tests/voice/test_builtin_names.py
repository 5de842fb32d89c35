"""The names by which the built-in cards' options are chosen aloud."""

from tests import speech_model
from wellplayed_engine.packs import builtin
from wellplayed_voice.vocabulary import Vocabulary

NAMES = {name for card in builtin("everyday").cards for o in card.options for name in o.say}
WORDS = {word for name in NAMES for word in name.split()}


def test_the_speech_model_knows_every_word():
    vocabulary = Vocabulary.unpack(speech_model.phone_model().words.read_bytes())
    assert {word for word in WORDS if word not in vocabulary} == set()


def test_no_name_holds_a_number_or_a_command_word():
    numbers = "one two three four five six first second third fourth fifth sixth last option"
    commands = "roll done next yes no cancel undo pause resume repeat status help stop again"
    assert WORDS & {*numbers.split(), *commands.split(), "seated", "gentle"} == set()
