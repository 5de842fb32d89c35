"""How well commands are heard, and talk is not, beside stock Vosk. See docs/hearing.md."""

import statistics
import time
from dataclasses import dataclass
from pathlib import Path

import click
import numpy as np

from tests import speech_model
from tests.bench.hearing import script, trials
from tests.voice.listening import vocabulary
from wellplayed_voice.game_menu import game_menu
from wellplayed_voice.listener import Listener
from wellplayed_voice.native.denoise import BLOCK, RATE
from wellplayed_voice.native.recogniser import Recogniser, cleaned
from wellplayed_voice.outcomes import Do

STOCK_SHARE = 12  # Stock Vosk is several times slower, so it hears one trial in this many.
GROUPS = {
    "everyone": lambda trial: True,
    "synthetic, tuned on": lambda trial: not trial.human and not trial.held_out,
    "synthetic, held out": lambda trial: not trial.human and trial.held_out,
    "human, tuned on": lambda trial: trial.human and not trial.held_out,
    "human, held out": lambda trial: trial.human and trial.held_out,
    "targets only": lambda trial: getattr(trial.expected, "type", "") == "target",
}


@dataclass(frozen=True)
class Result:
    trial: trials.Trial
    done: list
    remarks: int
    """Questions and refusals, which do nothing but are heard by the table."""
    delay: float | None
    load: float

    @property
    def right(self):
        return self.done == [self.trial.expected]

    @property
    def wrong(self):
        return any(meaning != self.trial.expected for meaning in self.done)


def run(trial, beds, recogniser, *, stock=False):
    person_reads = trial.scene == "reading"
    menu = game_menu(script.position(trial.scene), 0, vocabulary(), person_reads=person_reads)
    listener, samples, started = Listener(menu), trial.recording(beds), time.process_time()
    blocks = cleaned(samples)
    if stock:  # It gets the sound as it is, and the same levels for the same listener.
        raw = np.pad(samples, (0, -len(samples) % BLOCK)).reshape(-1, BLOCK)
        blocks = zip(raw, (level for _, level in blocks), strict=False)
    results = recogniser.results(blocks, None if stock else listener.grammar)
    outcomes = [(outcome, result["now"]) for result in results for outcome in listener.hear(result)]
    done = [(outcome.meaning, now) for outcome, now in outcomes if isinstance(outcome, Do)]
    delay = done[0][1] - trials.LEAD_SECONDS - trial.minutes * 60 if done else None
    load = (time.process_time() - started) * RATE / len(samples)
    return Result(trial, [meaning for meaning, _ in done], len(outcomes) - len(done), delay, load)


def print_row(name, results):
    commands = [result for result in results if result.trial.expected]
    talk = [result for result in results if not result.trial.expected]
    cells = [name, len(commands)]
    for snr in trials.CONDITIONS:
        some = [result for result in commands if result.trial.snr == snr]
        cells.append(f"{percent(some, 'right')} / {percent(some, 'wrong')}")
    cells.append(percent(commands, "wrong"))
    cells.append(false_actions(talk))
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def percent(results, verdict):
    return f"{100 * np.mean([getattr(r, verdict) for r in results]):.1f}" if results else "–"


def false_actions(talk):
    minutes = sum(result.trial.minutes for result in talk)
    return f"{sum(len(result.done) for result in talk)} in {minutes:.0f} min" if talk else "–"


def print_talk(results):
    talk = [result for result in results if not result.trial.expected]
    for snr in trials.CONDITIONS:
        some = [result for result in talk if result.trial.snr == snr]
        asked = sum(result.remarks for result in some)
        print(f"Talk at {snr} dB: {false_actions(some)}, and {asked} questions or refusals")


def print_speed(name, results):
    delays = [r.delay for r in results if r.right and r.trial.snr == trials.QUIET] or [np.nan]
    load = statistics.mean(result.load for result in results)
    print(f"{name}: {np.median(delays):.2f} s from words to result in quiet; {load:.0%} of a core")


@click.command()
@click.argument("corpus", required=False, type=click.Path(exists=True, path_type=Path))
@click.option("--share", default=0.1, show_default=True, help="The part of the trials to run.")
def main(corpus, share):
    """Hear synthetic voices, and the clips and noise that CORPUS/manifest.csv lists."""
    commands, talk, beds = trials.load(corpus)
    everything = [
        *trials.command_trials(commands),
        *trials.talk_trials(talk),
        *trials.scene_trials(commands, talk),
    ]
    chosen = [everything[index] for index in np.random.default_rng(0).permutation(len(everything))]
    chosen = chosen[: round(share * len(chosen))]
    ours = Recogniser(speech_model.phone_model().folder)
    results = [run(trial, beds, ours) for trial in chosen]
    print("Right / wrong, in per cent; a question counts as a miss.\n")
    print("| Speakers | Commands | Quiet | 10 dB | 5 dB | Wrong | Actions from talk |")
    print("|---|---|---|---|---|---|---|")
    for name, belongs in GROUPS.items():
        print_row(name, [result for result in results if belongs(result.trial)])
    for bed in sorted(beds):
        print_row(f"in {bed}", [result for result in results if result.trial.bed(beds) == bed])
    print_row("a sample, ours", results[::STOCK_SHARE])
    stock = Recogniser(speech_model.model_folder())
    baseline = [run(trial, beds, stock, stock=True) for trial in chosen[::STOCK_SHARE]]
    print_row("the same sample, stock Vosk", baseline)
    print()
    print_talk(results)
    print_speed("Ours", results[::STOCK_SHARE])
    print_speed("Stock", baseline)


if __name__ == "__main__":
    main()
