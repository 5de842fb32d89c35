"""How well answers are heard, and other speech is not. docs/hearing.md gives the method."""

import asyncio
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache
from itertools import cycle
from math import inf
from pathlib import Path

import click
import numpy as np

from tests.bench.hearing import cases, made_up, phrases, talk
from tests.bench.hearing.corpus import Corpus
from tests.bench.hearing.exchanges import Player
from tests.bench.hearing.stream import CONDITIONS, streams
from tests.helpers import speech, speech_model, staging
from tests.voice.listening import menu_of
from wellplayed_server.cli.transcript import transcript
from wellplayed_voice.hearing.listener import Listener
from wellplayed_voice.hearing.outcomes import Do
from wellplayed_voice.native.recogniser import Recogniser

PARTS = ("answers", "talk", "narrator", "phrases")
_GROUPS = {
    "Everyone": lambda result: True,
    "People": lambda result: result.case.clip.human,
    "People, held out": lambda result: result.case.clip.human and result.case.clip.held_out,
    "Synthetic": lambda result: not result.case.clip.human,
    "Synthetic, held out": lambda result: not result.case.clip.human and result.case.clip.held_out,
}
_CARD = ("You overslept, and the bus comes in five minutes.", "Which is lightest?")
_OPTIONS = "One: oatmeal. Two: banana. Three: salmon. Four: Greek yogurt."


@cache
def recogniser():
    return Recogniser(speech_model.phone_model().folder)


def exchanges(folders, share, snr):
    corpus = Corpus.read(folders)
    player = Player(corpus)
    people = [case for case in cases.targets(corpus) if case.clip.kind != "digit"]
    every = [*people, *cases.strays(corpus), *cases.choices(corpus)[::2]]
    chosen = cases.dealt(every[:: round(1 / share)], streams(recogniser(), corpus, snr))
    results = [player.play(case, stream) for case, stream in chosen]
    return [
        replace(each, case=replace(each.case, clip=replace(each.case.clip))) for each in results
    ]


def percent(results, verdict):
    return f"{100 * np.mean([getattr(r, verdict) for r in results]):.1f}" if results else "–"


def print_row(name, results):
    each = [[result for result in results if result.snr == snr] for snr in CONDITIONS]
    cells = [
        f"{percent(some, 'right_at_first')} / {percent(some, 'right_at_last')}" for some in each
    ]
    cells += [percent(results, name) for name in ("wrong_at_first", "wrong_at_last", "silence")]
    print("|", " | ".join((name, str(len(results)), *cells)), "|", flush=True)


def answers(folders, share):
    with ProcessPoolExecutor() as pool:
        runs = [pool.submit(exchanges, folders, share, snr) for snr in CONDITIONS]
        results = [result for run in runs for result in run.result()]
    targets = [result for result in results if isinstance(result.case.wanted, str)]
    print("Per cent right at the first try / within three exchanges. Release 1.0.0: 85, 49 and 27.")
    print("| Targets | Answers | Quiet | 10 dB | 5 dB | Wrong guess | Stands | Silence |")
    for name, belongs in _GROUPS.items():
        print_row(name, [result for result in targets if belongs(result)])
    for noise in sorted({result.noise for result in results}):
        print_row(f"In {noise}", [result for result in targets if result.noise == noise])
    print_row("Choices on a card", [r for r in results if isinstance(r.case.wanted, int)])
    strays = [result for result in results if not result.case.wanted]
    print(f"Stray words taken as the answer: {percent(strays, 'wrong_at_first')}% of {len(strays)}")


def idle_talk(folders, share):
    corpus = Corpus.read(folders)
    clips = corpus.of("talk", "chatter")[:: round(1 / share)]
    places = [each for snr in CONDITIONS for each in [*streams(recogniser(), corpus, snr)][:6]]
    runs = [talk.actions_from_talk(clips[n :: len(places)], one) for n, one in enumerate(places)]
    done, minutes = [each for run, _ in runs for each in run], sum(each for _, each in runs)
    print(
        f"Actions set off by talk: {len(done)} in {minutes:.0f} minutes of speech",
        *done,
        sep="\n  ",
    )


def narrator(folders, share):
    corpus = Corpus.read(folders)
    rooms = [*streams(recogniser(), corpus, staging.QUIET)][:6]
    done, minutes = [], 0
    for seed, (game, scene) in enumerate(cycle([("years", "target"), ("calories", "option")])):
        if minutes >= 30 * share:
            break
        lines = asyncio.run(transcript(game, seed, {}))
        obeyed, took = talk.obeyed_of_itself(lines, rooms[seed % len(rooms)], scene)
        done, minutes = done + obeyed, minutes + took
    print(f"Commands obeyed from its own voice: {len(done)} in {minutes:.0f} minutes", *done)
    choices = cases.choices(corpus)[:: round(2 / share)]
    for name, decibels in (("with earbuds", -inf), ("with its voice 10 dB under", -10)):
        dealt = cases.dealt(choices, [*streams(recogniser(), corpus, staging.QUIET)][:6])
        taken = [talk.interrupts(case, one, (*_CARD, _OPTIONS), decibels) for case, one in dealt]
        print(f"Answers taken over the narrator, {name}: {np.mean(taken):.0%} of {len(taken)}")


def natural_phrases(folders, file):
    rows = phrases.rows_of(file)
    written = [phrases.is_meant(row, phrases.as_written(row)) for row in rows]
    rooms, spoken = [*streams(recogniser(), Corpus.read(folders), staging.QUIET)][:6], []
    for row, stream, voice in zip(rows, cycle(rooms), cycle(["flite-rms", "flite-awb"])):
        stream.ear.listener = Listener(menu_of(phrases.moments()[row["moment"]]))
        outcomes = stream.answer(speech.to_samples(speech.say(row["said"], voice)))
        spoken.append(phrases.is_meant(row, [do.meaning for do in outcomes if isinstance(do, Do)]))
        stream.reply()
    print(f"{len(rows)} phrases: {np.mean(written):.0%} as written, {np.mean(spoken):.0%} spoken")


@click.command()
@click.argument("folders", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--only", type=click.Choice(PARTS), multiple=True)
@click.option("--share", default=1.0, show_default=True, help="The part of the clips to use.")
@click.option(
    "--phrases", "file", type=click.Path(exists=True, path_type=Path), default=phrases.FILE
)
def main(folders, only, share, file):
    """Stage and hear the clips that FOLDERS list in manifest.csv, or synthetic ones."""
    folders = folders or [made_up.folder()]
    for part, measure in zip(PARTS, (answers, idle_talk, narrator, natural_phrases), strict=True):
        if part in (only or PARTS):
            measure(folders, file if part == "phrases" else share)


if __name__ == "__main__":
    main()
