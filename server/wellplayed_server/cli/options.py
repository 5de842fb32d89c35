"""Options that more than one command takes."""

from pathlib import Path

import click
import platformdirs

from wellplayed_server.voice_model import ModelError, PhoneModel, phone_model

data_dir = click.option(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    default=platformdirs.user_data_path("wellplayed"),
    envvar="WELLPLAYED_DATA_DIR",
    show_default=True,
    show_envvar=True,
    help="Where rooms, certificates and the voice model are kept.",
)
voice_model = click.option(
    "--voice-model",
    type=click.Path(exists=True, path_type=Path),
    envvar="WELLPLAYED_VOICE_MODEL",
    show_envvar=True,
    help="A Vosk model, as a folder or a zip, to use in place of the download.",
)
no_voice = click.option(
    "--no-voice",
    is_flag=True,
    envvar="WELLPLAYED_NO_VOICE",
    show_envvar=True,
    help="Offer no voice model, and download none.",
)


def chosen_model(given: Path | None, data_dir: Path, no_voice: bool) -> PhoneModel | None:
    """A model that was asked for must work. One that fails to download only costs the voice."""
    if no_voice:
        return None
    try:
        return phone_model(given, data_dir)
    except ModelError as error:
        if given:
            raise click.ClickException(str(error)) from None
        click.echo(f"{error}\nGoing on without voice control; everything else works.", err=True)
        return None
