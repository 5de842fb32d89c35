"""Frozen records to JSON and back, checked against their type annotations.

Commands, events, states and packs all cross a trust boundary as JSON. One strict reader for all
of them means that a damaged save and a malformed request fail alike, naming the field. With
cattrs, a first visit would fetch 184 kB more, and it lets true pass for 1 and text for a list.
"""

import contextlib
import dataclasses
import functools
import json
import re
import sys
import types
import typing
from collections.abc import Callable, Container
from datetime import date
from itertools import accumulate
from typing import Annotated, Any, Literal, TypeVar, cast

MAX_NESTING = 100

T = TypeVar("T")
_ALL_BUT_BRACKETS = re.compile(r'(?:[^][{}"]++|"(?:[^"\\]++|\\.?)*+"?)++', re.DOTALL)
_DEPTH_CHANGE = {"[": 1, "{": 1, "]": -1, "}": -1}
_Reader = Callable[[Any, str], Any]
_NOUNS = {int: "a whole number", str: "text", bool: "true or false", type(None): "null"}


class Malformed(ValueError):
    """Data that does not have the shape of the record it should be."""


def added_later(default: T) -> T:
    """A field that is written only when set, so that digests stay and older builds can read on."""
    return dataclasses.field(default=default, metadata={"later": True})


def to_data(value: Any) -> Any:
    """A record as plain dicts, lists and scalars."""
    return json.loads(to_json(value))


def to_json(value: Any) -> str:
    return _ENCODER.encode(value)


def from_data(kind: type[T], data: Any, where: str = "", **readers: _Reader) -> T:
    """Rebuild a record. A missing field takes its default; an unknown one is refused.

    `readers` read the fields whose type depends on the data, as a state's does on its game.
    """
    read = _record_reader(kind, readers) if readers else _reader(cast(Any, kind))
    return cast(T, read(data, where or kind.__name__.lower()))


def from_stored(kind: type[T], data: Any, where: str, **readers: _Reader) -> T:
    """The same, but this record's own unknown fields are passed over: a newer app may add some."""
    if isinstance(data, dict):
        data = {name: item for name, item in data.items() if name in _hints(cast(Any, kind))}
    return from_data(kind, data, where, **readers)


def from_json(kind: type[T], text: str | bytes, where: str = "") -> T:
    return from_data(kind, parse_json(text), where)


def read_or_none(kind: type[T], text: str | None) -> T | None:
    """For what was stored, where damaged counts as missing."""
    with contextlib.suppress(Malformed):
        return from_json(kind, text or "")
    return None


def parse_json(text: str | bytes) -> Any:
    """Bytes may be UTF-8, UTF-16 or UTF-32, with or without a byte-order mark."""
    try:
        if isinstance(text, bytes):
            text = text.decode(json.detect_encoding(text))
        _check_nesting(text)
        return json.loads(text)
    except ValueError as error:
        raise Malformed(f"it is not valid JSON ({error})") from None


def _check_nesting(text: str) -> None:
    """In a browser, deep nesting raises no RecursionError: it kills the interpreter."""
    if text.count("[") + text.count("{") > MAX_NESTING:
        brackets = _ALL_BUT_BRACKETS.sub("", text)
        if max(accumulate(map(_DEPTH_CHANGE.__getitem__, brackets), initial=0)) > MAX_NESTING:
            raise ValueError(f"nested more than {MAX_NESTING} deep")


def _unwrapped(value: Any) -> str | dict[str, Any]:
    """What JSON has in place of a date or a record, one level deep."""
    if isinstance(value, date):
        return value.isoformat()
    always, later = _field_names(value.__class__)
    data = {name: getattr(value, name) for name in always}
    return data | {name: it for name, unset in later if (it := getattr(value, name)) != unset}


_ENCODER = json.JSONEncoder(default=_unwrapped, separators=(",", ":"), check_circular=False)


@functools.cache
def _field_names(kind: Any) -> tuple[list[str], list[tuple[str, Any]]]:
    fields = dataclasses.fields(kind)
    later = [(field.name, field.default) for field in fields if field.metadata.get("later")]
    return [field.name for field in fields if not field.metadata.get("later")], later


@functools.cache
def _reader(kind: Any) -> _Reader:
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if origin is Annotated:  # As in `Annotated[int, range(1, 7)]`.
        allowed = arguments[1]
        return _scalar_reader(int, f"{_NOUNS[int]} from {allowed[0]} to {allowed[-1]}", allowed)
    if origin is Literal:
        choices = ", ".join(map(str, arguments))
        return _scalar_reader(type(arguments[0]), f"one of: {choices}", arguments)
    if origin in (typing.Union, types.UnionType):
        return _union_reader(arguments)
    if origin is tuple:
        return _tuple_reader(arguments)
    if origin is dict:
        return _dict_reader(_reader(arguments[1]))
    if dataclasses.is_dataclass(kind):
        return _record_reader(kind, {})
    return {date: _read_date, float: _read_number}.get(kind) or _scalar_reader(kind, _NOUNS[kind])


def _read_number(data: Any, where: str) -> float:
    """JavaScript writes 2.0 as 2."""
    if type(data) not in (int, float) or not abs(data) < sys.float_info.max:
        raise Malformed(f"{where} should be a number")
    return float(data)


def _read_date(data: Any, where: str) -> date:
    with contextlib.suppress(TypeError, ValueError):
        return date.fromisoformat(data)
    raise Malformed(f"{where} should be a date like 2026-01-31")


def _scalar_reader(kind: type, wanted: str, allowed: Container[Any] | None = None) -> _Reader:
    def read(data: Any, where: str) -> Any:
        # Not isinstance: true must not pass for 1.
        if type(data) is not kind or (allowed is not None and data not in allowed):
            raise Malformed(f"{where} should be {wanted}")
        return data

    return read


def _union_reader(kinds: tuple[Any, ...]) -> _Reader:
    readers = [_reader(kind) for kind in kinds]

    def read(data: Any, where: str) -> Any:
        if type(data) in kinds:  # A scalar, most often null, is read without raising anything.
            return data
        failures = []
        for reader in readers:
            try:
                return reader(data, where)
            except Malformed as failure:
                failures.append(failure)
        raise failures[0]

    return read


def _tuple_reader(arguments: tuple[Any, ...]) -> _Reader:
    """Tuples hold one type, in any number (`tuple[int, ...]`) or a fixed one."""
    read_item = _reader(arguments[0])
    length = None if arguments[-1] is Ellipsis else len(arguments)

    def read(data: Any, where: str) -> Any:
        if not isinstance(data, list) or length not in (None, len(data)):
            raise Malformed(f"{where} should be a list" + (f" of {length}" if length else ""))
        return tuple(read_item(item, f"{where}[{index}]") for index, item in enumerate(data))

    return read


def _dict_reader(read_item: _Reader) -> _Reader:
    def read(data: Any, where: str) -> Any:
        if not isinstance(data, dict):
            raise Malformed(f"{where} should be an object")
        return {key: read_item(item, f"{where}.{key}") for key, item in data.items()}

    return read


@functools.cache
def _hints(kind: Any) -> dict[str, Any]:
    return typing.get_type_hints(kind, include_extras=True)


def _record_reader(kind: Any, own: dict[str, _Reader]) -> _Reader:
    hints, fields = _hints(kind), dataclasses.fields(kind)
    readers = {field.name: _reader(hints[field.name]) for field in fields if field.name not in own}
    readers |= own
    required = {
        field.name
        for field in fields
        if field.default is dataclasses.MISSING and field.default_factory is dataclasses.MISSING
    }

    def read(data: Any, where: str) -> Any:
        if not isinstance(data, dict):
            raise Malformed(f"{where} should be an object")
        if unknown := data.keys() - readers.keys():
            raise Malformed(f"{where} has no field called {min(unknown)[:40]!r}")
        if missing := required - data.keys():
            raise Malformed(f"{where} lacks {min(missing)!r}")
        return kind(**{name: readers[name](item, f"{where}.{name}") for name, item in data.items()})

    return read
