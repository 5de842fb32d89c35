"""`wellplayed pack`: print a built-in pack, or check one of your own."""

import json
from collections import Counter
from pathlib import Path
from typing import Any, BinaryIO

import click

from wellplayed_engine.packs import (
    BUILTIN,
    Hints,
    Pack,
    PackError,
    UnclearColumns,
    limits,
    read_pack,
    to_csv,
)
from wellplayed_engine.packs.shipped import TEMPLATES, starting_point
from wellplayed_engine.serialization import to_data


@click.group()
def pack() -> None:
    """Export and check packs of cards and habits."""


@pack.command()
@click.argument("name", type=click.Choice([*BUILTIN, *TEMPLATES], case_sensitive=False))
def export(name: str) -> None:
    """Print a built-in pack, or a template, as CSV."""
    # As bytes, so that it is UTF-8 with its own line endings on every system.
    click.echo(to_csv(starting_point(name)).encode(), nl=False)


def _codec(_context: click.Context, _option: click.Parameter, name: str) -> str:
    try:
        b"x".decode(name or "ascii", "replace")
    except (LookupError, UnicodeError):
        raise click.BadParameter(f"{name} is not an encoding. Try one like cp1250.") from None
    return name


@pack.command()
@click.argument("file", type=click.File("rb"))
@click.option("--json", "as_json", is_flag=True, help="Print the pack as it was read.")
@click.option("--option", metavar="COLUMN", help="The names of the foods or activities.")
@click.option("--calories", metavar="COLUMN", help="Their calories.")
@click.option("--category", metavar="COLUMN", help="Their categories, or '' for none.")
@click.option("--serving", metavar="COLUMN", help="Their servings, or '' for none.")
@click.option("--per", default="", metavar="AMOUNT", help="What each figure is for, as in '100 g'.")
@click.option("--kilojoules", is_flag=True, help="The figures are kilojoules.")
@click.option("--encoding", default="", callback=_codec, help="An old file's, such as cp1250.")
def check(file: BinaryIO, as_json: bool, **hints: Any) -> None:
    """Check a CSV, TSV or xlsx FILE (- for standard input), and list all that is wrong.

    It may be a pack, or any table of foods or activities. A COLUMN is a heading or a letter.
    """
    checked = load(file, Hints(**hints))
    click.echo(json.dumps(to_data(checked), indent=2) if as_json else _summary(checked))


def load(file: BinaryIO, hints: Hints | None = None) -> Pack:
    """The pack in a file named on the command line. Warnings go to standard error."""
    name = Path(getattr(file, "name", "stdin"))
    try:
        reading = read_pack(file.read(limits.FILE_BYTES + 1), name.stem, hints)
    except UnclearColumns as error:
        advice = (
            "Name them with `pack check --option COLUMN --calories COLUMN`, by heading or letter."
        )
        raise click.ClickException(f"{name.name} cannot be used yet.\n{error}\n{advice}") from None
    except PackError as error:
        raise click.ClickException(f"{name.name} cannot be used.\n{error}") from None
    for warning in reading.warnings:
        click.echo(f"Warning: {warning}", err=True)
    return reading.pack


def _summary(checked: Pack) -> str:
    counts = Counter(card.stack for card in checked.cards) + Counter(Habits=len(checked.habits))
    lines = [f"  {stack:<16}{count:>6,}" for stack, count in counts.items()]
    return "\n".join([f"{checked.name} is ready to play.", *lines])
