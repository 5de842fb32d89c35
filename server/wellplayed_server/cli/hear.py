"""`wellplayed hear`."""

import json
from importlib.util import find_spec
from pathlib import Path

import click

from wellplayed_engine import Match, Refused
from wellplayed_engine.packs.limits import FEWEST_OPTIONS, MOST_OPTIONS
from wellplayed_server.cli import options
from wellplayed_server.voice_model import ModelError, phone_model
from wellplayed_voice.games.calories.scenes import option_scene
from wellplayed_voice.games.years.scenes import target_scene
from wellplayed_voice.hearing.outcomes import Meaning
from wellplayed_voice.hearing.vocabulary import Vocabulary


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.Path())
@click.option(
    "--expect",
    type=click.Choice(["target", "black", "option"]),
    default="target",
    show_default=True,
    help="Listen as in a pause with all 26 targets open or only the 13 blacks, or as on a card.",
)
@click.option("--options", "words", help='The words of the card, as "Oatmeal/Pancakes/Toast".')
@click.option("--asked", is_flag=True, help="The app has just asked, so an answer is due.")
@click.option(
    "--players",
    default="Sam,Maria",
    show_default=True,
    help="The names at the table. The first is the one being asked.",
)
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each file.")
@options.data_dir
@options.voice_model
def hear(
    files: tuple[str, ...],
    expect: str,
    words: str | None,
    asked: bool,
    players: str,
    as_json: bool,
    data_dir: Path,
    voice_model: Path | None,
) -> None:
    """Show what the app would do on hearing each WAV file."""
    if not find_spec("vosk"):
        raise click.ClickException(
            "This command needs Vosk, which has no build for Windows on Arm or for Alpine. "
            "Elsewhere, `pip install vosk`. Voice on phones works without it."
        )
    # Slow to import, and only this command needs them.
    from wellplayed_voice.native.recognise_file import recognise_file
    from wellplayed_voice.native.recogniser import BadModel, Recogniser
    from wellplayed_voice.native.recording import BadRecording, read_recording

    try:
        scene = _scene(expect, players.split(","), words)
        model = phone_model(voice_model, data_dir, fetch=False)
        recogniser = Recogniser(model.folder)
    except (Refused, ModelError, BadModel) as error:
        raise click.ClickException(str(error)) from None
    vocabulary = Vocabulary.unpack(model.words.read_bytes())
    failed = False
    for file in files:
        try:
            blocks = read_recording(Path(file))
            heard = recognise_file(blocks, scene, recogniser, vocabulary, asked=asked)
        except BadRecording as error:
            click.echo(f"Error: {error}", err=True)
            failed = True
        else:
            report = _as_json if as_json else _as_text
            click.echo(report(file, [*map(_spelled, heard.done)], heard.replies))
    if failed:
        raise SystemExit(1)


def _scene(expect: str, players: list[str], words: str | None) -> Match:
    """A card's words say that it is a card."""
    if words is None:
        return (
            option_scene(players)
            if expect == "option"
            else target_scene(players, reds=expect == "target")
        )
    texts = [text.strip() for text in words.split("/") if text.strip()]
    if not FEWEST_OPTIONS <= len(texts) <= MOST_OPTIONS:
        raise click.UsageError(
            f"--options takes {FEWEST_OPTIONS} to {MOST_OPTIONS}, parted by “/”."
        )
    return option_scene(players, texts)


def _as_json(file: str, commands: list[str], replies: list[str]) -> str:
    return json.dumps({"file": file, "commands": commands, "replies": replies})


def _as_text(file: str, commands: list[str], replies: list[str]) -> str:
    parts = commands or [f'says "{reply}"' for reply in replies]
    return f"{click.format_filename(file)}: {', '.join(parts) or 'nothing'}"


def _spelled(meaning: Meaning) -> str:
    match meaning.type:
        case "target":
            return str(meaning.value)
        case "choose":
            return f"option {meaning.value}"
    return meaning.type.replace("_", " ")
