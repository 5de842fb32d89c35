"""The clips that folders of recordings list, and which of them training may hear."""

import csv
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np
import soundfile
from numpy.typing import NDArray

RATE = 16_000
Sound = NDArray[np.float32]
Split = Literal["training", "tuning", "held-out"]

_HELD_OUT = {"cafe", "music-vocals", "concert-hall", "living-room", "piper-cori", "flite-awb"}
_TUNING = {"babble", "music-beat", "club-hall", "flite-slt"}
_SYNTHETIC = ("piper-", "flite-", "espeak-")


@dataclass(frozen=True)
class Clip:
    path: Path
    kind: str
    text: str
    speaker: str
    start: int = 0
    end: int | None = None

    @property
    def human(self) -> bool:
        return not self.speaker.startswith(_SYNTHETIC)

    @property
    def split(self) -> Split:
        """A third of the people are held out, and a sixth are kept for choosing thresholds."""
        if self.kind not in ("noise", "room") and self.human and self.speaker:
            lot = zlib.crc32(self.speaker.encode()) % 6
            return "held-out" if lot in (0, 3) else "tuning" if lot == 1 else "training"
        name = self.path.stem if self.kind in ("noise", "room") else self.speaker
        return "held-out" if name in _HELD_OUT else "tuning" if name in _TUNING else "training"

    @property
    def samples(self) -> Sound:
        return _decoded(self.path)[self.start : self.end]


@cache
def _decoded(path: Path) -> Sound:
    samples: Sound
    samples, rate = soundfile.read(path, dtype="float32")
    if rate != RATE or samples.ndim != 1:
        raise ValueError(f"{path} must be mono, at {RATE} Hz.")
    return samples


def for_training(clips: Sequence[Clip]) -> list[Clip]:
    """Clips of the kind "speech" are never tested, so only their speakers' other clips bar them."""
    barred = {c.speaker for c in clips if c.kind != "speech" and c.split != "training"} - {""}
    return [
        clip
        for clip in clips
        if clip.split == "training" or (clip.kind == "speech" and clip.speaker not in barred)
    ]


def read(folders: Iterable[Path]) -> list[Clip]:
    """Each folder has a manifest.csv, with the columns that docs/hearing.md names."""
    clips = []
    for folder in folders:
        with (folder / "manifest.csv").open(newline="", encoding="utf-8") as manifest:
            for row in csv.DictReader(manifest):
                path = folder / (row.get("path") or row["file"])
                text = row.get("text") or row.get("transcript", "")
                start = int(row.get("start") or 0)
                end = start + int(row["samples"]) if row.get("samples") else None
                clips.append(Clip(path, row["kind"], text, row["speaker"], start, end))
    return clips
