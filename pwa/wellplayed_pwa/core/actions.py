"""What can be done on a screen.

A template declares each action once, by calling `button`. That draws the button and adds the action
to the screen's list, which is all that voice and the whole-screen button know of the screen.
"""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

from markupsafe import Markup, escape

from wellplayed_engine import Command
from wellplayed_pwa.core.formatting import icon as draw_icon
from wellplayed_pwa.core.web import Request


@dataclass(frozen=True)
class TableCommand:
    """A command, and the path of the table that takes it."""

    path: str
    command: Command
    sent: bool = False
    """Its outcome has yet to arrive."""


@dataclass(frozen=True)
class Action:
    label: str
    request: Request | None = field(hash=False)
    """None if only a script can do it, as with sharing and printing, which need a real tap."""
    command: Command | None = None
    main: bool = False
    means: str = ""
    """The intent that asks for it by voice. Otherwise its label does."""
    group: str = ""
    """The question that it answers, if it is one of several answers."""


@dataclass
class Declarations:
    """What the templates have declared so far."""

    actions: list[Action] = field(default_factory=list)
    forms: dict[str, str] = field(default_factory=dict)
    tick: int | None = None


_declared: ContextVar[Declarations] = ContextVar("declared")


@contextmanager
def collecting() -> Iterator[Declarations]:
    token = _declared.set(Declarations())
    try:
        yield _declared.get()
    finally:
        _declared.reset(token)


def button(
    label: str,
    style: str = "",
    *,
    get: str | None = None,
    post: str | None = None,
    move: TableCommand | None = None,
    submits: str | None = None,
    values: Mapping[str, object] | None = None,
    icon: str = "",
    text: str | None = None,
    key: object = "",
    main: bool = False,
    means: str = "",
    group: str = "",
    caller: Callable[[], str] | None = None,
    **attributes: Any,
) -> Markup:
    """Declare an action, and draw its button.

    It opens the screen `get`, sends `values` to `post`, makes a `move`, or `submits` the form with
    that id. It shows the icon and the label, or else the body of a `{% call %}`. A `text` is shown
    in place of the label, which a screen reader still gets. Other keywords become attributes.
    """
    form = {name: str(value) for name, value in (values or {}).items()}
    attributes["hx-vals"] = json.dumps(form) if form else None
    if move:
        post = move.path
        attributes |= {"name": "command", "value": json.dumps(vars(move.command))}
        attributes["data-sent"] = move.sent
    if "name" in attributes:
        form[attributes["name"]] = str(attributes["value"])
    if not attributes.get("disabled"):
        declared = _declared.get()
        path = get or (declared.forms[submits] if submits else post)
        request = Request("GET" if get else "POST", path, form) if path else None
        command = move.command if move else None
        declared.actions.append(Action(label, request, command, main, means, group))

    attributes |= {"class": style or None, "hx-get": get, "hx-post": post, "form": submits}
    attributes |= {"data-key": str(key) or None, "data-main": main, "data-back": means == "go_back"}
    attributes["type"] = None if submits else "button"
    if text is not None:
        attributes["aria-label"] = label
    words = escape(label if text is None else text)
    body = caller() if caller else f"{draw_icon(icon)} {words}".strip() if icon else words
    return Markup(f"<button{_written(attributes)}>{body}</button>")


def form_to(form_id: str, path: str) -> Markup:
    """The attributes of a form that posts to this path."""
    _declared.get().forms[form_id] = path
    return _written({"id": form_id, "hx-post": path})


def tick_in(milliseconds: int | None) -> str:
    """Have the page send a tick then. The time changes with every drawing, so it is not drawn."""
    _declared.get().tick = milliseconds
    return ""


def _written(attributes: Mapping[str, object]) -> Markup:
    parts = []
    for keyword, value in attributes.items():
        name = keyword.replace("_", "-")
        if isinstance(value, bool) and name.startswith("aria-"):
            parts.append(f' {name}="{str(value).lower()}"')
        elif value is True:
            parts.append(f" {name}")
        elif value is not None and value is not False:
            parts.append(f' {name}="{escape(value)}"')
    return Markup("".join(parts))
