"""A logistic model over sets of features, thinned until it is small enough for a phone."""

from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Weights = NDArray[np.float32]
_BATCH, _RATE, _DROPOUT, _DECAY = 128, 0.25, 0.3, 0.002
_EPOCHS, _EPOCHS_THINNED = 5, 4


def fit(
    samples: Sequence[Collection[str]], labels: Sequence[int], *, most: int
) -> dict[str, Weights]:
    """By feature, a weight for each label. All but the `most` telling are zero."""
    counts = Counter(feature for sample in samples for feature in sample)
    columns = {name: n for n, name in enumerate(sorted(f for f in counts if counts[f] > 2))}
    rows = [
        sorted(columns[feature] for feature in sample if feature in columns) for sample in samples
    ]
    starts = np.cumsum([0, *map(len, rows)])
    inputs = sparse.csr_matrix((np.ones(starts[-1], np.float32), np.concatenate(rows), starts))
    targets = np.array(labels)

    weights = np.zeros((len(columns), targets.max() + 1), np.float32)
    _descend(weights, inputs, targets, np.ones_like(weights, bool), _EPOCHS)
    # Only differences between labels matter, so most of a feature's weights can be moved to zero.
    weights -= np.median(weights, axis=1, keepdims=True) if weights.shape[1] > 2 else weights[:, :1]
    worth = abs(weights) * np.array([counts[name] for name in columns])[:, None] ** 0.25
    kept = worth > np.sort(worth, axis=None)[-min(most, worth.size)]
    weights *= kept
    _descend(weights, inputs, targets, kept, _EPOCHS_THINNED)
    return {name: weights[n] for name, n in columns.items() if kept[n].any()}


def _descend(
    weights: Weights,
    inputs: sparse.csr_matrix,
    targets: NDArray[np.int64],
    free: NDArray[np.bool_],
    epochs: int,
) -> None:
    """Adagrad. Hiding features at random keeps any one of them from carrying a sentence alone."""
    random, squares = np.random.default_rng(0), np.full_like(weights, 0.1)
    for _ in range(epochs):
        for batch in np.array_split(random.permutation(len(targets)), len(targets) // _BATCH):
            rows = inputs[batch]
            used, places = np.unique(rows.indices, return_inverse=True)
            shown = (random.random(rows.nnz) > _DROPOUT).astype(np.float32) / (1 - _DROPOUT)
            rows = sparse.csr_matrix((shown, places, rows.indptr))
            scores = rows @ weights[used]
            errors = np.exp(scores - scores.max(axis=1, keepdims=True))
            errors /= errors.sum(axis=1, keepdims=True)
            errors[np.arange(len(batch)), targets[batch]] -= 1
            gradient = (rows.T @ errors + _DECAY * weights[used]) * free[used]
            squares[used] += gradient**2
            weights[used] -= _RATE * gradient / np.sqrt(squares[used])
