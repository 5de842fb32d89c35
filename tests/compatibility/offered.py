"""Lists what this checkout offers to other programs, each thing under a name that says where it is.

A thing that is called has its parameters beside its name. After a release, keep its list with
`python -m tests.compatibility.offered > tests/compatibility/VERSION.json`.
"""

import ast
import dataclasses
import importlib
import inspect
import json
import re
import tempfile
import typing
from contextlib import closing
from pathlib import Path

import click

from wellplayed_engine import Refused, packs
from wellplayed_engine.game import Event
from wellplayed_engine.games import GAMES
from wellplayed_pwa.storage.preferences import StoredPreferences
from wellplayed_server.app import create_app
from wellplayed_server.cli import main
from wellplayed_server.lan.network import Lan
from wellplayed_server.rooms import Rooms
from wellplayed_server.store import Store

ROOT = Path(__file__).parents[2]


def offered():
    return {
        **dict(_public_names()),
        **dict(_command_line("wellplayed", main)),
        **dict(_routes()),
        **dict(_stored_names()),
    }


def parameters(function):
    """As they are written, but for annotations: `seat`, `now=0`, `*`, `**more`."""
    written, kinds = [], inspect.Parameter
    for each in inspect.signature(function).parameters.values():
        if each.kind is kinds.KEYWORD_ONLY and not any(name[0] == "*" for name in written):
            written.append("*")
        stars = {kinds.VAR_POSITIONAL: "*", kinds.VAR_KEYWORD: "**"}.get(each.kind, "")
        plain = isinstance(each.default, int | float | str | tuple | None)
        default = "" if each.default is each.empty else f"={each.default!r}" if plain else "=..."
        written.append(stars + each.name + default)
    return written


def _public_names():
    for file in sorted(ROOT.glob("*/wellplayed_*/**/__init__.py")):
        if "__all__" in file.read_text("utf-8"):
            module = importlib.import_module(".".join(file.relative_to(ROOT).parts[1:-1]))
            for name in module.__all__:
                yield from _described(f"{module.__name__}.{name}", getattr(module, name))


def _described(name, thing):
    if not inspect.isclass(thing):
        yield name, parameters(thing) if callable(thing) else None
        return
    yield name, parameters(thing) if inspect.isfunction(thing.__init__) else None
    for kind in thing.__mro__:
        if kind.__module__.startswith("wellplayed_"):
            for member in sorted(_members(kind)):
                value = getattr(thing, member, None)
                is_method = inspect.isfunction(value) or inspect.ismethod(value)
                yield f"{name}.{member}", parameters(value) if is_method else None
        elif kind is not object:
            yield f"{name} is a {kind.__name__}", None


def _members(kind):
    """Methods, properties, fields, and whatever is set on `self`."""
    assigned = (
        node.attr
        for node in ast.walk(ast.parse(inspect.getsource(kind)))
        if isinstance(node, ast.Attribute)
        and isinstance(node.ctx, ast.Store)
        and ast.unparse(node.value) == "self"
    )
    names = {*vars(kind), *inspect.get_annotations(kind), *assigned}
    return {name for name in names if not name.startswith("_")}


def _command_line(name, command):
    options = [each for each in command.params if isinstance(each, click.Option)]
    arguments = [each for each in command.params if each not in options]
    needed = [each.opts[0] for each in options if each.required]
    places = [f"argument{at}{'' if each.required else '=...'}" for at, each in enumerate(arguments)]
    yield name, [*places, "*", *needed]
    for each in command.params:
        spellings = [*each.opts, *each.secondary_opts] if each in options else ["ARGUMENT"]
        for spelling in spellings:
            takes_value = each in options and not each.is_flag
            yield f"{name} {spelling}{' VALUE' if takes_value else ''}", None
            for choice in getattr(each.type, "choices", ()):
                yield f"{name} {spelling} {choice}", None
        if each.envvar:
            yield f"{each.envvar} for {name}", None
    for word, inner in getattr(command, "commands", {}).items():
        yield from _command_line(f"{name} {word}", inner)


def _routes():
    with tempfile.TemporaryDirectory() as folder, closing(Rooms(Store(f"{folder}/db"))) as rooms:
        app = create_app(rooms, lan=Lan(Path(folder)))
    for rule in app.url_map.iter_rules():
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
            yield f"{method} {re.sub('<[^>]+>', '<>', rule.rule)}", None


def _stored_names():
    yield from _record("preferences", StoredPreferences)
    for name, game in GAMES.items():
        yield from _record(f"settings of {name}", game.Settings)
        for event in game.EVENTS:
            yield from _record(f"event of {name} {event.type}", event)
    of_a_game = {event for game in GAMES.values() for event in game.EVENTS}
    for event in _descendants(Event):
        if event not in of_a_game and not event.__subclasses__():
            yield from _record(f"event {event.type}", event)
    for refusal in _descendants(Refused):
        yield f"refusal {refusal.code}", None
    for name in packs.BUILTIN:
        for edition in range(1, packs.shipped.EDITION + 1):
            yield f"pack {name} {packs.builtin(name, edition).digest}", None


def _record(name, kind):
    """The fields and the fixed choices of a stored value, however deep."""
    if dataclasses.is_dataclass(kind):
        yield name, ["*", *(each for each in parameters(kind) if each != "*")]
        hints = typing.get_type_hints(kind)
        for field in dataclasses.fields(kind):
            yield from _record(f"{name}.{field.name}", hints[field.name])
    elif typing.get_origin(kind) is typing.Literal:
        yield from ((f"{name}={choice}", None) for choice in typing.get_args(kind))
    else:
        for inner in typing.get_args(kind):
            yield from _record(name, inner)


def _descendants(kind):
    for child in kind.__subclasses__():
        yield child
        yield from _descendants(child)


if __name__ == "__main__":
    lines = (f"  {json.dumps(name)}: {json.dumps(value)}" for name, value in offered().items())
    print("{", ",\n".join(lines), "}", sep="\n")
