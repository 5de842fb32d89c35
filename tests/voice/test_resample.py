import json
import subprocess
from pathlib import Path

import numpy as np
import pytest

import wellplayed_pwa
from tests.helpers.node import NODE

SCRIPT = Path(wellplayed_pwa.__file__).parent / "static/js/voice/resample.js"
RUN = """
const results = tones.map((hertz) => {
  const resampler = new Resampler(rate, 16000), out = [];
  const at = (_, i) => Math.sin((2 * Math.PI * hertz * i) / rate);
  const tone = Float32Array.from({ length: rate }, at);
  const keep = (sample) => out.push(sample);
  for (let i = 0; i < rate; i += 128) resampler.process(tone.subarray(i, i + 128), keep);
  return out;
});
console.log(JSON.stringify(results));
"""


@pytest.mark.parametrize("rate", [16_000, 44_100, 48_000])
def test_speech_passes_unchanged_and_higher_tones_do_not_fold_into_it(rate):
    tones = [440, 6000, *([10_000] if rate > 20_000 else [])]
    program = f"{SCRIPT.read_text()}\nconst [rate, tones] = {json.dumps([rate, tones])};{RUN}"
    command = [NODE, "--input-type=module"]
    output = subprocess.run(command, input=program, text=True, capture_output=True, check=True)
    for hertz, samples in zip(tones, json.loads(output.stdout), strict=True):
        assert len(samples) == pytest.approx(16_000, abs=1)
        spectrum = np.abs(np.fft.rfft(samples[4000:12_000])) / 4000
        if hertz < 8000:
            assert spectrum[hertz // 2] == pytest.approx(1, abs=0.02)
            spectrum[hertz // 2] = 0
        assert spectrum.max() < 0.01
