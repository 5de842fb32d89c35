"""Screens to HTML. A template is named by its path in this package."""

import functools
from collections.abc import Callable

import jinja2
from markupsafe import Markup

from wellplayed_engine.serialization import to_json
from wellplayed_pwa.core import actions, formatting
from wellplayed_pwa.core.fragments import Drawing, Fragment
from wellplayed_pwa.core.routing import Screen

_SHARED_MACROS = ("screens/common/controls.html", "screens/common/pieces.html")
"""Every template can call these without importing them."""


def render(screen: Screen, shared: dict[str, object], shown: Drawing) -> Drawing:
    """Draw a screen, taking from the one `shown` any fragments that still hold."""
    fragments: dict[str, Fragment] = {}

    def fragment(element_id: str, template: str, **values: object) -> Markup:
        drawn = shown.fragments.get(element_id)
        if drawn is None or drawn.template != template or drawn.values != values:
            with actions.collecting() as own:
                html = Markup(_fill(template, id=element_id, **values).strip())
            drawn = Fragment(template, values, html, own.actions)
        fragments[element_id] = drawn
        declared.actions += drawn.actions
        return drawn.html

    def patchable(element_id: str, caller: Callable[[], str]) -> Markup:
        fragments[element_id] = Fragment("", {}, Markup(caller().strip()), [])
        return fragments[element_id].html

    with actions.collecting() as declared:
        values = screen.values | shared | {"fragment": fragment, "patchable": patchable}
        html = _fill(screen.template, **values, live=screen.live)
    return Drawing(html.strip(), fragments, declared.actions, declared.tick)


def warm_up() -> None:
    """Compile every template."""
    environment = _environment()
    for name in environment.list_templates(extensions=["html"]):
        environment.get_template(name)


def macros(template: str) -> jinja2.environment.TemplateModule:
    return _environment().get_template(template).module


def _fill(template: str, /, **values: object) -> str:
    return _environment().get_template(template).render(values)


class _Environment(jinja2.Environment):
    def make_globals(self, d: object) -> dict[str, object]:
        """No template has globals of its own, and walking a ChainMap slows every import."""
        return self.globals


@functools.cache
def _environment() -> jinja2.Environment:
    environment = _Environment(
        loader=jinja2.PackageLoader("wellplayed_pwa", ""),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(icon=formatting.icon, picture=formatting.picture)
    environment.globals.update(
        button=actions.button, form_to=actions.form_to, tick_in=actions.tick_in
    )
    environment.filters.update(formatting.FILTERS, json=to_json)
    for template in _SHARED_MACROS:
        shared = vars(environment.get_template(template).module)
        environment.globals.update({name: shared[name] for name in shared if name[0] != "_"})
    return environment
