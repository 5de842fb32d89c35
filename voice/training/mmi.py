"""Lattice-free MMI: the phones that were said must outscore every other sequence of phones.

It is how Kaldi trained the stock network (Povey and others, Interspeech 2016). A phone may begin a
little early or late, so in noise the network can settle on one moment, as Vosk's search needs.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np
from scipy import sparse

from training.corpus import Sound
from training.lexicon import SILENCE, Integers

_TOLERANCE = 2
"""Frames by which a phone may be early or late."""
_LEAK = 0.01
"""The chance, in each frame, that a rival path jumps anywhere."""


class Mmi:
    def __init__(self, alignments: Iterable[Integers], outputs: Integers) -> None:
        """The rivals are weighed by how often each run of three phones is in those alignments."""
        self._outputs = outputs
        # A state is a phone and the one before it. All silences are one state.
        moves: Counter[tuple[tuple[int, int], ...]] = Counter()
        for alignment in alignments:
            pairs = pairwise([SILENCE, *alignment[:, 0].tolist()])
            moves.update(pairwise((SILENCE if b == SILENCE else a, b) for a, b in pairs))
        states = {pair: n for n, pair in enumerate(sorted({p for move in moves for p in move}))}
        sources, targets = np.array([[states[pair] for pair in move] for move in moves]).T
        counts = np.array([*moves.values()], np.float32)
        visits = np.bincount(sources, counts, len(states)).astype(np.float32)
        self._arcs = sparse.csr_array((counts / visits[sources], (sources, targets)))
        self._usual = (visits / visits.sum())[:, None]
        self._entering, self._staying = outputs[*np.transpose([*states])].T

    def gradient(self, scores: Sound, alignments: Sequence[Integers]) -> tuple[Sound, float]:
        """For scores by frame, output and scene; and the share of frames where a rival wins."""
        odds = np.exp(np.maximum(scores - scores.max(axis=1, keepdims=True), -30))
        said = self._said(odds, alignments)
        gradient = self._rivals(odds) - said
        return gradient, float(abs(gradient).sum(axis=1).mean() / 2)

    def _rivals(self, odds: Sound) -> Sound:
        entering, staying = odds[:, self._entering], odds[:, self._staying]
        _forward_backward(entering, staying, self._arcs, self._usual, _LEAK)
        count, ones = len(self._entering), np.ones(len(self._entering), np.float32)
        first, later = (
            sparse.csr_array((ones, (each, np.arange(count))), (odds.shape[1], count))
            for each in (self._entering, self._staying)
        )
        frames = zip(entering, staying, strict=True)
        return np.array([first @ enter + later @ stay for enter, stay in frames])

    def _said(self, odds: Sound, alignments: Sequence[Integers]) -> Sound:
        """An alignment may begin before the scene, and end after it."""
        frames, chances = np.arange(len(odds))[:, None], np.zeros_like(odds)
        for scene, alignment in enumerate(alignments):
            phones, begins = alignment.T
            ends = np.append(begins[1:], len(odds) + _TOLERANCE)
            outputs = self._outputs[np.append(SILENCE, phones[:-1]), phones].T
            allowed = (frames >= begins - _TOLERANCE) & (frames < ends + _TOLERANCE)
            entering, staying = ((odds[:, each, scene] * allowed)[..., None] for each in outputs)
            onward = np.eye(len(phones), k=1, dtype=np.float32)
            _forward_backward(entering, staying, onward, np.ones((len(phones), 1), np.float32), 0)
            for each, shares in zip(outputs, (entering, staying), strict=True):
                np.add.at(chances[..., scene], (frames, each), shares[..., 0])
        return chances


def _forward_backward(
    entering: Sound, staying: Sound, arcs: Sound | sparse.csr_array, usual: Sound, leak: float
) -> None:
    """Turns the odds of entering and of staying in each state, in each frame, into chances."""
    backwards, least = arcs.T, np.float32(1e-20)
    earlier = []
    alpha = np.broadcast_to(usual, entering.shape[1:])
    for enter, stay in zip(entering, staying, strict=True):
        earlier.append((arrived := backwards @ alpha, alpha))
        alpha = enter * arrived + stay * alpha
        alpha = alpha / alpha.sum(axis=0) + (leak * usual + least)
    beta = np.ones_like(alpha)
    for enter, stay in zip(entering[::-1], staying[::-1], strict=True):
        arrived, alpha = earlier.pop()
        enter *= beta
        stay *= beta
        beta = arcs @ enter + stay
        beta /= beta.sum(axis=0)
        beta += leak * (usual.T @ beta) + least
        enter *= arrived
        stay *= alpha
        total = enter.sum(axis=0) + stay.sum(axis=0)
        enter /= total
        stay /= total
