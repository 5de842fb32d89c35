"""Where Back leads from a screen that many others link to."""

from wellplayed_pwa.phone import Phone


class _CameFrom(dict[str, str]):
    """The last path outside each section."""


def way_back(phone: Phone, section: str) -> str:
    """The screen from which the player came into the paths that begin with `section`."""
    came_from = phone.part(_CameFrom)
    if not phone.path.startswith(section):
        came_from[section] = phone.path
    return came_from.get(section, "/")
