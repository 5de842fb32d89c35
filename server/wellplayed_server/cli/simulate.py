"""`wellplayed simulate`: computer players play through the engine."""

import asyncio
import json
from pathlib import Path
from typing import cast

import click
from click.core import ParameterSource

from wellplayed_engine import Refused, packs, simulation
from wellplayed_engine.games import GAMES
from wellplayed_engine.seats import Level
from wellplayed_server.cli.pack import load


@click.command()
@click.argument("game", type=click.Choice(list(GAMES)))
@click.option("--players", type=click.IntRange(1, 99), help="Seats at the table.  [default: 2]")
@click.option("--games", type=click.IntRange(1, 1_000_000), default=200, show_default=True)
@click.option("--seed", type=int, default=0, show_default=True)
@click.option("--pack", metavar="NAME|FILE", help="A built-in pack, or a file of your own.")
@click.option(
    "--levels",
    default="0",
    show_default=True,
    help="Each seat's level from 0 (random) to 3, like 3,0. The last one repeats.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@click.option(
    "--transcript",
    is_flag=True,
    help="Print what the narrator says in one hands-free game against the computer.",
)
@click.option("--sprint", is_flag=True, help="With --transcript, make that game a sprint.")
def simulate(
    game: str,
    players: int | None,
    games: int,
    seed: int,
    pack: str | None,
    levels: str,
    as_json: bool,
    transcript: bool,
    sprint: bool,
) -> None:
    """Let computer players play GAME, and report the wins and the averages."""
    if sprint and not transcript:
        raise click.UsageError("--sprint goes with --transcript.")
    try:
        chosen = [_pack(pack)] if pack else []
        if transcript:
            click.echo("\n".join(_narration(game, seed, chosen, sprint=sprint)))
            return
        seats = _levels(levels, players)
        report = simulation.simulate(game, seats, games, seed, *chosen)
    except Refused as error:
        raise click.ClickException(str(error)) from error
    if as_json:
        asked = {"game": game, "games": games, "seed": seed, "levels": seats}
        click.echo(json.dumps(asked | report._asdict()))
        return
    click.echo(f"{GAMES[game].title}: {games} games, seed {seed}")
    for seat, (level, wins) in enumerate(zip(seats, report.wins, strict=True), 1):
        click.echo(f"  seat {seat}, level {level}: won {wins / games:.1%}")
    for name, mean in report.means.items():
        click.echo(f"  mean {name}: {mean:,}")


def _narration(game: str, seed: int, chosen: list[packs.Pack], *, sprint: bool) -> list[str]:
    from wellplayed_server.cli.transcript import transcript  # It loads the whole app.

    source_of = click.get_current_context().get_parameter_source
    others = ("players", "games", "levels", "as_json")
    if any(source_of(name) is ParameterSource.COMMANDLINE for name in others):
        raise click.UsageError("--transcript takes only --seed, --pack and --sprint.")
    if sprint and not hasattr(GAMES[game].Settings(), "sprint"):
        raise click.UsageError(f"{GAMES[game].title} has no sprint.")
    return asyncio.run(transcript(game, seed, {"sprint": True} if sprint else {}, *chosen))


def _levels(typed: str, players: int | None) -> list[Level]:
    words = [word.strip() for word in typed.split(",")]
    if not set(words) <= {"0", "1", "2", "3"}:
        raise click.BadParameter("each level is 0, 1, 2 or 3", param_hint="--levels")
    players = players or max(len(words), 2)
    if len(words) > players:
        raise click.BadParameter(f"there are only {players} seats", param_hint="--levels")
    return [cast(Level, int(word)) for word in words + words[-1:] * (players - len(words))]


def _pack(name: str) -> packs.Pack:
    if name in packs.BUILTIN:
        return packs.builtin(name)
    try:
        with Path(name).open("rb") as file:
            return load(file, packs.Hints())[0]
    except OSError as error:
        known = ", ".join(packs.BUILTIN)
        raise click.ClickException(
            f"{name} is not a built-in pack ({known}) or a readable file: {error.strerror}."
        ) from error
