"""Spares a screen the work of drawing again what has not changed.

Four people rolling make sixteen screens a second, which differ in one pad each. A template draws
such a piece with `fragment(id, template, **values)`. The fragment's template sees its id and those
values and nothing else, so equal values are sure to give the same HTML. The body of a
`{% call patchable(id) %}` is drawn every time, but it too can be sent to the page alone.
"""

from dataclasses import dataclass, field
from functools import cached_property

from markupsafe import Markup

from wellplayed_pwa.core.actions import Action

_PARTIAL = Markup('<hx-partial id="{}" hx-swap="outerMorph">{}</hx-partial>')


@dataclass(frozen=True)
class Fragment:
    template: str
    values: dict[str, object]
    html: Markup
    actions: list[Action]


@dataclass(frozen=True)
class Drawing:
    """A screen as HTML, with its fragments by id and its actions in order."""

    html: str = ""
    fragments: dict[str, Fragment] = field(default_factory=dict)
    actions: list[Action] = field(default_factory=list)
    tick: int | None = None
    """Milliseconds until it is out of date."""

    def patch_from(self, shown: "Drawing") -> str | None:
        """The fragments that differ, for htmx to morph alone, if nothing else does."""
        if self._frame != shown._frame:
            return None
        partials = [
            _PARTIAL.format(element_id, fragment.html)
            for element_id, fragment in self.fragments.items()
            if fragment.html != shown.fragments[element_id].html
        ]
        return "".join(partials) or None

    @cached_property
    def _frame(self) -> str:
        frame = self.html
        for element_id, fragment in self.fragments.items():
            frame = frame.replace(fragment.html, f"<{element_id}>")
        return frame
