"""QR codes."""

import io
from urllib.parse import urlsplit

from markupsafe import Markup

_LONG_LINK = 150


def qr_code(text: str) -> Markup:
    import segno  # Slow to import, so a first visit puts it off. A snapshot has it already.

    drawing = io.BytesIO()
    options = {"xmldecl": False, "svgns": False, "omitsize": True, "light": "#fff"}
    # Trying all eight masks takes most of the time, and they hardly differ on compressed text.
    mask = 2 if len(text) > _LONG_LINK else None
    segno.make(text, error="l", micro=False, mask=mask).save(
        drawing, "svg", svgclass="qr", **options
    )
    return Markup(drawing.getvalue().decode())


def is_only_here(link: str) -> bool:
    """Whether a code of it would lead another phone nowhere."""
    return urlsplit(link).hostname in ("localhost", "127.0.0.1", "::1")
