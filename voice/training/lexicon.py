"""Reads out of the model's graph how each word is said, and which outputs score each phone."""

import struct
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from wellplayed_server.voice_model import fst

Integers = NDArray[np.int64]

SILENCE, UNKNOWN = 1, 10
"""Phones. The second is the whole of the word "[unk]"."""
_STATE = np.dtype([("final", "<f4"), ("first", "<u4"), ("arcs", "<u4"), ("epsilons", "<u4", 2)])
_ARC = np.dtype([("transition", "<i4"), ("word", "<i4"), ("cost", "<f4"), ("next", "<i4")])


@dataclass(frozen=True)
class Lexicon:
    pronunciations: dict[str, list[tuple[int, ...]]]
    outputs: Integers
    """By the phone before and the phone: the output for its first frame, and for its others."""


def read(model: Path) -> Lexicon:
    units = _units((model / "am/final.mdl").read_bytes())
    start, states, arcs = _graph((model / "graph/HCLr.fst").read_bytes())
    sources = np.repeat(np.arange(len(states)), states["arcs"])
    # A unit has two transitions, of which the even one enters it. Larger numbers are no sound.
    transitions = np.where(arcs["transition"] > 2 * len(units), 0, arcs["transition"])
    entering = transitions % 2 == 0
    sources, unit, arcs = sources[entering], transitions[entering] // 2 - 1, arcs[entering]
    phones = np.where(unit < 0, 0, units[unit, 0])

    kinds = (model / "graph/phones/word_boundary.int").read_text().split()[1::2]
    last_phones = {n for n, kind in enumerate(kinds, 1) if kind in ("end", "singleton")}
    leaving = defaultdict(list)
    for source, *arc in np.column_stack((sources, phones, arcs["word"], arcs["next"])).tolist():
        leaving[source].append(arc)
    words = {n: word for word, n in fst.words((model / "graph/Gr.fst").read_bytes()).items()}
    pronunciations: dict[str, list[tuple[int, ...]]] = defaultdict(list)
    paths: list[tuple[int, tuple[int, ...], int]] = [(start, (), 0)]
    while paths:
        state, said, word = paths.pop()
        whole = bool(said) and said[-1] in last_phones
        if whole and word:
            pronunciations[words[word]].append(said)
            continue
        for phone, named, onward in leaving[state]:
            if phone != SILENCE and onward != state and not (whole and phone):
                paths.append((onward, (*said, phone) if phone else said, word or named))
    once = {word: sorted(set(ways)) for word, ways in pronunciations.items()}
    return Lexicon(once, _outputs(units, sources, unit, arcs["next"], len(states)))


def _units(network: bytes) -> Integers:
    """Kaldi's transition model: a phone, and its two outputs in some context."""
    start = network.index(b"<Tuples> ") + len(b"<Tuples> ")
    number = np.dtype([("size", "u1"), ("value", "<i4")])
    count = np.frombuffer(network, number, 1, start)["value"][0]
    tuples = np.frombuffer(network, number, 4 * count, start + number.itemsize)["value"]
    return tuples.reshape(-1, 4)[:, (0, 2, 3)].astype(np.int64)


def _graph(file: bytes) -> tuple[int, NDArray[np.void], NDArray[np.void]]:
    """OpenFst's "const" format, inside the wrapper that lets Vosk look ahead."""
    header = file.index(b"standard", file.index(b"const")) + len(b"standard")
    *_, start, state_count, arc_count = struct.unpack_from("<iiqqqq", file, header)
    states = np.frombuffer(file, _STATE, state_count, header + 40)
    return start, states, np.frombuffer(file, _ARC, arc_count, header + 40 + states.nbytes)


def _outputs(
    units: Integers, sources: Integers, unit: Integers, targets: Integers, states: int
) -> Integers:
    def matrix(rows: Integers, columns: Integers, shape: tuple[int, int]) -> sparse.csr_array:
        return sparse.csr_array((np.ones(len(rows), bool), (rows, columns)), shape)

    sounding, phones = unit >= 0, units[:, 0].max() + 1
    silent_arcs = matrix(sources[~sounding], targets[~sounding], (states, states))
    after = matrix(units[unit[sounding], 0], targets[sounding], (phones, states))
    while (further := after + after @ silent_arcs).nnz > after.nnz:
        after = further
    entered = matrix(sources[sounding], unit[sounding], (states, len(units)))
    before, following = (after @ entered).nonzero()
    outputs = np.zeros((phones, phones, 2), np.int64)
    outputs[before, units[following, 0]] = units[following, 1:]
    outputs[SILENCE, SILENCE] = units[0, 1:]  # As at the start of a recording.
    return outputs
