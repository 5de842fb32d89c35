"""The `wellplayed` command."""

import click


@click.group()
def main() -> None:
    """Two health party games for a phone with no signal."""
