"""Synthetic speech through the denoiser, native Vosk and the listener."""

import numpy as np
import pytest

from tests import speech_model
from tests.speech import RATE, SPEECH_RMS, say, silence, to_samples
from tests.voice.listening import menu_of, vocabulary
from wellplayed_engine import Command, Match, Seat, Setup
from wellplayed_voice.game_menu import game_menu
from wellplayed_voice.menu import home_menu
from wellplayed_voice.native.recogniser import Recogniser
from wellplayed_voice.native.scenes import option_scene, target_scene
from wellplayed_voice.outcomes import Action, Do

pytestmark = pytest.mark.slow

FOODS = ("Oatmeal", "Latte", "Scrambled eggs", "Banana")
NUMBERS = ("one", "two", "three", "four")


@pytest.fixture(scope="module")
def heard():
    recogniser = Recogniser(speech_model.phone_model().folder)

    def hear(menu, *parts, voice="flite-rms", snr=50):
        """What is done on hearing these words, and pauses in seconds."""
        pcm = (say(p, voice) if isinstance(p, str) else silence(p) for p in (1, *parts, 1))
        samples = to_samples(b"".join(pcm))
        hiss = np.random.default_rng(0).normal(size=len(samples) + RATE // 1000)
        rumble = np.convolve(hiss, np.ones(RATE // 1000))[: len(samples)]
        samples += rumble / rumble.std() * SPEECH_RMS / 10 ** (snr / 20)
        outcomes = recogniser.hear(samples / 32768, menu)
        return [outcome.meaning for outcome in outcomes if isinstance(outcome, Do)]

    return hear


def card(**how):
    return game_menu(option_scene(options=FOODS), 0, vocabulary(), **how)


def reading(label, pause):
    pairs = zip(map(label.format, NUMBERS), FOODS, strict=True)
    parts = [part for number, food in pairs for part in (pause, number, pause, food)]
    return ["You overslept, and the bus comes in five minutes.", *parts]


@pytest.mark.parametrize(
    ("voice", "snr"), [("flite-rms", 50), ("flite-awb", 50), ("flite-rms", 12)]
)
def test_targets_are_heard(heard, voice, snr):
    menu = game_menu(target_scene(), 0, vocabulary())
    said = ("black four", 1, "going for red queen", 1, "Maria", 0.6, "black ace")
    assert heard(menu, *said, voice=voice, snr=snr) == [
        Command("target", 0, "black 4"),
        Command("target", 0, "red 12"),
        Command("target", 1, "black 1"),
    ]


def test_choices_are_heard(heard):
    said = ("two", 1.2, "option three", 1.2, "the fourth one", 1.2, "oatmeal")
    assert [command.value for command in heard(card(), *said)] == [2, 3, 4, 1]


def test_a_game_is_started_from_home(heard):
    assert heard(home_menu(), "play Healthy Years") == [Action("start", "years")]


@pytest.mark.parametrize("label", ["{}", "option {}"])
def test_a_person_reading_slowly_chooses_nothing_until_the_player_does(heard, label):
    said = (*reading(label, 1.2), 0.5, "I'll take the latte")
    assert heard(card(person_reads=True), *said) == [Command("choose", 0, 2)]


@pytest.mark.parametrize("label", ["{}", "option {}"])
def test_reading_the_options_again_after_the_prompt_chooses_nothing(heard, label):
    assert heard(card(), *reading(label, 0.5)) == []


def test_naming_your_cards_in_the_talk_does_nothing(heard):
    menu = menu_of(Match(Setup("years", (Seat("Sam"), Seat("Maria"))), seed=1))
    talk = ("I have black four, which is walking.", 1, "Red nine.", 1.5, "Black queen.", 1.5)
    more = ("Maria, red two.", 1, "The next one is about sleep.", 1.5, "Let's play.")
    assert heard(menu, *talk, *more) == [Command("go")]


def test_table_talk_in_a_pause_does_nothing(heard):
    talk = ("Is that the red one?", 1.5, "Grab the black ten pound plate.", 1.5, "Back for more.")
    assert heard(game_menu(target_scene(), 0, vocabulary()), *talk) == []
