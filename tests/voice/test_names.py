import pytest

from tests.voice.listening import vocabulary
from wellplayed_engine.packs import Card, Option, Pack, builtin
from wellplayed_voice.hearing.mentions import Lexicon, Term
from wellplayed_voice.hearing.names import call_signs, spoken_names, unsayable_options, ways_to_name
from wellplayed_voice.hearing.vocabulary import Vocabulary
from wellplayed_voice.hearing.words import WORDS


@pytest.mark.parametrize(
    ("name", "spoken"),
    [
        ("Zoë", "zoe"),
        ("JOSÉ", "jose"),
        ("Mary-Jane", "mary jane"),
        ("Player 2", "player two"),
        ("Sam Oluwaseun", "sam"),
        ("Sam 💪", "sam"),
    ],
)
def test_a_name_that_the_model_knows_is_kept(name, spoken):
    assert spoken_names([name], vocabulary()) == (spoken,)
    assert call_signs([name], vocabulary()) == {}


@pytest.mark.parametrize("name", ["Chidi", "李", "💪", "Jack", "Noah", "Fred", "Red Team", "7"])
def test_a_name_that_is_unknown_or_like_a_command_gets_a_call_sign(name):
    assert call_signs(["Sam", name], vocabulary()) == {1: "Falcon"}


def test_a_name_that_the_model_lists_but_a_grammar_would_drop_gets_a_call_sign():
    assert call_signs(["Bjørn"], Vocabulary.unpack(Vocabulary.pack(["bjørn"]))) == {0: "Falcon"}


def test_of_two_names_that_sound_alike_the_second_gets_a_call_sign():
    assert call_signs(["John", "Sara", "Jon", "Sarah"], vocabulary()) == {2: "Falcon", 3: "Tiger"}


def test_a_call_sign_is_never_somebody_elses_name():
    assert spoken_names(["李", "Falcon"], vocabulary()) == ("tiger", "falcon")


def test_a_full_table_has_twelve_call_signs_that_sound_like_no_command():
    assert len(set(spoken_names(["李"] * 12, vocabulary()))) == 12
    assert call_signs(WORDS.call_signs, vocabulary()) == {}


def test_an_option_goes_by_the_words_that_only_it_has():
    options = [
        Option("Turkey bacon", 1),
        Option("Two slices of bacon", 1, say=("Rashers",)),
        Option("Tzatziki dip", 1),
    ]
    lexicon = Lexicon(
        Term(way, "thing", number)
        for number, each in enumerate(options)
        for way in ways_to_name(each)
    )
    named = {
        word: [each.values for each in lexicon.find(word.split())]
        for word in ("turkey", "rashers", "slice", "dip", "bacon", "bacon slices", "of")
    }
    assert named == {
        "turkey": [(0,)],
        "rashers": [(1,)],
        "slice": [(1,)],
        "dip": [(2,)],
        "bacon": [(0, 1)],
        "bacon slices": [(1,)],
        "of": [],
    }


def test_options_that_cannot_be_said_are_found():
    card = Card("Snack", "dips", "", "", (Option("Skyr", 1), Option("Hummus", 1)))
    assert unsayable_options(Pack("Mine", (card,)), vocabulary()) == ["Skyr"]
    assert unsayable_options(builtin("everyday"), vocabulary()) == []
