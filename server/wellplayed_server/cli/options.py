"""Options that more than one command takes."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
import platformdirs

from wellplayed_server.voice_model import ModelError, PhoneModel, phone_model


def setting(flag: str, text: str, **details: Any) -> Callable[[Any], Any]:
    """An option that is also a variable: --data-dir is WELLPLAYED_DATA_DIR."""
    variable = "WELLPLAYED_" + flag.removeprefix("--").replace("-", "_").upper()
    details.setdefault("show_default", True)
    return click.option(flag, help=text, envvar=variable, show_envvar=True, **details)


data_dir = setting(
    "--data-dir",
    "Where rooms, certificates and the voice model are kept.",
    type=click.Path(file_okay=False, path_type=Path),
    default=platformdirs.user_data_path("wellplayed"),
)
voice_model = setting(
    "--voice-model",
    "A Vosk model, as a folder or a zip, to use in place of the download.",
    type=click.Path(exists=True, path_type=Path),
)
no_voice = setting("--no-voice", "Offer no voice model, and download none.", is_flag=True)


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
