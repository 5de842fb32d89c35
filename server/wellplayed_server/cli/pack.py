"""`wellplayed pack`: print a built-in pack, or check one of your own."""

import json
import shlex
from collections import Counter
from pathlib import Path
from typing import Any, BinaryIO

import click

from wellplayed_engine.packs import (
    BUILTIN,
    Hints,
    Pack,
    PackError,
    Question,
    limits,
    to_csv,
)
from wellplayed_engine.packs.importer import Importer
from wellplayed_engine.packs.model import STACKS
from wellplayed_engine.packs.reader import Example
from wellplayed_engine.packs.shipped import TEMPLATES, starting_point
from wellplayed_engine.packs.vocabulary import which
from wellplayed_engine.prose import listed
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


def _stacks(_context: click.Context, _option: click.Parameter, pairs: list[str]) -> dict[str, str]:
    stacks = {}
    for pair in pairs:
        category, equals, name = pair.rpartition("=")
        if not equals or (stack := name and which(name, "stacks")) is None:
            raise click.BadParameter(f"Write CATEGORY=STACK, with {listed(STACKS, 'or')}.")
        stacks[category] = stack
    return stacks


@pack.command()
@click.argument("file", type=click.File("rb"))
@click.option("--json", "as_json", is_flag=True, help="Print the pack as it was read.")
@click.option("--option", metavar="COLUMN", help="The names of the foods or activities.")
@click.option("--calories", metavar="COLUMN", help="Their calories.")
@click.option("--category", metavar="COLUMN", help="Their categories, or '' for none.")
@click.option("--serving", metavar="COLUMN", help="Their servings, or '' for none.")
@click.option("--per", default="", metavar="AMOUNT", help="What each figure is for, as in '100 g'.")
@click.option("--kilojoules/--kcal", default=None, help="The unit of the figures.")
@click.option(
    "--serving-unit",
    type=click.Choice(["g", "ml", "oz", "serving", "min", "hour"]),
    help="The unit of servings that are bare numbers.",
)
@click.option("--time-unit", type=click.Choice(["s", "min"]), help="That of bare durations.")
@click.option("--decimal", type=click.Choice([".", ","]), help="The decimal mark.")
@click.option(
    "--stack",
    "stacks",
    multiple=True,
    callback=_stacks,
    metavar="CATEGORY=STACK",
    help="Where a category goes. With no STACK, it is left out.",
)
@click.option("--ingredients", is_flag=True, help="Keep raw meat, flour and the like.")
@click.option("--encoding", default="", callback=_codec, help="An old file's, such as cp1250.")
def check(file: BinaryIO, as_json: bool, **hints: Any) -> None:
    """Check a CSV, TSV or xlsx FILE (- for standard input), and list all that is wrong.

    It may be a pack, or any table of foods or activities. A COLUMN is a heading or a letter.
    """
    checked, importer = load(file, Hints(**{k: v for k, v in hints.items() if v is not None}))
    click.echo(json.dumps(to_data(checked), indent=2) if as_json else _summary(checked, importer))


def load(file: BinaryIO, hints: Hints) -> tuple[Pack, Importer]:
    """The pack in a file named on the command line. Warnings go to standard error."""
    importer = Importer(file.read(limits.FILE_BYTES + 1))
    name = Path(getattr(file, "name", "stdin"))
    try:
        reading = importer.read(name.stem, hints)
    except Question as question:
        lines = [f"{name.name} cannot be used yet. {question} Answer with a flag of `pack check`:"]
        for answer in question.answers:
            lines += [f"  {_flag(question.hint, answer.value)}   {answer.label}"]
            lines += [f"    {_shown(example)}" for example in answer.examples]
        raise click.ClickException("\n".join(lines)) from None
    except PackError as error:
        raise click.ClickException(f"{name.name} cannot be used.\n{error}") from None
    for warning in reading.warnings:
        click.echo(f"Warning: {warning}", err=True)
    return reading.pack, importer


def _flag(hint: str, value: str | bool) -> str:
    if isinstance(value, bool):
        return "--kilojoules" if value else "--kcal"
    return f"--{hint.replace('_', '-')} {shlex.quote(value)}"


def _shown(example: Example) -> str:
    return f"{', '.join(filter(None, example[:2]))}: {example.calories:,} calories"


def _summary(checked: Pack, importer: Importer) -> str:
    counts = Counter(card.stack for card in checked.cards) + Counter(Habits=len(checked.habits))
    lines = [f"{checked.name} is ready to play."]
    lines += [f"  {stack:<16}{count:>6,}" for stack, count in counts.items()]
    if importer.stacks:
        lines += ["Rows are read like this:", *(f"  {_shown(each)}" for each in importer.examples)]
        lines += ["Categories go to these stacks:"]
        for category, stack in importer.stacks.items():
            where = {None: "by each food's name", "": "left out"}.get(stack, stack)
            lines += [f"  {category or 'No category'}: {where}"]
    return "\n".join(lines)
