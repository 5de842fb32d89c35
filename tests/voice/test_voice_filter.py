import json
import subprocess
from pathlib import Path

import numpy as np
import pytest

import wellplayed_pwa
from tests.helpers import speech
from tests.helpers.node import NODE
from wellplayed_voice.native.bands import RATE
from wellplayed_voice.native.segmenter import Segmenter
from wellplayed_voice.native.voice_filter import BLOCK, WEIGHTS, VoiceFilter

SCRIPTS = (Path(wellplayed_pwa.__file__).parent / "static/js/voice").as_uri()
ON_A_PHONE = f"""
import {{ readFileSync }} from "node:fs";
import {{ Segmenter }} from "{SCRIPTS}/segmenter.js";
import {{ VoiceFilter }} from "{SCRIPTS}/voice-filter.js";
const filter = new VoiceFilter(new Uint8Array(readFileSync({json.dumps(str(WEIGHTS))})).buffer);
const segmenter = new Segmenter();
const cut = (block, line) => segmenter.process(filter.process(Float32Array.from(block)), line);
const results = JSON.parse(readFileSync(0)).map((each) => cut(...each));
console.log(JSON.stringify(results.map((r) => [r.fed.map((each) => [...each]), r.measures])));
"""


def in_noise(rms, seconds=3):
    """With "black four" from the end of the first second."""
    words = speech.to_samples(speech.say("black four")) / 32768
    samples = np.random.default_rng(1).normal(0, rms, seconds * RATE)
    samples[RATE : RATE + len(words)] += words
    return samples


def cut(samples, lines=None):
    """The sound that is passed on, and the measures of each utterance."""
    blocks, voice_filter, segmenter = samples.reshape(-1, BLOCK), VoiceFilter(), Segmenter()
    pairs = zip(blocks, lines or [0] * len(blocks), strict=True)
    return gathered(segmenter.process(voice_filter.process(block), line) for block, line in pairs)


def gathered(results):
    fed, measures = zip(*results, strict=True)
    return np.array([block for blocks in fed for block in blocks]), list(filter(None, measures))


def test_noise_comes_out_far_quieter_beside_the_speech():
    def speech_over_noise(samples):
        return 20 * np.log10(samples[RATE : RATE * 3 // 2].std() / samples[-RATE // 2 :].std())

    samples = in_noise(0.03)
    blocks = map(VoiceFilter().process, samples.reshape(-1, BLOCK))
    filtered = np.concatenate([block.samples for block in blocks])
    assert speech_over_noise(filtered) > speech_over_noise(samples) + 12


def test_a_quiet_and_a_loud_microphone_come_out_alike():
    quiet, loud = (cut(in_noise(0.03) * gain)[0] for gain in (0.2, 3))
    assert quiet.std() == pytest.approx(loud.std(), rel=0.05)


def test_speech_is_cut_out_of_noise_and_noise_alone_is_not():
    [measures] = cut(in_noise(0.03))[1]
    assert measures["seconds"] == pytest.approx(len(speech.say("black four")) / 2 / RATE, abs=0.2)
    assert cut(np.random.default_rng(2).normal(0, 0.1, 5 * RATE))[1] == []


def test_only_a_voice_that_is_louder_than_the_narrators_interrupts_it():
    line = in_noise(0.001)
    lines = [number for number in (1, 2, 3) for _ in range(len(line) // BLOCK)]
    [measures] = cut(np.concatenate((line, line, line * 4)), lines)[1]
    assert measures["over_narrator"] == pytest.approx(12, abs=1)


def test_a_phone_does_the_same_arithmetic():
    parts = (np.zeros(BLOCK * 2), in_noise(0.02), in_noise(0.02), in_noise(0.01) * 3)
    samples = np.concatenate(parts).astype(np.float32).astype(np.float64)
    lines = [0] * 62 + [1] * 60 + [2] * 60
    blocks = json.dumps(list(zip(samples.reshape(-1, BLOCK).tolist(), lines, strict=True)))
    command = [NODE, "--input-type=module", "--eval", ON_A_PHONE]
    fed, measures = gathered(json.loads(subprocess.check_output(command, input=blocks.encode())))
    expected, expected_measures = cut(samples, lines)
    np.testing.assert_allclose(fed, expected, atol=1e-5)
    assert len(measures) == 2
    assert measures == [pytest.approx(each, abs=1e-4) for each in expected_measures]
