"""The names by which the built-in cards' options are chosen aloud."""

from tests.voice.listening import vocabulary
from wellplayed_engine.packs import builtin

OPTIONS = [option for card in builtin("everyday").cards for option in card.options]
WORDS = {word for option in OPTIONS for name in option.say for word in name.split()}


def test_the_speech_model_knows_every_word():
    assert {word for word in WORDS if word not in vocabulary()} == set()


def test_no_name_holds_a_number_or_a_command_word():
    numbers = "one two three four five six first second third fourth fifth sixth last option"
    commands = "roll done next yes no cancel undo pause resume repeat status help stop again"
    assert WORDS & {*numbers.split(), *commands.split(), "seated", "gentle"} == set()
