"""The audio pipeline with real Vosk: when it rests, and whose words it passes on."""

import json

import numpy as np
import pytest

from tests.helpers import speech, speech_model
from wellplayed_voice.hearing.pipeline import AudioPipeline
from wellplayed_voice.native.recogniser import Recogniser

pytestmark = pytest.mark.slow

GRAMMAR = json.dumps(["black four", "red queen", "oatmeal", "banana", "your turn", "[unk]"])
OPTIONS = "Oatmeal. Banana. Oatmeal. Banana."


@pytest.fixture(scope="module")
def recogniser():
    return Recogniser(speech_model.phone_model().folder)


class Room:
    def __init__(self, recogniser, rate=speech.RATE, hiss=0.0002):
        self.pipeline, self.grammar = AudioPipeline(), GRAMMAR
        self.heard, self.decoded, self.lines = [], 0, 0
        self._recogniser, self._rate, self._hiss, self._blocks = recogniser, rate, hiss, []
        self._chance = np.random.default_rng(0)
        self.play(1)

    def sound(self, text, gain=1, after=0, voice=speech.CLEAR_VOICE):
        samples = speech.to_samples(speech.say(text, voice)) / 32768 * gain
        samples = speech.resampled(samples, speech.RATE, self._rate)
        return np.pad(samples, (round(after * self._rate), 0))

    def play(self, seconds, *sounds, line=None):
        mix = self._chance.normal(0, self._hiss, round(seconds * self._rate))
        for sound in sounds:
            mix[: len(sound)] += sound[: len(mix)]
        for block in mix.reshape(-1, self._rate // 10):
            self._blocks.append(block)
            step = self.pipeline.step(block.std(), self.grammar, line)
            self.decoded += step.blocks
            self.heard += self.pipeline.read(self._recogniser.decode(step, self._blocks))
        return self

    def narrate(self, text, gain, *others):
        """With earbuds, `gain` is 0."""
        self.lines += 1
        sound = self.sound(text, gain, 0.1, "flite-slt")
        seconds = round(max(map(len, (sound, *others))) / self._rate + 0.3, 1)
        return self.play(seconds, sound, *others, line=(self.lines, text))

    def texts(self):
        return [" ".join(word.text for word in each.words) for each in self.play(1.5).heard]


@pytest.mark.parametrize("hiss", [0, 0.0002, 0.01])
def test_vosk_rests_in_a_steady_room_and_wakes_for_a_word(recogniser, hiss):
    room = Room(recogniser, hiss=hiss).play(30)
    assert room.decoded == 0
    assert room.play(2, room.sound("black four")).texts() == ["black four"]
    assert room.play(10).decoded < 30


@pytest.mark.parametrize("rate", [8_000, 22_050, 48_000])
@pytest.mark.parametrize("gain", [0.03, 3])
def test_any_microphone_will_do(recogniser, rate, gain):
    room = Room(recogniser, rate, hiss=0.0005 * gain)
    assert room.play(2, room.sound("red queen", gain)).texts() == ["red queen"]


def test_it_measures_the_quiet_between_utterances_although_vosk_rested(recogniser):
    room = Room(recogniser)
    word = room.sound("banana")
    assert room.play(6, word).play(2, word).texts() == ["banana", "banana"]
    seconds = len(word) / speech.RATE
    assert room.heard[1].quiet_before == pytest.approx(6 - seconds, abs=0.3)
    assert room.heard[1].seconds == pytest.approx(seconds, abs=0.3)


@pytest.mark.parametrize("changed_at", [0.2, 0.4, 0.7, 1.0, 1.4])
def test_a_change_of_grammar_loses_no_word_and_doubles_none(recogniser, changed_at):
    room = Room(recogniser)
    sound = room.sound("black four")
    room.play(changed_at, sound).grammar = json.dumps(["black four", "undo"])
    room.play(2, sound[round(changed_at * speech.RATE) :]).play(2, room.sound("undo"))
    assert room.texts() == ["black four", "undo"]


def utterances(levels, *words, sure=1):
    """What is passed on, if Vosk finds these, with their starts and ends, in a steady room."""
    pipeline = AudioPipeline()
    steps = [pipeline.step(level, GRAMMAR) for level in [0.01] * 30 + levels]
    before = (sum(step.blocks for step in steps) - len(levels)) / 10
    result = [
        {"word": word, "conf": sure, "start": before + start, "end": before + end}
        for word, start, end in words
    ]
    return pipeline.read([json.dumps({"result": result})])


def read_as(levels, *words, sure=1):
    return [word for each in utterances(levels, *words, sure=sure) for word in each.words]


@pytest.mark.parametrize(
    ("before", "after", "stands_out"),
    [(0.01, 0.01, True), (0.03, 0.03, True), (0.05, 0.01, False), (0.01, 0.05, False)],
)
def test_a_word_stands_out_unless_sound_beside_it_is_nearly_as_loud(before, after, stands_out):
    levels = [0.03, before, before, 0.01, 0.01, *[0.06] * 3, *[0.01] * 3, after, after]
    (said,) = utterances(levels, ("ace", 0.55, 0.75))
    assert said.stands_out == stands_out


def test_doubtful_words_hardly_louder_than_the_room_are_left_off_the_ends():
    levels = [0.016] * 3 + [0.05] * 3 + [0.016] * 3 + [0.05] * 3 + [0.016] * 3
    texts = ("is", "ace", "of", "spades", "the")
    words = [(text, 0.3 * place + 0.05, 0.3 * place + 0.25) for place, text in enumerate(texts)]
    assert [word.text for word in read_as(levels, *words, sure=0.8)] == ["ace", "of", "spades"]
    assert [word.text for word in read_as(levels, *words)] == [*texts]
    assert read_as([0.021] * 15 + [0.05], *words) == []


def test_a_swell_is_not_decoded_until_something_in_it_is_as_loud_as_a_player():
    pipeline = AudioPipeline()
    levels = [0.01] * 30 + [0.02, 0.01] * 6 + [0.05]
    assert [pipeline.step(level, GRAMMAR).blocks for level in levels] == [0] * 42 + [5 + 12 + 1]


@pytest.mark.parametrize(
    ("partial", "echo", "pause"),
    [("black four", 0.01, 3), ("black four", 0.02, 3), ("black", 0.01, 6)],
)
def test_a_whole_answer_ends_after_a_shorter_pause(partial, echo, pause):
    pipeline, finishes = AudioPipeline(), []
    for level in [0.01] * 30 + [0.1] * 5:
        pipeline.step(level, GRAMMAR)
    for _ in range(8):
        pipeline.read([json.dumps({"partial": partial})], ["black four"])
        finishes.append(pipeline.step(echo, GRAMMAR).finish)
    assert finishes.index(True) + 1 == pause


def test_a_word_made_of_the_echo_of_a_loud_one_is_left_off():
    words = ("nine", 0.05, 0.25), ("more", 0.35, 0.55)
    assert [word.text for word in read_as([0.3] * 3 + [0.03] * 3, *words)] == ["nine"]
    assert [word.text for word in read_as([0.3] * 3 + [0.1] * 3, *words)] == ["nine", "more"]


def test_a_word_that_lasts_for_seconds_is_doubted():
    assert read_as([0.05] * 10, ("one", 0.05, 0.9))[0].confidence == 1
    assert read_as([0.05] * 25, ("one", 0.05, 2.4))[0].confidence < 0.3


def test_nothing_is_heard_without_a_grammar(recogniser):
    room = Room(recogniser)
    room.grammar = ""
    room.play(0.8, room.sound("banana")).grammar = GRAMMAR
    assert room.play(2, room.sound("oatmeal", after=0.2)).texts() == ["oatmeal"]


@pytest.mark.parametrize(
    "gains",
    [(0.1, 0.1, 0.1), (0, 0, 1), *((was, was, 1) for was in (0.1, 0.45, 0.55, 0.65, 0.8, 1))],
    ids=str,
)
def test_the_narrator_is_never_passed_on_even_when_it_is_turned_up(recogniser, gains):
    room = Room(recogniser)
    for gain in gains:
        room.narrate(OPTIONS, gain)
    assert room.texts() == []


@pytest.mark.parametrize("gain", [0, 0.15])
def test_a_player_who_is_louder_than_the_narrator_may_use_its_words(recogniser, gain):
    room = Room(recogniser).narrate("Your turn.", gain).narrate("Your turn.", gain)
    room.narrate("Oatmeal. Banana.", gain, room.sound("banana", after=1.6))
    assert room.texts() == ["banana"]
    assert room.heard[0].line == "Oatmeal. Banana."


def test_the_quieter_end_of_an_interruption_is_kept(recogniser):
    room = Room(recogniser).narrate("Your turn.", 0.3).narrate("Your turn.", 0.3)
    answer = room.sound("red", after=1.6), room.sound("queen", 0.6, after=2)
    assert room.narrate("Red queen.", 0.3, *answer).texts() == ["red queen"]


def test_an_answer_straight_after_a_loud_line_is_kept(recogniser):
    room = Room(recogniser).narrate("Your turn.", 2)
    assert room.play(2, room.sound("black four")).texts() == ["black four"]
