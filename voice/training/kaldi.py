"""Reads the network out of Kaldi's binary `final.mdl`, and writes one with new weights."""

import re
import struct

import numpy as np

from training.corpus import Sound

Weights = dict[str, Sound]
"""By component and field, as in "tdnn1.affine/BiasParams"."""

_COMPONENT = re.compile(rb"<ComponentName> (\S+) ")
_ARRAY = re.compile(
    rb"<(?P<field>LinearParams|Params|BiasParams|StatsMean|StatsVar)> "
    rb"(?:FM \x04(?P<rows>....)\x04(?P<columns>....)|FV \x04(?P<length>....))",
    re.DOTALL,
)
_IVECTOR = 30
_NOW, _NOW_AND_NEXT = (
    b"<TimeOffsets> \x04" + struct.pack(f"<{len(n)}i", *n) for n in ((1, 0), (2, 0, 3))
)


def _components(model: bytes) -> tuple[bytes, dict[str, bytes]]:
    head, *rest = _COMPONENT.split(model[: model.rindex(b"</Nnet3>")])
    return head, {name.decode(): body for name, body in zip(rest[::2], rest[1::2], strict=True)}


def _array(found: re.Match[bytes]) -> Sound:
    sizes = found.group("rows", "columns", "length")
    shape = [int.from_bytes(size, "little") for size in sizes if size]
    return np.frombuffer(found.string, "<f4", int(np.prod(shape)), found.end()).reshape(shape)


def read(model: bytes) -> Weights:
    """Without the head that only Kaldi's training uses, or the inputs that describe the speaker."""
    weights = {
        f"{name}/{found['field'].decode()}": _array(found).copy()
        for name, body in _components(model)[1].items()
        for found in _ARRAY.finditer(body)
        if "xent" not in name and _array(found).size
    }
    weights["tdnn1.affine/LinearParams"] = weights["tdnn1.affine/LinearParams"][
        :, :-_IVECTOR
    ].copy()
    return weights


def _packed(values: Sound) -> bytes:
    """A matrix goes in Kaldi's own compressed format, a byte a weight, which Vosk expands."""
    if values.ndim == 1:
        return b"FV \x04" + struct.pack("<i", len(values)) + values.astype("<f4").tobytes()
    least, span = values.min(), np.ptp(values)
    low = np.floor((values.min(axis=0) - least) / span * 65535)
    high = np.ceil((values.max(axis=0) - least) / span * 65535)
    # Each column has its own scale, given as the values of bytes 0, 64, 192 and 255.
    marks = np.round(low + np.outer((0, 64, 192, 255), (high - low) / 255))
    steps = np.round(((values - least) / span * 65535 - low) / np.maximum(high - low, 1) * 255)
    header = b"CM " + struct.pack("<ffii", least, span, *values.shape)
    return bytes(header + marks.T.astype("<u2").tobytes() + steps.T.astype("u1").tobytes())


def _with_weights(name: str, body: bytes, weights: Weights) -> bytes:
    for found in reversed(list(_ARRAY.finditer(body))):
        old, new = _array(found), weights.get(f"{name}/{found['field'].decode()}")
        if new is not None:
            start = found.end("field") + len(b"> ")
            body = body[:start] + _packed(new) + body[found.end() + old.nbytes :]
            if new.size == 2 * old.size:
                body = body.replace(_NOW, _NOW_AND_NEXT)
    return body


def write(model: bytes, weights: Weights) -> bytes:
    head, components = _components(model)
    sounds, network = head[: head.rindex(b"<NumComponents>")].split(b"<Nnet3>")
    nodes = [n for n in network.split(b"\n") if b"xent" not in n and b"ivector" not in n]
    kept = [
        b"<ComponentName> %s %s" % (name.encode(), _with_weights(name, body, weights))
        for name, body in components.items()
        if "xent" not in name and name != "input2"
    ]
    return b"".join(
        (
            sounds + b"<Nnet3>" + b"\n".join(nodes).replace(b"input=input2", b"input=delta"),
            b"<NumComponents> \x04" + struct.pack("<i", len(kept)),
            *kept,
            model[model.rindex(b"</Nnet3>") :],
        )
    )
