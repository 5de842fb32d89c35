"""Trains the voice filter. docs/hearing.md says how to run it."""

from functools import partial
from pathlib import Path

import click
import numpy as np

from tests.bench.hearing.corpus import Corpus
from tests.helpers import speech_model
from tests.training import acoustic_model, lessons
from tests.training.examples import Examples
from wellplayed_voice.native.voice_filter import SHAPES, WEIGHT_SCALE, WEIGHTS


@click.command()
@click.argument("folders", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--scenes", default=8000, show_default=True)
def main(folders, scenes):
    """Learn from the clips in FOLDERS, less those held out, and rewrite voice-filter.bin."""
    chance = np.random.default_rng(0)
    examples = Examples(Corpus.read(folders), seed=0).make(scenes)
    understood = partial(lessons.being_understood, acoustic_model.read(speech_model.model_folder()))
    weights = lessons.untrained(chance)
    for lesson, steps, size in ((lessons.restoring, 1800, 32), (understood, 1000, 12)):
        weights = lessons.taught(weights, lesson, examples, chance, steps=steps, size=size)
    flat = np.concatenate([np.ravel(weights[name]) for name in SHAPES])
    np.round(flat * WEIGHT_SCALE).astype("<i2").tofile(str(WEIGHTS))


if __name__ == "__main__":
    main()
