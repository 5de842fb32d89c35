"""Just enough of OpenFst's binary format to keep a language model's words and drop the rest."""

import struct

MAGIC = struct.pack("<i", 2125659606)
_HAS_INPUT_SYMBOLS, _HAS_OUTPUT_SYMBOLS = 1, 2


def words(fst: bytes) -> dict[str, int]:
    return _output_symbols(fst)[0]


def without_arcs(fst: bytes) -> bytes:
    """An empty transducer with the same words, which is all that a grammar needs of it."""
    version, properties, start, states, arcs = 2, 3, 0, 1, 0
    header = struct.pack("<iiqqqq", version, _HAS_OUTPUT_SYMBOLS, properties, start, states, arcs)
    only_state = struct.pack("<fq", 0.0, arcs)
    table = _output_symbols(fst)[1]
    return MAGIC + _string(b"vector") + _string(b"standard") + header + table + only_state


def _string(text: bytes) -> bytes:
    return struct.pack("<i", len(text)) + text


def _output_symbols(fst: bytes) -> tuple[dict[str, int], bytes]:
    """The output symbols, and the bytes of their table."""
    reader = _Reader(fst, len(MAGIC))
    try:
        reader.string()  # The transducer's type,
        reader.string()  # and its arcs'.
        _version, flags, *_ = reader.numbers("<iiqqqq")
        if not flags & _HAS_OUTPUT_SYMBOLS:
            raise ValueError("has no list of words")
        if flags & _HAS_INPUT_SYMBOLS:
            reader.symbols()
        start = reader.offset
        return reader.symbols(), fst[start : reader.offset]
    except (struct.error, UnicodeDecodeError) as error:
        raise ValueError("has a broken list of words") from error


class _Reader:
    def __init__(self, data: bytes, offset: int) -> None:
        self.data = data
        self.offset = offset

    def numbers(self, layout: str) -> tuple[int, ...]:
        values = struct.unpack_from(layout, self.data, self.offset)
        self.offset += struct.calcsize(layout)
        return values

    def string(self) -> str:
        (length,) = self.numbers("<I")
        self.offset += length
        return self.data[self.offset - length : self.offset].decode()

    def symbols(self) -> dict[str, int]:
        self.numbers("<i")  # The table's magic number,
        self.string()  # and its name.
        _next_id, count = self.numbers("<qq")
        return {self.string(): self.numbers("<q")[0] for _ in range(count)}
