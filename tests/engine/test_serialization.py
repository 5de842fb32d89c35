import json
from dataclasses import dataclass, field
from typing import Annotated, Literal

import pytest

from wellplayed_engine.serialization import Malformed, from_data, from_json, parse_json, to_json


@dataclass(frozen=True)
class Inner:
    die: Annotated[int, range(1, 7)]


@dataclass(frozen=True)
class Outer:
    name: str
    level: Literal[0, 1] = 0
    on: bool = False
    pair: tuple[int, int] | None = None
    rows: tuple[Inner, ...] = ()
    counts: dict[str, int] = field(default_factory=dict)


def test_a_record_survives_json():
    record = Outer("李 \ud800", 1, True, (1, 2), (Inner(1), Inner(6)), {"a": 1})
    assert from_json(Outer, to_json(record).encode()) == record


def test_a_missing_field_takes_its_default():
    assert from_data(Outer, {"name": "a"}) == Outer("a")


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"name": 1}, "outer.name should be text"),
        ({"name": None}, "outer.name should be text"),
        ({"on": 1}, "outer.on should be true or false"),
        ({"level": True}, "outer.level should be one of: 0, 1"),
        ({"level": 2}, "outer.level should be one of: 0, 1"),
        ({"pair": [1]}, "outer.pair should be a list of 2"),
        ({"pair": [1, True]}, "outer.pair[1] should be a whole number"),
        ({"pair": [1.0, 2]}, "outer.pair[0] should be a whole number"),
        ({"rows": "ab"}, "outer.rows should be a list"),
        ({"rows": [[]]}, "outer.rows[0] should be an object"),
        ({"rows": [{}]}, "outer.rows[0] lacks 'die'"),
        ({"rows": [{"die": 7}]}, "outer.rows[0].die should be a whole number from 1 to 6"),
        ({"rows": [{"die": True}]}, "outer.rows[0].die should be a whole number from 1 to 6"),
        ({"counts": []}, "outer.counts should be an object"),
        ({"counts": {"a": "1"}}, "outer.counts.a should be a whole number"),
        ({"x" * 99: 1}, f"outer has no field called '{'x' * 40}'"),
    ],
)
def test_the_wrong_shape_is_refused_by_field(fields, reason):
    with pytest.raises(Malformed) as refusal:
        from_data(Outer, {"name": "a", **fields})
    assert str(refusal.value) == reason


@pytest.mark.parametrize(
    "text",
    ["", '{"name": "a"', b"\xff\xfe\xfd", "[" * 200_000, "9" * 5000],
    ids=["empty", "cut short", "not text", "nested", "endless number"],
)
def test_what_is_not_json_is_refused(text):
    with pytest.raises(Malformed, match="not valid JSON"):
        from_json(Outer, text)


def test_nesting_stops_at_100_and_brackets_in_text_do_not_count():
    tricky = json.dumps(["\\", '"' + "[{" * 200, "]" * 200])
    assert parse_json("[" * 99 + tricky + "]" * 99)
    with pytest.raises(Malformed, match="nested more than 100 deep"):
        parse_json(f"[{tricky}," + "[" * 100 + "]" * 101)
