"""Uses the app as htmx would, without a browser: reads the HTML and presses its buttons."""

import json
import re
from collections import deque
from dataclasses import dataclass
from functools import cached_property

from selectolax.lexbor import LexborHTMLParser

from wellplayed_pwa.app import App
from wellplayed_pwa.core.web import Request
from wellplayed_pwa.storage.store import MemoryStore
from wellplayed_pwa.tables.session import Session

_SENT = "form [name]:not(button):is([checked], :not([type=checkbox], [type=radio], [type=file]))"
_UNDECLARED = "button:is([disabled], #whole-screen, [data-hold])"
"""The last two stand in for other actions, and are none themselves."""


def run(coroutine):
    """Nothing here ever waits, so this needs no event loop and works beside Playwright's."""
    try:
        coroutine.send(None)
    except StopIteration as finished:
        return finished.value
    raise AssertionError("the app waited for something")


@dataclass
class Button:
    attributes: dict
    form: str | None
    text: str
    heading: str
    """Its bold words, if it has any."""

    @property
    def label(self):
        return self.attributes.get("aria-label") or " ".join(self.text.split())

    @property
    def command(self):
        is_command = self.attributes.get("name") == "command"
        return json.loads(self.attributes["value"]) if is_command else None


@dataclass
class Form:
    path: str
    fields: dict


def _value(field):
    if field.tag == "select":
        field = field.css_first("[selected]") or field.css_first("option")
    return field.text() if field.tag == "textarea" else field.attributes.get("value") or ""


def _texts(button):
    text, bold = button.text(), button.css_first("b")
    return text, (bold.text() if bold else text).strip()


class Page:
    """Each part is read when first wanted, since most pages are hardly looked at."""

    def __init__(self, html):
        self._select = LexborHTMLParser(html).css
        self.root = next((main.attributes for main in self._select("main")), {})
        self.ids = [each.id for each in self._select("[id]")]

    @cached_property
    def text(self):
        return self.texts("body")[0]

    def texts(self, selector):
        return [" ".join(each.text().split()) for each in self._select(selector)]

    @cached_property
    def buttons(self):
        owners = {
            button.mem_id: form.id or ""
            for form in self._select("form")
            for button in form.css("button")
        }
        return [
            Button(each.attributes, each.attrs.get("form", owners.get(each.mem_id)), *_texts(each))
            for each in self._select("button:not([disabled])")
        ]

    @cached_property
    def forms(self):
        return {
            form.id or "": Form(
                form.attrs.get("hx-post"),
                {each.attrs["name"]: _value(each) for each in form.css(_SENT)},
            )
            for form in self._select("form")
        }

    @property
    def uploads(self):
        return [each.attributes for each in self._select("[type=file]")]


class Player:
    """One tab of the app, with a clock that moves only when the test says so."""

    def __init__(self, store=None, *, opened="", last="", time=1_800_000_000.0, **device):
        self.store, self.device, self.time = store or MemoryStore(), device, time
        self.ahead = []  # The effects that came before the last answer.
        self.app = App(self.store, clock=lambda: self.time, post=self.ahead.append)
        self.html, self.page, self.effects = "", Page(""), []
        self.request("GET", "/launch", {"open": opened, "last": last})

    @property
    def text(self):
        return self.page.text

    @property
    def path(self):
        return self.page.root["data-path"]

    @property
    def table(self):
        return self.app.parts[Session].table

    @property
    def state(self):
        return self.table.position.state

    def request(self, method, path, form=None, files=None, scene=None):
        device = {**self.device, "scene": scene or self.page.root.get("data-scene", "/")}
        self.ahead.clear()
        response = run(self.app.handle(Request(method, path, form or {}, files or {}, device)))
        self.effects = response.effects
        if response.html is not None:
            self.html, self.page = response.html, Page(response.html)
            if response.tick is not None:
                self.page.root = {**self.page.root, "data-tick": str(response.tick)}
            assert len(set(self.page.ids)) == len(self.page.ids), "an id is used twice"
            drawn = response.html.count("<button") - len(self.page.texts(_UNDECLARED))
            assert drawn == len(self.app.context.actions), "a button was not declared once"
        return self

    def visit(self, path):
        return self.request("GET", path)

    def report(self, **facts):
        self.device.update(facts)
        return self.request("POST", "/refresh")

    def reloaded(self):
        """The same tab after a reload."""
        return Player(self.store, last=self.path, time=self.time, **self.device)

    def find(self, label):
        return [button for button in self.page.buttons if re.search(label, button.label)]

    def fill(self, name, text):
        [form] = [form for form in self.page.forms.values() if name in form.fields]
        form.fields[name] = text
        return self

    def tap(self, label):
        """Press the first button whose label matches the regular expression."""
        assert self.find(label), f"no {label!r} among {[b.label for b in self.page.buttons]}"
        return self.press(self.find(label)[0])

    def press(self, button, scene=None):
        attributes, form = button.attributes, self.page.forms.get(button.form)
        if "hx-get" in attributes:
            return self.visit(attributes["hx-get"])
        if "hx-post" not in attributes and (not form or attributes.get("type") == "button"):
            return self  # It is for one of the page's scripts.
        values = {**(form.fields if form else {}), **json.loads(attributes.get("hx-vals", "{}"))}
        if "name" in attributes:
            values[attributes["name"]] = attributes["value"]
        return self.request("POST", attributes.get("hx-post") or form.path, values, scene=scene)

    def choose(self, field, value):
        """Press one of a set-up's or the settings' choice buttons."""
        wanted = {"field": field, "value": str(value)}
        [button] = [
            b for b in self.page.buttons if json.loads(b.attributes.get("hx-vals", "0")) == wanted
        ]
        return self.press(button)

    def wait(self):
        """Let time pass until the screen asks to be woken."""
        self.time += int(self.page.root["data-tick"]) / 1000
        return self.request("POST", "/tick")

    def moves(self):
        """The buttons that move the game on."""
        idle = {"pause", "cancel", "undo", "again", "retract"}
        if self.state.phase == "active":
            idle.add("begin")
        if not getattr(self.state, "waiting", True):
            idle.add("choose")
        return [b for b in self.page.buttons if b.command and b.command["type"] not in idle]

    def step(self, pick=lambda buttons: buttons[0]):
        """Make one move, or wait for the computer's."""
        self.time += 0.3
        moves, ticking = self.moves(), "data-tick" in self.page.root
        if ticking and (not moves or self.page.root["data-tick"] == "0"):
            return self.wait()
        return self.press(pick(moves))

    def play_until(self, done, **how):
        for _ in range(20_000):
            if done():
                return self
            self.step(**how)
        raise AssertionError(f"the game went nowhere: {self.text}")

    def finish(self, **how):
        return self.play_until(lambda: self.state.over, **how)

    def nearly_finish(self, steps=1, **how):
        """A tab on the same game, this many steps from its end."""
        saves = deque(maxlen=steps + 1)
        self.play_until(lambda: saves.append(dict(self.store.items)) or self.state.over, **how)
        self.store.items = saves[0]
        return self.reloaded()

    def start(self, game, *, names=(), add=(), **settings):
        """Set up a game: the default seats or these people, plus one of each kind in `add`."""
        self.visit(f"/new/{game}")
        while names and self.find("^Remove"):
            self.tap("^Remove")
        for number, name in enumerate(names):
            self.tap("Add a person").fill(f"name-{number}", name)
        for kind in add:
            self.tap(f"Add a {kind}")
        if settings and self.find("More options")[0].attributes["aria-expanded"] == "false":
            self.tap("More options")
        for name, value in settings.items():
            self.choose(name, value)
        return self.tap("Start$")
