"""The app's line icons, from Lucide."""

import functools
import json
from importlib import resources

from markupsafe import Markup

_SHAPES = json.loads(resources.files(__package__).joinpath("icons.json").read_bytes())


@functools.cache
def icon(name: str) -> Markup:
    """Inline, so that it takes the colour of the text around it."""
    return Markup(f'<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">{_SHAPES[name]}</svg>')
