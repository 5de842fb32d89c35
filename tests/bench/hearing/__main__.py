"""How well answers are heard, and other speech is not. docs/hearing.md gives the method."""

import asyncio
from functools import partial
from itertools import cycle
from math import inf
from pathlib import Path

import click
import numpy as np

from tests.bench import sentences
from tests.bench.hearing import cases, made_up, talk
from tests.bench.hearing.exchanges import Player
from tests.bench.hearing.stream import CONDITIONS
from tests.bench.hearing.trial import Trial
from tests.helpers import speech, staging
from tests.voice.listening import vocabulary
from training import corpus
from wellplayed_engine import Command
from wellplayed_server.cli.transcript import transcript
from wellplayed_voice.hearing.outcomes import Do

PARTS = ("people", "calls", "choices", "waiting", "talk", "narrator", "interrupting", "phrases")
_CARD = ("You overslept, and the bus comes in five minutes.", "Which is lightest?")
_OPTIONS = "One: oatmeal. Two: banana. Three: salmon. Four: Greek yogurt."


def percent(results, verdict):
    return f"{100 * np.mean([getattr(r, verdict) for r in results]):.1f}" if results else "–"


def played(trial, chosen):
    player = Player(trial)
    dealt = (each for snr in CONDITIONS for each in trial.dealt(chosen, snr))
    return [player.play(case, stream) for stream, share in dealt for case in share]


def print_table(title, results):
    def row(name, some, right, *overall):
        cells = [percent([r for r in some if r.snr == snr], right) for snr in CONDITIONS]
        print("|", " | ".join((name, *cells, *(percent(some, each) for each in overall))), "|")

    print(f"| {title}, {len(results)} in all | Quiet | 10 dB | 5 dB | Wrong | Met with silence |")
    row("Plain Vosk", results, "baseline_right", "baseline_wrong")
    row("First try", results, "right_at_first", "wrong_at_first", "silence")
    for noise in sorted({result.noise for result in results}):
        row(f"  in {noise}", [r for r in results if r.noise == noise], "right_at_first")
    row("Within three exchanges", results, "right_at_last", "wrong_at_last")


def people(trial):
    print_table("People's numbers", played(trial, cases.answers(trial, "black")))
    strays = played(trial, cases.strays(trial))
    ours, baseline = (percent(strays, each) for each in ("wrong_at_first", "baseline_wrong"))
    print(f"Of {len(strays)} stray words, {ours}% taken as the answer; by plain Vosk, {baseline}%")


def calls(trial):
    print_table("Synthetic card calls", played(trial, cases.answers(trial, "target")))


def choices(trial):
    print_table("Choices on a card", played(trial, cases.answers(trial, "option")))


def waiting(trial):
    """An answer is due, and the player is still thinking."""
    streams = (stream for snr in CONDITIONS[1:] for stream in trial.streams(snr))
    waits = [talk.while_thinking(s) for s in streams for _ in range(round(5 * trial.plays))]
    moves = sum(any(isinstance(each, Do) for each in outcomes) for outcomes in waits)
    print(f"Of {len(waits)} waits in noise, {sum(map(bool, waits))} got a reply; {moves} an action")


def idle_talk(trial):
    """By every speaker: training never taught the model to ignore what any of them says."""
    clips = [clip for clip in trial.clips if clip.kind in ("talk", "chatter")]
    dealt = (each for snr in CONDITIONS for each in trial.dealt(clips, snr))
    runs = [talk.actions_from_talk(share, stream) for stream, share in dealt]
    done, minutes = [each for run, _ in runs for each in run], sum(each for _, each in runs)
    moves = sum(isinstance(meaning, Command) for _, meaning in done)
    print(f"{minutes:.0f} minutes of talk set off {len(done)} actions, {moves} of them moves")
    print(*(f"  {text!r}: {meaning}" for text, meaning in done), sep="\n")


def narrator(trial):
    """As loud as a player, and 10 dB under; in quiet, and in noise."""
    games = cycle([("years", "target"), ("calories", "option")])
    done, minutes = [], 0
    for seed, (game, scene) in enumerate(games):
        if minutes >= 30 * trial.plays:
            break
        streams = trial.streams((staging.QUIET, 10)[seed // 2 % 2])
        lines = asyncio.run(transcript(game, seed, {}))[:60]
        stream, decibels = streams[seed % len(streams)], (0, -10)[seed // 4 % 2]
        obeyed, took = talk.obeyed_of_itself(lines, stream, scene, decibels)
        done, minutes = done + obeyed, minutes + took
    print(f"Commands obeyed from its own voice: {len(done)} in {minutes:.0f} minutes", *done)


def interrupting(trial):
    for name, decibels, snr in (
        ("with earbuds", -inf, staging.QUIET),
        ("with earbuds, at 10 dB", -inf, 10),
        ("with its voice 10 dB under", -10, staging.QUIET),
    ):
        taken = [
            talk.interrupts(case, stream, (*_CARD, _OPTIONS), decibels)
            for stream, share in trial.dealt(cases.answers(trial, "option"), snr)
            for case in share
        ]
        print(f"Answers taken over the narrator, {name}: {np.mean(taken):.0%} of {len(taken)}")


def natural_phrases(trial, file, voices):
    """In a quiet room."""
    rows, spoken = sentences.rows_of(file), {}
    voices = cycle(voices)
    for stream, share in trial.dealt(rows, staging.QUIET):
        for row in sorted(share, key=lambda row: row["scene"]):
            scene = sentences.scene_of(row["scene"], row.get("options", ""), vocabulary())
            stream.session.listener = scene.listener(asked=False)
            outcomes = stream.answer(speech.to_samples(speech.say(row["said"], next(voices))))
            spoken[id(row)] = scene.report(outcomes, replies=False)
            stream.reply()
    sentences.report([r for r in rows if id(r) in spoken], lambda row: spoken[id(row)], show=False)


@click.command()
@click.argument("folders", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--only", type=click.Choice(PARTS), multiple=True)
@click.option("--split", type=click.Choice(["held-out", "tuning", "all"]), default="held-out")
@click.option("--plays", default=1.0, help="How many times each clip is played. It may be under 1.")
@click.option("--gain", default=0.0, help="The microphone's, in decibels.")
@click.option(
    "--phrases", "file", type=click.Path(exists=True, path_type=Path), default=sentences.FILE
)
@click.option("--voice", "voices", multiple=True, default=["flite-awb"], help="For the phrases.")
def main(folders, only, split, plays, gain, file, voices):
    """Stage and hear the clips that FOLDERS list in manifest.csv, or synthetic ones."""
    clips = corpus.read(folders or [made_up.folder()])
    can_split = {"room", "noise"} <= {clip.kind for clip in clips if clip.split == "held-out"}
    trial = Trial(clips, split if can_split else "all", plays, gain)
    print(f"Speakers, rooms and noises: {trial.split}")
    phrases = partial(natural_phrases, file=file, voices=voices)
    measures = (people, calls, choices, waiting, idle_talk, narrator, interrupting, phrases)
    for part, measure in zip(PARTS, measures, strict=True):
        if part in (only or PARTS):
            measure(trial)


if __name__ == "__main__":
    main()
