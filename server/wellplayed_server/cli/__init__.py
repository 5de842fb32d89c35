"""The `wellplayed` command."""

import click

from wellplayed_server.cli.pack import pack
from wellplayed_server.cli.simulate import simulate


@click.group()
def main() -> None:
    """Two health party games for a phone with no signal."""


main.add_command(pack)
main.add_command(simulate)
