"""Screens to HTML."""

import functools
import json
from importlib import resources

import jinja2
from markupsafe import Markup

from wellplayed_engine.games import GAMES
from wellplayed_engine.records import to_json
from wellplayed_engine.years import dice
from wellplayed_pwa import wording
from wellplayed_pwa.fragments import Drawing, Fragment
from wellplayed_pwa.phone import Phone
from wellplayed_pwa.routing import Screen
from wellplayed_pwa.voice.line import VoiceLine


def render(screen: Screen, phone: Phone, scene: str, shown: Drawing) -> Drawing:
    """Draw a screen, taking from the one `shown` any fragments that still hold."""
    fragments: dict[str, Fragment] = {}

    def fragment(element_id: str, template: str, **values: object) -> Markup:
        html = shown.reusable(element_id, template, values)
        if html is None:
            html = Markup(_fill(template, id=element_id, **values).strip())
        fragments[element_id] = Fragment(template, values, html)
        return html

    shared = {"phone": phone, "scene": scene, "live": screen.live, "voice": VoiceLine(phone)}
    html = _fill(screen.template, **(screen.values | shared), fragment=fragment)
    return Drawing(html.strip(), fragments)


def warm_up() -> None:
    """Compile every template and read the icons."""
    _icons()
    environment = _environment()
    for name in environment.list_templates(extensions=["html"]):
        environment.get_template(name)


@functools.cache
def icon(name: str) -> Markup:
    """A Lucide icon, inline so that it takes the colour of the text around it."""
    opening = '<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">'
    return Markup(f"{opening}{_icons()[name]}</svg>")


def _fill(template: str, /, **values: object) -> str:
    return _environment().get_template(template).render(values)


@functools.cache
def _icons() -> dict[str, str]:
    return dict(json.loads(resources.files(__package__).joinpath("icons.json").read_bytes()))


@functools.cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("wellplayed_pwa"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(icon=icon, GAMES=GAMES)
    environment.filters.update(wording.FILTERS, json=to_json, working=dice.working)
    return environment
