"""`wellplayed export`."""

from pathlib import Path

import click

from wellplayed_server.cli import options


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@options.data_dir
@options.voice_model
@options.no_voice
def export(folder: Path, data_dir: Path, voice_model: Path | None, no_voice: bool) -> None:
    """Write the whole offline app to DIR, for any static host.

    DIR must be new, empty or an earlier export, which is replaced.
    """
    # Slow to import, and most commands do without.
    from wellplayed_pwa.site import build_site
    from wellplayed_server import static_site

    try:
        static_site.earlier_build(folder)  # Refuse before any download.
        model, site = options.chosen_model(voice_model, data_dir, no_voice), build_site()
        static_site.write(folder, site, model)
    except OSError as error:
        raise click.ClickException(f"Cannot write to {folder}: {error.strerror}.") from None
    click.echo(f"Wrote build {site.build} to {folder}. Put its contents on any HTTPS host.")
