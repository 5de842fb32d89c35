"""The model's network, a factorised TDNN, rebuilt in PyTorch."""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from training.kaldi import Weights
from training.lexicon import SILENCE, UNKNOWN, Integers

Tensors = dict[str, Tensor]

_REWARD = 4
_PENALTY, _UNKNOWN_COST, _SILENCE_COST = 10, 1, 0.17
"""For each frame."""


def looking_further(weights: Weights) -> Weights:
    """The same network, whose last four layers can learn to hear 120 ms further ahead."""
    names = (f"tdnnf{number}.affine/LinearParams" for number in range(9, 13))
    return weights | {name: np.hstack((weights[name], 0 * weights[name])) for name in names}


def ready_for_vosk(weights: Weights, outputs: Integers) -> Weights:
    """The trained network, with two corrections for Vosk's search.

    A few outputs are never trained: those for a phone at the very start of a recording, and those
    for "[unk]". In noise, one of them would swallow a whole utterance, so they are held down.

    Training adds up every way to hear a word, but Vosk takes only the best, which would often lose
    to hearing nothing. So silence is made dearer, and each stretch of speech earns a reward.
    """
    bias = weights["output.affine/BiasParams"].copy()
    bias[~np.isin(np.arange(len(bias)), outputs)] -= _PENALTY
    bias[outputs[SILENCE, UNKNOWN]] -= _UNKNOWN_COST
    bias[outputs[SILENCE, SILENCE]] += (_REWARD, -_SILENCE_COST)
    return weights | {"output.affine/BiasParams": bias}


def is_trained(name: str) -> bool:
    return "Stats" not in name and not name.startswith("output")


def bottleneck(weights: Tensors, cepstra: Tensor) -> Tensor:
    """The 192 values from which every third frame's scores are made."""

    def affine(name: str, values: Tensor) -> Tensor:
        return functional.linear(
            values, weights[f"{name}/LinearParams"], weights[f"{name}/BiasParams"]
        )

    def scale(name: str) -> Tensor:
        return (weights[f"{name}/StatsVar"] + 1e-3) ** -0.5

    def normal(name: str, values: Tensor) -> Tensor:
        return (values - weights[f"{name}/StatsMean"]) * scale(name)

    def block(name: str, values: Tensor, stride: int) -> Tensor:
        down = weights[f"{name}.linear/LinearParams"]
        if down.shape[1] == values.shape[1]:
            narrow = values @ down.T
        else:  # It hears this frame and the last.
            last, this = (values @ torch.cat(down.chunk(2, 1)).T).chunk(2, 1)
            narrow, values = last[:-1] + this[1:], values[1:]
        if weights[f"{name}.affine/LinearParams"].shape[1] > narrow.shape[1]:  # And the next.
            narrow, values = torch.cat((narrow[:-1], narrow[1:]), 1), values[:-1]
        new = affine(f"{name}.affine", narrow[::stride]).relu_()
        return normal(f"{name}.batchnorm", new).add_(values[::stride], alpha=0.75)

    now = cepstra[2:-2]
    slope, bend = cepstra[3:-1] - cepstra[1:-3], cepstra[:-4] + cepstra[4:] - 2 * now
    values = affine("tdnn1.affine", normal("delta", torch.cat((now, slope, bend), 1)))
    values = normal("tdnn1.batchnorm", values.relu_())
    for number in range(2, 13):
        values = block(f"tdnnf{number}", values, 3 if number == 4 else 1)
    values = affine("prefinal-chain.affine", values @ weights["prefinal-l/Params"].T).relu_()
    values = normal("prefinal-chain.batchnorm1", values) @ weights["prefinal-chain.linear/Params"].T
    return normal("prefinal-chain.batchnorm2", values)


def scores(weights: Tensors, bottleneck: Tensor) -> Tensor:
    matrix, bias = (weights[f"output.affine/{field}Params"] for field in ("Linear", "Bias"))
    return functional.linear(bottleneck, matrix, bias)


def distance(heard: Tensor, taught: Tensor) -> Tensor:
    """How far the scores are from the teacher's: the best few of them, and all of them."""
    best = functional.cross_entropy(2 * heard, (2 * taught).softmax(1))
    gaps = heard - taught
    return best + gaps.square().mean() - gaps.mean(1).square().mean()
