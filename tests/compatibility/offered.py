"""Lists the commands and stored names of this checkout, each under a name that says where.

A command or a record has its parameters beside its name. After a release, keep its list with
`python -m tests.compatibility.offered > tests/compatibility/COMMIT.json`.
"""

import dataclasses
import inspect
import json
import typing

import click

from wellplayed_engine import packs
from wellplayed_engine.game import Event
from wellplayed_engine.games import GAMES
from wellplayed_engine.room.events import RoomEvent
from wellplayed_pwa.storage.preferences import StoredPreferences
from wellplayed_server.cli import main


def offered():
    return {**dict(_command_line("wellplayed", main)), **dict(_stored_names())}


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


def _stored_names():
    yield from _record("preferences", StoredPreferences)
    for name, game in GAMES.items():
        yield from _record(f"settings of {name}", game.Settings)
        for event in game.events:
            yield from _record(f"event of {name} {event.type}", event)
    of_a_game = {event for game in GAMES.values() for event in game.events}
    for event in (*_descendants(Event), *_descendants(RoomEvent)):
        if event not in of_a_game and not event.__subclasses__():
            yield from _record(f"event {event.type}", event)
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
