"""Makes a folder of the game's own sentences in synthetic voices, to train on."""

import argparse
import csv
import random
import re
import subprocess
import tempfile
import tomllib
import wave
from functools import cache
from pathlib import Path
from typing import Any

import soundfile
import soxr
from piper import PiperVoice, SynthesisConfig

from training.corpus import RATE, Sound
from training.intents import examples

_HERE = Path(__file__).parent
_ENGINE = _HERE.parents[1] / "engine/wellplayed_engine"
_ACCENTS = ("en-us", "en-gb", "en-gb-scotland", "en-gb-x-rp", "en-029", "en-us-nyc")
_THROATS = ("m1", "m2", "m4", "m7", "f1", "f2", "f3", "f4", "klatt", "klatt2")
_load_piper = cache(PiperVoice.load)


def _column(name: str, pattern: str) -> list[str]:
    tables = (csv.DictReader(p.read_text("utf-8").splitlines()) for p in _ENGINE.glob(pattern))
    return [row[name] for table in tables for row in table if row.get(name)]


def _examples() -> list[str]:
    """The classifier's, with their blanks filled by chance."""
    read = [*examples.read()]
    filler = examples.Filler(read, random.Random())
    return [" ".join(words) for each in read if (words := filler.filled(each).words)]


def _sentences(count: int) -> list[str]:
    listed: dict[str, Any] = tomllib.loads((_HERE / "sentences.toml").read_text("utf-8"))
    blanks = listed["blanks"] | {
        "food": _column("option", "packs/builtin/*.csv"),
        "exercise": _column("name", "workout/*.csv"),
        "example": _examples(),
    }
    return [
        re.sub(r"\{(\w+)\}", lambda blank: random.choice(blanks[blank[1]]), sentence)
        + random.choice(".!?")
        for sentence in random.choices(listed["sentences"], k=count)
    ]


def _say(text: str, piper_voices: list[Path], path: str) -> str:
    """Writes a WAV file in a voice and at a pace picked by chance, and gives the voice's name."""
    pace, lot = random.uniform(0.85, 1.3), random.random()
    if piper_voices and lot < 0.55:
        voice = random.choice(piper_voices)
        manner = SynthesisConfig(length_scale=pace, noise_scale=random.uniform(0.5, 0.9))
        with wave.open(path, "wb") as file:
            _load_piper(voice).synthesize_wav(text, file, manner)
        return f"piper-{voice.stem.split('-')[1]}"
    if lot < 0.85:
        name, pitch = random.choice(("rms", "kal16")), random.randint(85, 190)
        settings = ["--setf", f"duration_stretch={pace}", "--setf", f"int_f0_target_mean={pitch}"]
        subprocess.run(["flite", "-voice", name, *settings, "-t", text, "-o", path], check=True)
        return f"flite-{name}"
    name = f"{random.choice(_ACCENTS)}+{random.choice(_THROATS)}"
    subprocess.run(
        ["espeak-ng", "-v", name, "-s", f"{170 / pace:.0f}", "-w", path, text], check=True
    )
    return f"espeak-{name}"


def _trimmed(path: str) -> Sound:
    samples, rate = soundfile.read(path, dtype="float32")
    audible = (abs(samples) > abs(samples).max() / 200).nonzero()[0]
    trimmed: Sound = soxr.resample(samples[audible[0] : audible[-1]], rate, RATE)
    return trimmed * (0.8 / float(abs(trimmed).max()))


def main() -> None:
    parser = argparse.ArgumentParser("python -m training.synthesise", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("piper_voices", type=Path, nargs="*", help="Piper's .onnx files")
    parser.add_argument("--count", type=int, default=2000)
    args = parser.parse_args()
    args.folder.mkdir(parents=True)
    with (
        tempfile.NamedTemporaryFile(suffix=".wav") as draft,
        (args.folder / "manifest.csv").open("w", 1, "utf-8", newline="") as file,
    ):
        manifest = csv.writer(file)
        manifest.writerow(("path", "kind", "text", "speaker"))
        for number, text in enumerate(_sentences(args.count)):
            speaker = _say(text, args.piper_voices, draft.name)
            soundfile.write(args.folder / f"{number}.wav", _trimmed(draft.name), RATE)
            manifest.writerow((f"{number}.wav", "command", text, speaker))


if __name__ == "__main__":
    main()
