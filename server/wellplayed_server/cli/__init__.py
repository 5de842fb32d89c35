"""The `wellplayed` command."""

import click

from wellplayed_server.cli.export import export
from wellplayed_server.cli.hear import hear
from wellplayed_server.cli.pack import pack
from wellplayed_server.cli.serve import serve
from wellplayed_server.cli.simulate import simulate
from wellplayed_server.cli.workout import workout


class ServeByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in ("--help", "--version")):
            args = ["serve", *args]
        return super().parse_args(ctx, args)


@click.group(cls=ServeByDefault, commands=[export, hear, pack, serve, simulate, workout])
@click.version_option(package_name="wellplayed")
def main() -> None:
    """Four health party games for a phone with no signal."""
