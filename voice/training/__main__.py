"""Trains a copy of the stock network to hear in a gym what the stock one hears dry."""

import argparse
import time
from pathlib import Path

import numpy as np
import torch

from training import corpus, kaldi, network
from training.mmi import Mmi
from training.optimiser import Optimiser
from training.scenes import Scene, Scenes
from training.teacher import Teacher

_SCENES_A_STEP = 12
_RATE = 0.003
_TEACHER = 0.15
"""The weight of keeping near the teacher's scores, beside that of MMI."""
_WARM_UP_STEPS = 30
_AVERAGED_STEPS = 50
_SECONDS_BETWEEN_CHECKPOINTS = 300


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m training", description=__doc__)
    parser.add_argument("model", type=Path, help="the publisher's model, unzipped")
    parser.add_argument("work", type=Path, help="for the result; a stopped run carries on from it")
    parser.add_argument("folders", type=Path, nargs="+", help="of recordings, each with a manifest")
    parser.add_argument("--minutes", type=float, default=100, help="that the whole run takes")
    return parser.parse_args()


def _backpropagate(student: network.Tensors, batch: list[Scene], mmi: Mmi) -> float:
    """Gives the share of frames in which the student prefers a wrong sound."""
    bottlenecks = [network.bottleneck(student, torch.from_numpy(each.cepstra)) for each in batch]
    heard = network.scores(student, torch.stack(bottlenecks))
    taught = network.scores(student, torch.from_numpy(np.stack([each.targets for each in batch])))
    by_frame = heard.detach().permute(1, 2, 0).contiguous().numpy()
    gradient, wrong = mmi.gradient(by_frame, [each.phones for each in batch])
    loss = (heard * torch.from_numpy(gradient).permute(2, 0, 1)).sum(2).mean()
    (loss + _TEACHER * network.distance(heard.flatten(0, 1), taught.flatten(0, 1))).backward()
    return wrong


def main() -> None:
    args = _arguments()
    torch.set_flush_denormal(True)
    stock = (args.model / "am/final.mdl").read_bytes()
    teacher = Teacher(args.model, args.work / "targets")
    clips = corpus.for_training(corpus.read(args.folders))
    scenes = Scenes(clips, teacher, np.random.default_rng())
    mmi = Mmi(map(teacher.phones, scenes.speech), teacher.lexicon.outputs)

    weights = network.looking_further(kaldi.read(stock))
    average = {name: torch.tensor(values) for name, values in weights.items()}
    seconds = 0.0
    if (checkpoint := args.work / "checkpoint.pt").exists():
        average, seconds = torch.load(checkpoint)
    student = {n: v.clone().requires_grad_(network.is_trained(n)) for n, v in average.items()}
    optimiser = Optimiser([tensor for tensor in student.values() if tensor.requires_grad])
    began, step = time.monotonic() - seconds, 0

    while seconds < 60 * args.minutes:
        errors, until = [], min(seconds + _SECONDS_BETWEEN_CHECKPOINTS, 60 * args.minutes)
        while seconds < until:
            batch = [scenes.draw() for _ in range(_SCENES_A_STEP)]
            errors.append(_backpropagate(student, batch, mmi))
            step += 1
            optimiser.step(_RATE * min(step / _WARM_UP_STEPS, 1 - seconds / 60 / args.minutes))
            for name, tensor in student.items():
                average[name].lerp_(tensor.detach(), 1 / _AVERAGED_STEPS)
            seconds = time.monotonic() - began
        torch.save((average, seconds), checkpoint)
        trained = {name: each.numpy() for name, each in average.items()}
        trained = network.ready_for_vosk(trained, teacher.lexicon.outputs)
        (args.work / "final.mdl").write_bytes(kaldi.write(stock, trained))
        print(f"{seconds / 60:.0f} min: {step} steps, {np.mean(errors):.1%} wrong", flush=True)


if __name__ == "__main__":
    main()
