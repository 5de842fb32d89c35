"""Walks through JSON that is too large to hold, leaving each value to the standard parser."""

import codecs
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

from wellplayed_engine.serialization import Malformed, check_nesting

MAX_VALUE_MEGABYTES = 64
_OPENING_BYTES = 32  # These are ASCII, so no character is cut in two.
_TOKEN = re.compile(r"[^ \t\r\n]")
_DECODER = json.JSONDecoder()


class Broken(ValueError):
    """It is not JSON, or it stops too soon."""


class JsonStream:
    """Whoever walks `keys` or `items` takes each one's value before asking for the next."""

    def __init__(self, chunks: Iterable[bytes]) -> None:
        from wellplayed_engine.decoding import encoding_of  # Its library is loaded on demand.

        rest = iter(chunks)
        first = next(rest, b"")
        encoding = encoding_of(first[:_OPENING_BYTES])
        self._chunks = codecs.iterdecode(chain([first], rest), encoding, "replace")
        self._text, self._at = "", 0

    def keys(self) -> Iterator[str]:
        for _ in self.items("{}"):
            key = self.value()
            if not (isinstance(key, str) and self._take(":")):
                raise Broken
            yield key

    def items(self, brackets: str = "[]") -> Iterator[None]:
        opening, closing = brackets[0], brackets[1]
        if not self._take(opening):
            raise Broken
        more = not self._take(closing)
        while more:
            yield
            if not (more := self._take(",")) and not self._take(closing):
                raise Broken

    def value(self) -> Any:
        self.peek()
        while True:
            with suppress(ValueError):
                value, end = _DECODER.raw_decode(self._text, self._at)
                if end < len(self._text):  # Or a number might go on in the next chunk.
                    self._at = end
                    return value
            if not self._read_on():
                raise Broken

    def peek(self) -> str:
        """The next character that is not white space; none at the end."""
        while not (token := _TOKEN.search(self._text, self._at)):
            self._at = len(self._text)
            if not self._read_on():
                return ""
        self._at = token.start()
        return token[0]

    def _take(self, character: str) -> bool:
        found = self.peek() == character
        self._at += found
        return found

    def _read_on(self) -> bool:
        """At least doubles what is in hand, so that a long value is parsed only a few times."""
        text = self._text[self._at :]
        if (had := len(text)) > MAX_VALUE_MEGABYTES * 2**20:
            raise Malformed(f"one thing in it is damaged, or larger than {MAX_VALUE_MEGABYTES} MB")
        try:
            while len(text) <= 2 * had and (chunk := next(self._chunks, "")):
                text += chunk
            check_nesting(text)
        except ValueError:
            raise Broken from None
        self._text, self._at = text, 0
        return len(text) > had
