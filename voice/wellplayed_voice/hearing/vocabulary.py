"""The words that the speech model knows. Vosk drops any other from a grammar, and goes on."""

import zlib
from bisect import bisect_left
from collections.abc import Iterable


class Vocabulary:
    """A sorted word list, searched in place: as a set it would cost a phone ten times the memory.

    >>> "zoe" in Vocabulary.unpack(Vocabulary.pack(["sam", "zoe"]))
    True
    """

    def __init__(self, lines: bytes) -> None:
        self._lines = lines

    @staticmethod
    def pack(words: Iterable[str]) -> bytes:
        return zlib.compress(b"\n".join(sorted(word.encode() for word in words)) + b"\n", 9)

    @classmethod
    def unpack(cls, packed: bytes) -> "Vocabulary":
        return cls(zlib.decompress(packed))

    def __contains__(self, word: object) -> bool:
        wanted = str(word).encode()
        # The model lists a few words like "bjørn", but Vosk does not decode a grammar's \u escapes.
        if not wanted.isascii():
            return False
        offset = bisect_left(range(len(self._lines)), wanted, key=self._word_around)
        return offset < len(self._lines) and self._word_around(offset) == wanted

    def _word_around(self, offset: int) -> bytes:
        start = self._lines.rfind(b"\n", 0, offset) + 1
        return self._lines[start : self._lines.index(b"\n", offset)]


class _EveryWord(Vocabulary):
    def __contains__(self, word: object) -> bool:
        return True


EVERY_WORD = _EveryWord(b"")
"""For sentences that are typed."""
