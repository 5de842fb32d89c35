"""The pack that a room is played with."""

import functools
from typing import Any

from wellplayed_engine.packs import BUILTIN, Pack, PackError, builtin, pack_from_data
from wellplayed_engine.packs.shipped import EDITION
from wellplayed_server.rooms.errors import ApiError


def room_pack(choice: Any, edition: int | None = None) -> Pack:
    """A built-in pack's name, or a pack as JSON, filled out so that it serves any game."""
    if not isinstance(choice, str):
        try:
            return _filled(pack_from_data(choice))
        except PackError as error:
            raise ApiError(400, "bad_pack", str(error)) from None
    if choice not in BUILTIN:
        raise ApiError(400, "bad_pack", f"The built-in packs are {' and '.join(BUILTIN)}.")
    return _builtin(choice, edition or EDITION)


@functools.cache
def _builtin(name: str, edition: int) -> Pack:
    return _filled(builtin(name, edition))


def _filled(chosen: Pack) -> Pack:
    return functools.reduce(Pack.over, map(builtin, BUILTIN), chosen)
