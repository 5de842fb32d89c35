"""A whole class in a link, so that it reaches another phone with no server."""

from wellplayed_engine.errors import BadSetup
from wellplayed_engine.links import packed, unpacked
from wellplayed_engine.saves import check_format
from wellplayed_engine.serialization import Malformed, from_data
from wellplayed_engine.workout.editing import kept
from wellplayed_engine.workout.settings import Settings, check

FORMAT = 1
MAX_BYTES = 8_000_000
"""More than the largest class that `check` allows."""


def encode(settings: Settings) -> str:
    """BadSetup unless the other phone could run it."""
    check((), settings := kept(settings, settings.name if settings.format == "own" else ""))
    return packed({"format": FORMAT, "class": settings})


def decode(code: str) -> Settings:
    check_format(data := unpacked(code, MAX_BYTES), FORMAT, "a class")
    assert isinstance(data, dict)
    try:
        check((), settings := from_data(Settings, data.get("class"), "class"))
        return kept(settings, settings.name)
    except BadSetup as reason:
        raise Malformed(f"it is not a class that can be run ({reason})") from None
