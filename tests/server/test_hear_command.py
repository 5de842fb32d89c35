import json

import numpy as np
import pytest
from click.testing import CliRunner

from tests.helpers import speech, speech_model
from wellplayed_server.cli import main

pytestmark = pytest.mark.slow


@pytest.fixture
def hear(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WELLPLAYED_DATA_DIR", str(speech_model.CACHE))
    monkeypatch.setenv("WELLPLAYED_VOICE_MODEL", str(speech_model.model_folder()))
    return lambda *arguments: CliRunner().invoke(main, ["hear", *arguments])


def record(name, text, rate=speech.RATE, channels=1, gain=1):
    samples = speech.resampled(speech.to_samples(speech.say(text)), speech.RATE, rate) * gain
    speech.write_wav(name, speech.to_pcm(np.repeat(samples, channels)), rate, channels)
    return name


def commands(result):
    return {line["file"]: line["commands"] for line in map(json.loads, result.stdout.splitlines())}


def test_it_prints_a_line_of_json_for_each_file_whatever_its_rate_and_channels(hear):
    files = [
        record("phone.wav", "black four", rate=8_000),
        record("studio.wav", "red queen", rate=44_100, channels=2),
        record("faint.wav", "undo", gain=0.05),
        record("talk.wav", "is that the red one"),
        speech.write_wav("empty.wav", b""),
        speech.write_wav("zeros.wav", bytes(32_000)),
    ]
    result = hear("--expect", "target", "--json", *files)
    assert result.exit_code == 0
    assert list(commands(result).values()) == [["black 4"], ["red 12"], ["undo"], [], [], []]
    assert list(commands(result)) == files


def test_it_listens_as_on_a_card(hear):
    files = record("a.wav", "option two"), record("b.wav", "three"), record("c.wav", "black four")
    result = hear("--expect", "option", *files)
    assert result.stdout == "a.wav: option 2\nb.wav: option 3\nc.wav: nothing\n"


def test_it_shows_a_question_and_knows_the_players(hear):
    result = hear("--players", "Priya,Chris", record("a.wav", "Chris, seven"))
    assert result.stdout == 'a.wav: says "Did you mean get out in nature, black seven?"\n'


def test_an_answer_that_is_due_is_said_back_and_a_miss_gets_help(hear):
    files = (
        record("a.wav", "um, seven"),
        record("b.wav", "who's winning"),
        record("c.wav", "lovely weather"),
    )
    result = hear("--asked", "--expect", "black", "--json", *files)
    answer, question, miss = map(json.loads, result.stdout.splitlines())
    assert (answer["commands"], "black 7" in answer["replies"][0]) == (["black 7"], True)
    assert (question["commands"], len(question["replies"])) == (["status"], 1)
    assert (miss["commands"], miss["replies"][0][:10]) == ([], "Once more?")


def test_it_takes_the_words_of_a_card(hear):
    file = record("a.wav", "probably the pancakes")
    assert hear("--asked", "--options", "Oatmeal/Pancakes", file).stdout == "a.wav: option 2\n"
    assert "takes 2 to 6" in hear("--options", "Oatmeal", file).stderr


def test_a_bad_file_is_named_and_the_others_are_still_heard(hear, tmp_path):
    (tmp_path / "notes.wav").write_text("not a sound")
    slow = speech.write_wav("slow.wav", bytes(200), rate=1)
    result = hear("--json", "notes.wav", "gone.wav", ".", slow, record("good.wav", "red ten"))
    assert (result.exit_code, commands(result)) == (1, {"good.wav": ["red 10"]})
    assert [line.split()[1:4] for line in result.stderr.splitlines()] == [
        ["notes.wav", "is", "not"],
        ["gone.wav", "cannot", "be"],
        [".", "cannot", "be"],
        ["slow.wav", "has", "too"],
    ]


def test_without_a_model_it_says_how_to_get_one(hear, monkeypatch, tmp_path):
    monkeypatch.delenv("WELLPLAYED_VOICE_MODEL")
    result = hear("--data-dir", tmp_path, "any.wav")
    assert result.exit_code == 1
    assert "no speech model" in result.stderr
    assert "--voice-model" in result.stderr
