"""The clips, noises and rooms that the benchmark's folders list, and which are held out."""

import csv
import zlib
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import soundfile

from tests.helpers import staging

HELD_OUT = {"cafe", "concert-hall", "piper-cori", "flite-awb"}
"""With a third of the people. Nothing was tuned or trained on them."""
_SYNTHETIC = ("piper-", "flite-", "espeak-")


@dataclass(frozen=True)
class Clip:
    path: Path
    kind: str
    text: str
    speaker: str

    @property
    def name(self):
        return self.path.stem

    @property
    def human(self):
        return not self.speaker.startswith(_SYNTHETIC)

    @property
    def held_out(self):
        if self.kind in ("noise", "room"):
            return self.name in HELD_OUT
        if not self.human:
            return self.speaker in HELD_OUT
        # The coffee orders have no speaker's name, so they are split by clip.
        return zlib.crc32((self.speaker if self.text else self.name).encode()) % 3 == 0

    @cached_property
    def samples(self):
        samples, rate = soundfile.read(self.path)
        assert rate == staging.RATE, f"{self.path} is not at {staging.RATE} Hz"
        return samples


@dataclass
class Corpus:
    clips: list = field(default_factory=list)

    @classmethod
    def read(cls, folders):
        """Each folder has a manifest.csv, with the columns that docs/hearing.md names."""
        clips = []
        for folder in folders:
            with (folder / "manifest.csv").open(newline="", encoding="utf-8") as manifest:
                for row in csv.DictReader(manifest):
                    path, text = (
                        row.get("path") or row["file"],
                        row.get("text", row.get("transcript")),
                    )
                    clips.append(Clip(folder / path, row["kind"], text, row["speaker"]))
        return cls(clips)

    def of(self, *kinds):
        return [clip for clip in self.clips if clip.kind in kinds]
