"""Synthetic speech through the audio pipeline, native Vosk and the listener."""

from types import SimpleNamespace

import numpy as np
import pytest

from tests.helpers import speech_model
from tests.helpers.speech import RATE, SPEECH_RMS, say, silence, to_samples
from tests.voice.listening import menu_of, plainly
from wellplayed_engine import Command, Match, Seat, Setup
from wellplayed_voice.games.calories.scenes import option_scene
from wellplayed_voice.games.years.scenes import target_scene
from wellplayed_voice.hearing.listener import Listener
from wellplayed_voice.native.recogniser import Recogniser
from wellplayed_voice.native.session import ListeningSession

pytestmark = pytest.mark.slow

BLOCK = RATE // 10
FOODS = ("Oatmeal", "Latte", "Scrambled eggs", "Banana")
NUMBERS = ("one", "two", "three", "four")
PLAYERS = ("Sam", "Maria")


@pytest.fixture(scope="module")
def heard(tmp_path_factory):
    recogniser = Recogniser(speech_model.undithered(tmp_path_factory.mktemp("vosk") / "model"))

    def hear(scene, *parts, voice="flite-rms", snr=50, asked=False):
        """What comes of these words, and pauses in seconds."""
        pcm = (say(p, voice) if isinstance(p, str) else silence(p) for p in (1, *parts, 1))
        samples = to_samples(b"".join(pcm))
        hiss = np.random.default_rng(0).normal(size=len(samples) + RATE // 1000)
        rumble = np.convolve(hiss, np.ones(RATE // 1000))[: len(samples)]
        samples += rumble / rumble.std() * SPEECH_RMS / 10 ** (snr / 20)
        blocks = samples[len(samples) % BLOCK :].reshape(-1, BLOCK) / 32768
        listener = Listener(menu_of(scene))
        if asked:
            listener.invite(0)
        outcomes = plainly(ListeningSession(recogniser, listener).hear_all(iter(blocks)))
        replies = [each for each in outcomes if isinstance(each, str)]
        return SimpleNamespace(done=[o for o in outcomes if o not in replies], replies=replies)

    return hear


@pytest.mark.parametrize(
    ("voice", "snr"), [("flite-rms", 50), ("flite-awb", 50), ("flite-rms", 18)]
)
def test_targets_are_heard(heard, voice, snr):
    said = ("black four", 1, "going for red queen", 1, "Maria", 0.6, "black ace")
    assert heard(target_scene(PLAYERS), *said, voice=voice, snr=snr).done == [
        Command("target", 0, "black 4"),
        Command("target", 0, "red 12"),
        Command("target", 1, "black 1"),
    ]


def test_choices_are_heard(heard):
    said = ("two", 1.5, "option three", 1.5, "the fourth one", 1.5, "oatmeal")
    done = heard(option_scene(PLAYERS, FOODS), *said, asked=True).done
    assert [move.value for move in done] == [2, 3, 4, 1]


@pytest.mark.parametrize("text", ["Black seven.", "Um, probably black seven.", "Seven of spades."])
def test_an_answer_that_is_due_is_taken_in_loud_noise(heard, text):
    result = heard(target_scene(PLAYERS), text, snr=5, asked=True)
    assert result.done == [Command("target", 0, "black 7")]


@pytest.mark.parametrize("word", ["forward", "happy", "window"])
def test_a_stray_word_gets_help_and_picks_nothing(heard, word):
    result = heard(target_scene(PLAYERS, reds=False), word, asked=True)
    assert (result.done, len(result.replies)) == ([], 1)


@pytest.mark.parametrize("label", ["{}", "option {}"])
def test_reading_the_options_out_chooses_nothing(heard, label):
    pairs = zip(map(label.format, NUMBERS), FOODS, strict=True)
    parts = [part for number, food in pairs for part in (0.5, number, 0.5, food)]
    said = ("You overslept, and the bus comes in five minutes.", *parts)
    assert heard(option_scene(PLAYERS, FOODS), *said).done == []


def test_naming_your_cards_in_the_talk_makes_no_move(heard):
    match = Match(Setup("years", (Seat("Sam"), Seat("Maria"))), seed=1)
    talk = ("I have black four, which is walking.", 1, "Red nine.", 1.5, "Black queen.", 1.5)
    more = ("Maria, red two.", 1, "The next one is about sleep.", 1.5, "Let's play.")
    done = heard(match, *talk, *more).done
    assert [each for each in done if isinstance(each, Command)] == [Command("go")]


def test_table_talk_in_a_pause_does_nothing(heard):
    talk = ("Is that the red one?", 1.5, "Grab the black ten pound plate.", 1.5, "Back for more.")
    assert heard(target_scene(PLAYERS), *talk).done == []
