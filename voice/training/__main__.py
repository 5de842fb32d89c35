"""Trains a copy of the stock network to hear in a gym what the stock one hears dry."""

import argparse
import multiprocessing
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch

from training import corpus, kaldi, network
from training.mmi import Mmi
from training.optimiser import Optimiser
from training.scenes import Scene, Scenes
from training.teacher import Teacher

_SCENES_A_STEP = 12
_RATE = 0.002
_TEACHER = 0.25
"""The weight of keeping near the teacher's scores, beside that of MMI."""
_WARM_UP_STEPS = 30
_AVERAGED_STEPS = 100
_SECONDS_BETWEEN_CHECKPOINTS = 120


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m training", description=__doc__)
    parser.add_argument("model", type=Path, help="the publisher's model, unzipped")
    parser.add_argument("work", type=Path, help="for the result; a stopped run carries on from it")
    parser.add_argument("folders", type=Path, nargs="+", help="of recordings, each with a manifest")
    parser.add_argument("--minutes", type=float, default=240, help="that the whole run takes")
    parser.add_argument("--jobs", type=int, default=1, help="processes, each on one core")
    parser.add_argument("--bfloat16", action="store_true", help="for a processor that has it")
    return parser.parse_args()


def _backpropagate(student: network.Tensors, scene: Scene, mmi: Mmi) -> float:
    """Gives the share of frames in which the student prefers a wrong sound."""
    bottleneck = network.bottleneck(student, torch.from_numpy(scene.cepstra))
    heard = network.scores(student, bottleneck).float()
    taught = network.scores(student, torch.from_numpy(scene.targets)).float()
    gradient = mmi.gradient(heard.detach().numpy(), scene.phones) / len(heard)
    distance = _TEACHER * network.distance(heard, taught)
    torch.autograd.backward((heard, distance), (torch.from_numpy(gradient), None))
    return float(abs(gradient).sum() / 2)


def _train(
    student: network.Tensors,
    average: network.Tensors,
    stock: network.Tensors,
    scenes: Scenes,
    mmi: Mmi,
    share_left: Callable[[], float],
    bfloat16: bool,
) -> None:
    """One job. All of them change the same weights, without locks."""
    scenes.reseed()
    names = [*filter(network.is_trained, student)]
    optimiser = Optimiser([student[name] for name in names], [stock[name] for name in names])
    errors: list[float] = []
    step = 0
    while share_left() > 0:
        step += 1
        with torch.autocast("cpu", torch.bfloat16, enabled=bfloat16):
            errors += (_backpropagate(student, scenes.draw(), mmi) for _ in range(_SCENES_A_STEP))
            optimiser.step(_RATE * min(step / _WARM_UP_STEPS, max(share_left(), 0)))
        for name, tensor in student.items():
            average[name].lerp_(tensor.detach(), 1 / _AVERAGED_STEPS)
        if step % _AVERAGED_STEPS == 0:
            print(f"{step} steps: a rival wins in {np.mean(errors):.1%} of frames", flush=True)
            errors.clear()


def main() -> None:
    args = _arguments()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    stock = (args.model / "am/final.mdl").read_bytes()
    teacher = Teacher(args.model, args.work / "targets")
    scenes = Scenes(corpus.for_training(corpus.read(args.folders)), teacher)
    mmi = Mmi(map(teacher.phones, scenes.speech), teacher.lexicon.outputs)

    weights = network.looking_further(kaldi.read(stock))
    start = {name: torch.tensor(values) for name, values in weights.items()}
    average, seconds = {name: tensor.clone() for name, tensor in start.items()}, 0.0
    if (checkpoint := args.work / "checkpoint.pt").exists():
        average, seconds = torch.load(checkpoint)
    student = {n: v.clone().requires_grad_(network.is_trained(n)) for n, v in average.items()}
    for tensor in (*student.values(), *average.values()):
        tensor.share_memory_()
    began = time.monotonic() - seconds

    def share_left() -> float:
        return float(1 - (time.monotonic() - began) / 60 / args.minutes)

    work = (student, average, start, scenes, mmi, share_left, args.bfloat16)
    forking = multiprocessing.get_context("fork")
    jobs = [forking.Process(target=_train, args=work, daemon=True) for _ in range(args.jobs)]
    for job in jobs:
        job.start()
    for job in jobs:
        while job.is_alive():
            job.join(_SECONDS_BETWEEN_CHECKPOINTS)
            torch.save((average, time.monotonic() - began), checkpoint)
            trained = {name: each.numpy() for name, each in average.items()}
            trained = network.ready_for_vosk(trained, teacher.lexicon.outputs)
            (args.work / "final.mdl").write_bytes(kaldi.write(stock, trained))


if __name__ == "__main__":
    main()
