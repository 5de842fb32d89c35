"""Fits the weights in odds.toml to staged speech. docs/hearing.md says how to run it."""

import pickle
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache, partial
from importlib.resources import files
from pathlib import Path

import click
import numpy as np

from tests.bench.hearing import cases, phrases
from tests.bench.hearing.cases import Case
from tests.bench.hearing.corpus import Clip, Corpus
from tests.bench.hearing.stream import CONDITIONS, streams
from tests.helpers import speech, speech_model
from tests.voice.listening import menu_of
from wellplayed_voice.hearing import odds
from wellplayed_voice.hearing.listener import Listener
from wellplayed_voice.hearing.reading import read
from wellplayed_voice.hearing.understanding import answers_of, resolver
from wellplayed_voice.native.recogniser import Recogniser

_VOICES = ("flite-rms", "flite-kal16", "flite-slt", "espeak-en-us+m3")
_CARRIERS = ("Um, {}.", "Let's do {}.", "Probably {}.", "{}, please.", "I think {}.", "Okay, {}.")
_ONE_WORD = {"calories: to roll": ["roll"], "years: a hit shows": ["got it"]}
_ONE_WORD["calories: just chosen"] = ["yes", "no"]
_MOVES = {"got it": "call", "yes": "confirm", "no": "cancel"}
_CAUTION = 0.05
"""How strongly every weight is drawn towards zero."""


class _Recorder(Listener):
    def hear(self, said, now):
        return [said] if said.voice > 0.1 else []


@cache
def menu_for(scene):
    return menu_of(cases.SCENES[scene]() if scene in cases.SCENES else phrases.moments()[scene])


def lessons(corpus, chance):
    """Answers in positions of every size, and about half as many things that are none."""
    # The digits are a few people's many takes, which would otherwise outweigh everybody else's.
    corpus = Corpus([c for c in corpus.clips if c.kind != "digit" or chance.random() < 0.3])
    answers = [*cases.targets(corpus), *cases.choices(corpus)]
    for scene, texts in _ONE_WORD.items():
        clips = [clip for clip in corpus.of("word", "command") if clip.text in texts]
        answers += [
            Case(scene, c, _MOVES.get(c.text, c.text)) for c in chance.permutation(clips)[:50]
        ]
    for case in chance.choice([case for case in answers if case.scene in cases.SCENES], 70):
        text, voice = chance.choice(_CARRIERS).format(case.clip.text), chance.choice(_VOICES)
        answers.append(
            replace(case, clip=Clip(speech.file_of(text, voice), "command", text, voice))
        )
    remarks = [clip for clip in corpus.of("chatter") if len(clip.text.split()) < 5]
    others = [*corpus.of("other-word") * 2, *chance.permutation(remarks)[:70]]
    scenes = [*cases.SCENES, "black", "black", "option", *_ONE_WORD]
    return answers + [Case(chance.choice(scenes), clip, None) for clip in others]


def heard(folders, seed, snr):
    corpus = Corpus([clip for clip in Corpus.read(folders).clips if not clip.held_out])
    recogniser, found = Recogniser(speech_model.phone_model().folder), []
    chosen = lessons(corpus, np.random.default_rng([seed, snr]))
    for case, stream in cases.dealt(chosen, streams(recogniser, corpus, snr, seed)):
        stream.ear.listener = _Recorder(menu_for(case.scene))
        said = max(stream.answer(case.clip.samples), key=lambda each: each.voice, default=None)
        found.append((replace(case, clip=replace(case.clip)), snr, stream.noise.name, said))
        stream.reply()
    return found


def evidence(case, said):
    """The signs of each answer, by name, and the place of the right one."""
    menu = menu_for(case.scene)
    answers = answers_of(menu, resolver(menu, None, ()))
    signs = odds.signs(answers, said, read(menu.book, said.wide), read(menu.book, said.tight))
    right = [case.wanted and case.wanted in (do.meaning.value, do.meaning.type) for do in signs]
    return list(signs.values()), right.index(True) if any(right) else len(signs)


def fitted(examples):
    """By Newton's method. The last row of each example, all zeros, stands for none of them."""
    names = list(examples[0][0][0])
    rows = [
        np.array([*(list(s.values()) for s in signs), [0] * len(names)]) for signs, _ in examples
    ]
    weights = np.zeros(len(names))
    for _ in range(20):
        slope, bend = _CAUTION * weights, _CAUTION * np.eye(len(names))
        for signs, (_, right) in zip(rows, examples, strict=True):
            chances = np.exp((scores := signs @ weights) - scores.max())
            chances /= chances.sum()
            apart = signs - chances @ signs
            slope -= apart[right]
            bend += apart.T * chances @ apart
        step = np.linalg.solve(bend, slope)
        weights -= step / max(1, abs(step).max())  # A long one overshoots.
    return dict(zip(names, weights, strict=True))


@click.command()
@click.argument("folders", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--rounds", default=2, show_default=True, help="Stagings of each clip.")
@click.option("--keep", type=click.Path(path_type=Path), help="Hear once, and fit again from here.")
def main(folders, rounds, keep):
    """Hear the clips in FOLDERS, less those held out, and rewrite odds.toml."""
    if keep and keep.exists():
        found = pickle.loads(keep.read_bytes())
    else:
        runs = [(seed, snr) for seed in range(1, rounds + 1) for snr in CONDITIONS]
        with ProcessPoolExecutor() as pool:
            parts = pool.map(partial(heard, folders), *zip(*runs, strict=True))
            found = [each for part in parts for each in part]
        if keep:
            keep.write_bytes(pickle.dumps(found))
    weights = fitted([evidence(case, said) for case, _, _, said in found if said])
    lines = [f"{name} = {weight:.2f}\n" for name, weight in weights.items()]
    head = "# The log odds that each sign in odds.py adds. tests/training/odds.py fits them.\n"
    Path(str(files("wellplayed_voice.hearing") / "odds.toml")).write_text("".join([head, *lines]))


if __name__ == "__main__":
    main()
