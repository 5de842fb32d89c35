"""The model's network, a factorised TDNN, rebuilt in PyTorch."""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from training.kaldi import Weights

Tensors = dict[str, Tensor]

_SILENCE = 42
"""The output that scores a silence going on."""
_SURE_SILENCE, _CONTRAST = 2.95, 2.8


def looking_further(weights: Weights) -> Weights:
    """The same network, whose last four layers can learn to hear 120 ms further ahead."""
    names = (f"tdnnf{number}.affine/LinearParams" for number in range(9, 13))
    return weights | {name: np.hstack((weights[name], 0 * weights[name])) for name in names}


def doubting_silence(weights: Weights) -> Weights:
    """The trained network, with silence scoring further under its best wherever it is in doubt.

    In noise, the network shares its belief among several sounds, and silence would beat each one.
    """
    matrix, bias = (weights[f"output.affine/{f}Params"].copy() for f in ("Linear", "Bias"))
    matrix[_SILENCE] *= _CONTRAST
    bias[_SILENCE] = (bias[_SILENCE] - _SURE_SILENCE) * _CONTRAST + _SURE_SILENCE
    return weights | {"output.affine/LinearParams": matrix, "output.affine/BiasParams": bias}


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


class Loss:
    """How far the scores of the speech sounds are from the teacher's, in a frame."""

    def __init__(self, weights: Tensors) -> None:
        self._output = 2 * weights["output.affine/LinearParams"]
        self._bias = 2 * weights["output.affine/BiasParams"]
        centred = (self._output - self._output.mean(0)) / 2
        self._gram = centred.T @ centred / len(centred)

    def __call__(self, heard: Tensor, taught: Tensor) -> Tensor:
        wanted = functional.linear(taught, self._output, self._bias).softmax(1)
        scores = functional.linear(heard, self._output, self._bias)
        error = heard - taught
        squared = (error @ self._gram * error).sum(1).mean()
        return functional.cross_entropy(scores, wanted) + 0.3 * squared
