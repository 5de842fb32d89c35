"""Lattice-free MMI: the phones that were said must outscore every other sequence of phones.

It is how Kaldi trained the stock network (Povey and others, Interspeech 2016). A phone may begin a
little early or late, so in noise the network can settle on one moment, as Vosk's search needs.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

import numba
import numpy as np

from training.corpus import Sound
from training.lexicon import SILENCE, Integers

_TOLERANCE = 2
"""Frames by which a phone may be early or late."""
_LEAK = 0.01
"""The chance, in each frame, that a rival path jumps anywhere."""
_LEAST = 1e-20


class _Graph(NamedTuple):
    sources: Integers
    targets: Integers
    weights: Sound
    """These three are by arc, and the others by state."""
    entering: Integers
    staying: Integers
    """The network's outputs for a state's first frame, and for its others."""
    usual: Sound
    """The chance of starting there."""
    first: Integers
    last: Integers
    """The frames in which it is allowed."""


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
        entering, staying = outputs[*np.transpose([*states])].T
        first, last = np.tile([[0], [np.iinfo(int).max]], len(states))
        weights, usual = counts / visits[sources], visits / visits.sum()
        self._rivals = _graph(sources, targets, weights, entering, staying, usual, first, last)

    def gradient(self, scores: Sound, alignment: Integers) -> Sound:
        """For scores by frame and output. The alignment may begin before them, and end after."""
        odds = np.exp(np.maximum(scores - scores.max(axis=1, keepdims=True), -30))
        phones, begins = alignment.T
        states, ones = np.arange(len(phones)), np.ones(len(phones), np.float32)
        entering, staying = self._outputs[np.append(SILENCE, phones[:-1]), phones].T
        first, last = begins - _TOLERANCE, np.append(begins[1:], len(odds)) + _TOLERANCE - 1
        said = _graph(states[:-1], states[1:], ones[1:], entering, staying, ones, first, last)
        return np.asarray(_chances(odds, self._rivals, _LEAK) - _chances(odds, said, 0.0))


def _graph(*arrays: Sound | Integers) -> _Graph:
    """Numba is quickest on contiguous arrays with unsigned indexes."""
    kinds = ("u4", "u4", "f4", "u4", "u4", "f4", "i8", "i8")
    return _Graph._make(map(np.array, arrays, kinds))


@numba.njit(fastmath=True)  # type: ignore[untyped-decorator]
def _chances(odds: Sound, graph: _Graph, leak: float) -> Sound:
    """The forward-backward algorithm: the chance that each output is used in each frame."""
    sources, targets, weights, entering, staying, usual, first, last = graph
    entered, stayed = np.zeros((2, len(odds), len(usual)), np.float32)
    floor = np.float32(leak) * usual + np.float32(_LEAST)
    alpha = usual
    for frame, now in enumerate(odds):
        enter, stay = entered[frame], stayed[frame]
        for arc in range(len(weights)):
            enter[targets[arc]] += alpha[sources[arc]] * weights[arc]
        for state in range(len(usual)):
            allowed = first[state] <= frame <= last[state]
            enter[state] *= now[entering[state]] * allowed
            stay[state] = alpha[state] * now[staying[state]] * allowed
        alpha = (enter + stay) / (enter.sum() + stay.sum()) + floor
    chances, beta = np.zeros_like(odds), np.ones_like(usual)
    for frame in range(len(odds) - 1, -1, -1):
        now, used = odds[frame], chances[frame]
        earlier = np.empty_like(beta)
        for state in range(len(usual)):
            used[entering[state]] += entered[frame, state] * beta[state]
            used[staying[state]] += stayed[frame, state] * beta[state]
            beta[state] *= first[state] <= frame <= last[state]
            earlier[state] = beta[state] * now[staying[state]]
            beta[state] *= now[entering[state]]
        used /= used.sum()
        for arc in range(len(weights)):
            earlier[sources[arc]] += beta[targets[arc]] * weights[arc]
        earlier /= earlier.sum()
        beta = earlier + np.float32(leak * (usual * earlier).sum() + _LEAST)
    return chances
