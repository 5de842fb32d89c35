"""`wellplayed export`."""

import json
import re
import shutil
from pathlib import Path

import click

from wellplayed_server.cli import options
from wellplayed_server.offer import Offer


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@options.data_dir
@options.voice_model
@options.no_voice
def export(folder: Path, data_dir: Path, voice_model: Path | None, no_voice: bool) -> None:
    """Write the whole offline app to DIR, for any static host.

    DIR must be new, empty or an earlier export, which is replaced.
    """
    try:
        earlier = _earlier_build(folder)
        model = options.chosen_model(voice_model, data_dir, no_voice)
        build = _write(folder, Offer(rooms=False, model=model))
        if earlier and earlier != build:
            shutil.rmtree(folder / earlier, ignore_errors=True)
    except OSError as error:
        raise click.ClickException(f"Cannot write to {folder}: {error.strerror}.") from None
    click.echo(f"Wrote build {build} to {folder}. Put its contents on any HTTPS host.")


def _write(folder: Path, offer: Offer) -> str:
    from wellplayed_pwa.site import build_site  # Slow to import, and most commands do without.

    site = build_site()
    # The page and the service worker come last, so a live folder never names a missing file.
    files = {
        **{address: path.read_bytes() for address, path in offer.files().items()},
        "site.json": json.dumps(offer.describe(site.build)).encode(),
        **site.files,
    }
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
    return site.build


def _earlier_build(folder: Path) -> str | None:
    """The build that the folder holds. Hidden files, such as `.git`, do not make it occupied."""
    if not any(folder.glob("[!.]*")):
        return None
    try:
        build = json.loads((folder / "site.json").read_bytes())["build"]
        if re.fullmatch("[0-9a-f]{12}", build):
            return str(build)
    except (OSError, ValueError, LookupError, TypeError):
        pass
    raise click.ClickException(f"{folder} holds other files. Export to a new or empty folder.")
