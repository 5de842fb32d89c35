"""`wellplayed hear`."""

import json
from collections.abc import Callable, Iterator
from dataclasses import asdict
from importlib.util import find_spec
from pathlib import Path

import click
from charset_normalizer import from_path

from wellplayed_engine import Refused
from wellplayed_engine.packs.limits import FEWEST_OPTIONS, MOST_OPTIONS
from wellplayed_server.cli import options
from wellplayed_server.cli.scenes import MATCHES, Heard, Scene
from wellplayed_server.voice_model import ModelError, phone_model
from wellplayed_voice.hearing.listener import Listener
from wellplayed_voice.hearing.outcomes import Outcome
from wellplayed_voice.hearing.utterance import Utterance, Word
from wellplayed_voice.hearing.vocabulary import EVERY_WORD, Vocabulary
from wellplayed_voice.hearing.words import spelled

_WORD_SECONDS = 0.3
_Reader = Callable[[Path, Callable[[], Listener]], Iterator[tuple[str | None, list[Outcome]]]]
"""Gives what comes of each sentence in a file, with its text if it was typed."""


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.Path())
@click.option(
    "--expect",
    type=click.Choice([*MATCHES]),
    default="target",
    show_default=True,
    help="The moment of the app to listen in. docs/understanding.md describes each.",
)
@click.option("--options", "words", help='The words of the card, as "Oatmeal/Pancakes/Toast".')
@click.option("--asked", is_flag=True, help="The app has just asked, so an answer is due.")
@click.option(
    "--players",
    default="Sam,Maria",
    show_default=True,
    help="The names at the table. The first is the one being asked.",
)
@click.option("--text", is_flag=True, help="Each FILE holds typed sentences, one to a line.")
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each result.")
@options.data_dir
@options.voice_model
def hear(
    files: tuple[str, ...],
    expect: str,
    words: str | None,
    asked: bool,
    players: str,
    text: bool,
    as_json: bool,
    data_dir: Path,
    voice_model: Path | None,
) -> None:
    """Show what the app would do on hearing each WAV file, or each typed sentence."""
    read, vocabulary = (_typed, EVERY_WORD) if text else _recorded(voice_model, data_dir)
    if words is not None and expect in ("target", "black"):
        expect = "option"  # A card's words say that it is a card.
    try:
        scene = Scene(expect, players.split(","), _options(words), vocabulary)
    except Refused as error:
        raise click.ClickException(str(error)) from None
    failed = False
    for file in files:
        try:
            for said, outcomes in read(Path(file), lambda: scene.listener(asked=asked)):
                click.echo((_as_json if as_json else _as_text)(file, said, scene.report(outcomes)))
        except click.ClickException as error:
            error.show()
            failed = True
    if failed:
        raise SystemExit(1)


def _typed(path: Path, listen: Callable[[], Listener]) -> Iterator[tuple[str, list[Outcome]]]:
    try:
        lines = str(from_path(path).best() or "").splitlines()
    except OSError as error:
        raise click.ClickException(f"{path} cannot be read: {error.strerror}.") from None
    for line in filter(None, map(str.strip, lines)):
        listener, said = listen(), as_said(line)
        yield line, [*listener.hear(said, said.seconds), *listener.finish()]


def as_said(text: str) -> Utterance:
    """As a recogniser that never errs would report it."""
    words = tuple(Word(word, 1, _WORD_SECONDS) for word in spelled(text))
    return Utterance(words, len(words) * _WORD_SECONDS)


def _recorded(voice_model: Path | None, data_dir: Path) -> tuple[_Reader, Vocabulary]:
    if not find_spec("vosk"):
        raise click.ClickException(
            "This command needs Vosk, which has no build for Windows on Arm or for Alpine. "
            "Elsewhere, `pip install vosk`. Voice on phones works without it."
        )
    # Slow to import, and only this command needs them.
    from wellplayed_voice.native.recogniser import BadModel, Recogniser
    from wellplayed_voice.native.recording import BadRecording, read_recording
    from wellplayed_voice.native.session import ListeningSession

    try:
        model = phone_model(voice_model, data_dir, fetch=False)
        recogniser = Recogniser(model.folder)
    except (ModelError, BadModel) as error:
        raise click.ClickException(str(error)) from None

    def read(path: Path, listen: Callable[[], Listener]) -> Iterator[tuple[None, list[Outcome]]]:
        try:
            yield None, [*ListeningSession(recogniser, listen()).hear_all(read_recording(path))]
        except BadRecording as error:
            raise click.ClickException(str(error)) from None

    return read, Vocabulary.unpack(model.words.read_bytes())


def _options(words: str | None) -> list[str]:
    if words is None:
        return [""] * 4
    texts = [text.strip() for text in words.split("/") if text.strip()]
    if not FEWEST_OPTIONS <= len(texts) <= MOST_OPTIONS:
        raise click.UsageError(
            f"--options takes {FEWEST_OPTIONS} to {MOST_OPTIONS}, parted by “/”."
        )
    return texts


def _as_json(file: str, said: str | None, heard: Heard) -> str:
    return json.dumps({"file": file, **({"text": said} if said else {}), **asdict(heard)})


def _as_text(file: str, said: str | None, heard: Heard) -> str:
    parts = heard.commands or [f'says "{reply}"' for reply in heard.replies]
    return f"{said or click.format_filename(file)}: {', '.join(parts) or 'nothing'}"
