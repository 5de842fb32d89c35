"""Teaches a copy of the stock network to hear in a gym what the stock one hears dry."""

import argparse
import time
from pathlib import Path

import numpy as np
import torch

from training import corpus, kaldi, network
from training.corpus import Sound
from training.optimiser import Optimiser
from training.scenes import Scenes

_SCENES_A_STEP = 12
_RATE = 0.003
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


def main() -> None:
    args = _arguments()
    torch.set_flush_denormal(True)
    stock = (args.model / "am/final.mdl").read_bytes()
    weights = kaldi.read(stock)
    teacher = {name: torch.tensor(values) for name, values in weights.items()}

    def teach(cepstra: Sound) -> Sound:
        return np.asarray(network.bottleneck(teacher, torch.from_numpy(cepstra)))

    (targets := args.work / "targets").mkdir(parents=True, exist_ok=True)
    clips = [clip for clip in corpus.read(args.folders) if clip.split == "training"]
    scenes = Scenes(clips, teach, targets, np.random.default_rng())

    average = {name: torch.tensor(v) for name, v in network.looking_further(weights).items()}
    seconds = 0.0
    if (checkpoint := args.work / "checkpoint.pt").exists():
        average, seconds = torch.load(checkpoint)
    student = {n: v.clone().requires_grad_(network.is_trained(n)) for n, v in average.items()}
    optimiser = Optimiser([tensor for tensor in student.values() if tensor.requires_grad])
    loss_of, began, step = network.Loss(teacher), time.monotonic() - seconds, 0

    while seconds < 60 * args.minutes:
        losses, until = [], min(seconds + _SECONDS_BETWEEN_CHECKPOINTS, 60 * args.minutes)
        while seconds < until:
            for _ in range(_SCENES_A_STEP):
                cepstra, taught = (torch.from_numpy(each).float() for each in scenes.draw())
                loss = loss_of(network.bottleneck(student, cepstra), taught)
                loss.backward()
                losses.append(loss.item())
            step += 1
            optimiser.step(_RATE * min(step / _WARM_UP_STEPS, 1 - seconds / 60 / args.minutes))
            for name, tensor in student.items():
                average[name].lerp_(tensor.detach(), 1 / _AVERAGED_STEPS)
            seconds = time.monotonic() - began
        torch.save((average, seconds), checkpoint)
        trained = network.doubting_silence({name: each.numpy() for name, each in average.items()})
        (args.work / "final.mdl").write_bytes(kaldi.write(stock, trained))
        print(
            f"{seconds / 60:.0f} min: {len(losses)} scenes, loss {np.mean(losses):.3f}", flush=True
        )


if __name__ == "__main__":
    main()
