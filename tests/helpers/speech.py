"""Synthetic speech for tests: 16 kHz mono 16-bit PCM from Flite, eSpeak NG or Piper.

    write_wav(path, silence(1) + say("black four") + silence(1))

A voice is `flite-NAME`, `espeak-NAME` or `piper-NAME`. Clips are cached, and trimmed so that a
clip's ends are the speech's ends.
"""

import hashlib
import os
import subprocess
import tempfile
import wave
from functools import cache
from pathlib import Path

import numpy as np

RATE = 16_000
CLEAR_VOICE = "flite-rms"
CACHE = Path(__file__).parents[2] / ".cache" / "speech"
SPEECH_RMS = 2_000  # About -24 dB of full scale, which leaves room for noise.


def say(text, voice=CLEAR_VOICE):
    cached = _cached(text, voice)
    if not cached.exists():
        cached.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cached.parent) as folder:
            draft = Path(folder, "draft.wav")
            _synthesize(text, voice, draft)
            draft.write_bytes(to_pcm(levelled(_read_wav(draft))))
            draft.replace(cached)
    return cached.read_bytes()


def file_of(text, voice=CLEAR_VOICE):
    return write_wav(_cached(text, voice).with_suffix(".wav"), say(text, voice))


def silence(seconds):
    """A quiet room. No microphone gives digital zeros, and they upset the recogniser."""
    return to_pcm(np.random.default_rng(0).normal(0, 6, round(seconds * RATE)))


def write_wav(path, pcm, rate=RATE, channels=1):
    with wave.open(str(path), "wb") as file:
        file.setparams((channels, 2, rate, 0, "NONE", ""))
        file.writeframes(pcm)
    return path


def to_samples(pcm):
    return np.frombuffer(pcm, "<i2").astype(np.float32)


def to_pcm(samples):
    return np.clip(np.round(samples), -32768, 32767).astype("<i2").tobytes()


def resampled(samples, rate, new_rate=RATE):
    if rate == new_rate:
        return samples
    length = round(len(samples) * new_rate / rate)
    return np.fft.irfft(np.fft.rfft(samples), length) * length / len(samples)


def levelled(samples):
    """The clip without its quiet ends, and with its active speech at `SPEECH_RMS`."""
    frame = RATE // 50
    power = (samples[: len(samples) // frame * frame].reshape(-1, frame) ** 2).mean(axis=1)
    audible = np.flatnonzero(power > power.max() / 10**4)
    active = power[power > power.max() / 10**2.5]
    trimmed = samples[audible[0] * frame : (audible[-1] + 1) * frame]
    return trimmed * SPEECH_RMS / np.sqrt(active.mean())


def _cached(text, voice):
    return CACHE / voice / f"{hashlib.sha256(text.encode()).hexdigest()[:16]}.pcm"


def _synthesize(text, voice, path):
    program, name = voice.split("-", 1)
    if program == "piper":
        with wave.open(str(path), "wb") as file:
            _piper_voice(name).synthesize_wav(text, file)
        return
    command = {
        "flite": ["flite", "-voice", name, "-t", text, "-o", path],
        "espeak": ["espeak-ng", "-v", name, "-s", "160", "-w", path, text],
    }[program]
    try:
        subprocess.run(command, check=True, capture_output=True)
    except FileNotFoundError:
        raise RuntimeError(f"The tests need {command[0]} to make speech. Install it.") from None


@cache
def _piper_voice(name):
    from piper import PiperVoice

    return PiperVoice.load(next(Path(os.environ["PIPER_VOICES"]).rglob(f"*-{name}-*.onnx")))


def _read_wav(path):
    with wave.open(str(path)) as file:
        return resampled(to_samples(file.readframes(file.getnframes())), file.getframerate())
