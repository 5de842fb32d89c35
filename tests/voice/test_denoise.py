import json
import subprocess
from pathlib import Path

import numpy as np
import pytest

import wellplayed_pwa
from tests import speech
from tests.node import NODE
from wellplayed_voice.native.denoise import BLOCK, RATE, Denoiser

SCRIPT = Path(wellplayed_pwa.__file__).parent / "static/js/voice/denoise.js"
RUN = """
const denoiser = new Denoiser();
const results = blocks.map((block) => denoiser.process(Float32Array.from(block)));
console.log(JSON.stringify(results.map(({ samples, level }) => [[...samples], level])));
"""


def hiss(seconds, rms):
    return np.random.default_rng(1).normal(0, rms, round(seconds * RATE))


def in_noise(rms):
    words = speech.to_samples(speech.say("black four")) / 32768
    samples = hiss(3, rms)
    samples[RATE : RATE + len(words)] += words
    return samples


def denoised(samples):
    blocks, levels = zip(*map(Denoiser().process, samples.reshape(-1, BLOCK)), strict=True)
    return np.concatenate(blocks), np.array(levels)


def speech_over_noise(samples):
    return 20 * np.log10(samples[RATE : RATE * 3 // 2].std() / samples[-RATE // 2 :].std())


def test_noise_comes_out_quieter_beside_the_speech():
    samples = in_noise(0.03)
    assert speech_over_noise(denoised(samples)[0]) > speech_over_noise(samples) + 6


def test_a_quiet_and_a_loud_microphone_come_out_alike():
    quiet, loud = (denoised(in_noise(0.03) * gain)[0] for gain in (0.2, 3))
    assert quiet.std() == pytest.approx(loud.std(), rel=0.05)


def test_the_level_rises_with_speech_and_not_with_noise():
    levels = denoised(in_noise(0.03))[1]
    assert levels[20:35].max() > levels[45:].max() + 15


def test_a_phone_does_the_same_arithmetic():
    samples = np.concatenate((np.zeros(BLOCK * 2), in_noise(0.02))).astype(np.float32)
    program = f"{SCRIPT.read_text()}const blocks = {samples.reshape(-1, BLOCK).tolist()};{RUN}"
    printed = subprocess.check_output([NODE, "--input-type=module"], input=program.encode())
    blocks, levels = zip(*json.loads(printed), strict=True)
    expected, expected_levels = denoised(samples.astype(np.float64))
    np.testing.assert_allclose(np.concatenate(blocks), expected, atol=1e-6)
    np.testing.assert_allclose(levels, expected_levels, atol=1e-6)
