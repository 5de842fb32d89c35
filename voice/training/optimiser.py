"""Muon: steps are spread evenly over every direction, and sized in proportion to each tensor."""

import torch
from torch import Tensor

_PULL = 0.5
"""Towards the stock weights. A few hours of speech leave most directions free to drift."""


def _orthogonal(matrix: Tensor) -> Tensor:
    """Newton-Schulz steps. PyTorch's own Muon takes them only in bfloat16, which can be slow."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    matrix = matrix / (matrix.norm() + 1e-12)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, -4.775 * gram + 2.0315 * gram @ gram, matrix, beta=3.4445)
    return matrix


class Optimiser:
    def __init__(self, tensors: list[Tensor], stock: list[Tensor]) -> None:
        self._tensors, self._stock = tensors, stock
        self._momenta = [torch.zeros_like(tensor) for tensor in tensors]

    def step(self, rate: float) -> None:
        for tensor, stock, momentum in zip(self._tensors, self._stock, self._momenta, strict=True):
            momentum.lerp_(tensor.grad, 0.1)
            change = tensor.grad.lerp(momentum, 0.9)
            if change.ndim == 2:
                change = _orthogonal(change).float()
            tensor.data -= change * (rate * float(stock.norm() / (change.norm() + 1e-12)))
            tensor.data.lerp_(stock, rate * _PULL)
            tensor.grad = None
