"""Makes the recordings to be heard, from a corpus and from synthetic voices."""

import csv
import os
import random
import zlib
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path

import numpy as np

from tests import speech
from tests.bench.hearing import script
from wellplayed_voice.native.recording import read_recording

VOICES = [
    "flite-rms",
    "flite-kal16",
    "flite-slt",
    "flite-awb",
    "espeak-en-us+m3",
    "espeak-en-gb+f3",
]
if "PIPER_VOICES" in os.environ:
    VOICES += ["piper-john", "piper-cori", "piper-ljspeech"]
HELD_OUT = {"flite-awb", "espeak-en-gb+f3", "piper-ljspeech", "fsdd-lucas"}
QUIET = 50
CONDITIONS = (QUIET, 10, 5)  # Active speech over the noise, in dB.
TALK_SCENES = ("dealt hand", "card", "roll", "targets", "other card", "rolling", "activity")
CLIPS_IN_A_ROW = 8
LEAD_SECONDS = 1


@dataclass(frozen=True)
class Clip:
    text: str
    speaker: str
    samples: np.ndarray


@dataclass(frozen=True)
class Trial:
    """One recording. `expected` is the command that it holds, or None for talk."""

    scene: str
    expected: object
    clips: tuple[Clip, ...]
    gaps: tuple[float, ...]
    snr: int
    seed: int

    @property
    def speaker(self):
        return self.clips[0].speaker

    @property
    def human(self):
        return not self.speaker.startswith(("flite", "espeak", "piper"))

    @property
    def held_out(self):
        """No setting was chosen on these speakers: those listed, and half of AN4's."""
        halved = self.speaker.startswith("an4") and zlib.crc32(self.speaker.encode()) % 2
        return self.speaker in HELD_OUT or bool(halved)

    @property
    def minutes(self):
        """Of speech alone, without the gaps."""
        return sum(len(clip.samples) for clip in self.clips) / speech.RATE / 60

    def bed(self, beds):
        return sorted(beds)[self.seed % len(beds)] if self.snr != QUIET else "hiss"

    def recording(self, beds):
        parts = [np.zeros(LEAD_SECONDS * speech.RATE)]
        for clip, gap in zip(self.clips, self.gaps, strict=True):
            parts += [clip.samples, np.zeros(round(gap * speech.RATE))]
        voice, chance = np.concatenate(parts), np.random.default_rng(self.seed)
        if self.snr == QUIET:
            noise = chance.normal(size=len(voice))
        else:
            bed = beds[self.bed(beds)]
            noise = bed.take(np.arange(len(voice)) + chance.integers(len(bed)), mode="wrap")
        return (voice + noise * speech.SPEECH_RMS / 10 ** (self.snr / 20)) / 32768


def load(corpus: Path | None):
    """The clips of commands, the clips of talk, and the noise beds by name."""
    commands, talk, beds = {}, [], {}
    manifest = (corpus / "manifest.csv").read_text().splitlines() if corpus else []
    for row in csv.DictReader(manifest):
        samples = read_recording(corpus / row["file"])
        if row["kind"] == "noise":
            beds[Path(row["file"]).stem] = samples / samples.std()
            continue
        clip = Clip(row["transcript"], row["speaker"], speech.levelled(samples))
        if clip.text in script.COMMANDS:  # A lone "help" is one, whatever the corpus calls it.
            commands.setdefault((clip.speaker, clip.text), []).append(clip)
        elif row["kind"] == "chatter":
            talk.append(clip)
    for voice in VOICES:
        for text in script.COMMANDS:
            if (voice, text) not in commands:
                commands[voice, text] = [_said(text, voice, f"{text.capitalize()}.")]
        talk += [_said(text, voice, text) for text in script.TALK]
    clips = [clip for takes in commands.values() for clip in takes]
    return clips, talk, beds or {"synthetic babble": _babble(talk)}


def command_trials(commands):
    for clip in commands:
        scene, meaning = script.COMMANDS[clip.text]
        for snr in CONDITIONS:
            yield Trial(scene, meaning, (clip,), (1.0,), snr, _seed(clip.speaker, clip.text, snr))


def talk_trials(talk):
    """Each remark once, with silence around it so that no neighbour gives it away as talk."""
    settings = cycle((scene, snr) for scene in TALK_SCENES for snr in CONDITIONS)
    # The figures in docs/hearing.md were measured with exactly these seeds.
    for speaker in dict.fromkeys(clip.speaker for clip in talk):
        clips = [clip for clip in talk if clip.speaker == speaker]
        random.Random(f"{speaker}0").shuffle(clips)
        for start in range(0, len(clips), CLIPS_IN_A_ROW):
            row, (scene, snr) = tuple(clips[start : start + CLIPS_IN_A_ROW]), next(settings)
            yield Trial(scene, None, row, (1.5,) * len(row), snr, _seed(speaker, start, 0))


def scene_trials(commands, talk):
    """Cards read out and hands named, from the very clips that elsewhere are commands."""
    said = {(clip.speaker, clip.text): clip for clip in commands}
    targets = sorted(text for text in script.COMMANDS if text.startswith(("black ", "red ")))
    for voice in VOICES:
        remarks = [clip for clip in talk if clip.speaker == voice and len(clip.text) > 40]
        for snr in CONDITIONS:
            chance = random.Random(f"{voice}{snr}")
            # A "card" is read out although the app expects a bare answer.
            for scene in ("reading", "card"):
                for label in ("{}", "option {}", "number {}"):
                    labels = map(label.format, script.NUMBERS)
                    pairs = zip(labels, script.CARDS["card"], strict=False)
                    texts = [text for pair in pairs for text in pair]
                    clips = (chance.choice(remarks), *(said[voice, text] for text in texts))
                    yield _with_pauses(scene, clips, snr, chance)
            hand = chance.sample(targets, 6)
            clips = [c for text in hand for c in (said[voice, text], chance.choice(remarks))]
            yield _with_pauses("talk", tuple(clips), snr, chance)


def _with_pauses(scene, clips, snr, chance):
    longest = 0.7 if scene == "card" else 2.0
    gaps = (*(chance.uniform(0.15, longest) for _ in clips[1:]), 1.0)
    return Trial(scene, None, clips, gaps, snr, chance.getrandbits(32))


def _said(text, voice, spelling):
    return Clip(text, voice, speech.to_samples(speech.say(spelling, voice)))


def _babble(talk):
    chance = random.Random(0)
    voices = (np.concatenate([clip.samples for clip in chance.sample(talk, 40)]) for _ in range(8))
    babble = sum(np.resize(voice, 30 * speech.RATE) for voice in voices)
    return babble / babble.std()


def _seed(*parts):
    return zlib.crc32(repr(parts).encode())
