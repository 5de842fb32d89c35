"""Downloads the publisher's archive, carrying on from wherever an earlier attempt broke off."""

import hashlib
import sys
from http import HTTPStatus
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import click

from wellplayed_server.voice_model.source import ModelError

MODEL_NAME = "vosk-model-small-en-us-0.15"
SHA256 = "30f26242c4eb449f948e42cb302dd7a686cb29a3423a8367f99ff41780942498"
URLS = (
    f"https://alphacephei.com/vosk/models/{MODEL_NAME}.zip",
    f"https://huggingface.co/rhasspy/vosk-models/resolve/main/en/{MODEL_NAME}.zip",
)
EXPECTED_BYTES = 41_000_000
MAX_BYTES = 100_000_000
TIMEOUT_SECONDS = 20
ATTEMPTS_PER_HOST = 3


class _WrongFile(Exception):
    pass


def download_model(target: Path) -> None:
    """Writes `target` only once it is whole and has the right hash."""
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_suffix(".part")
    failures = []
    for url in URLS:
        try:
            _download_from(url, partial)
        except (OSError, HTTPException, _WrongFile) as error:
            failures.append(f"  {url}: {getattr(error, 'reason', error)}")
        else:
            partial.replace(target)
            return
    advice = f"Try again later, or get {MODEL_NAME}.zip yourself and give it with --voice-model."
    raise ModelError("\n".join(["The speech model could not be downloaded.", *failures, advice]))


def _download_from(url: str, partial: Path) -> None:
    for attempts_left in reversed(range(ATTEMPTS_PER_HOST)):
        had = _size(partial)
        try:
            _fetch_the_rest(url, partial)
            _check_hash(partial)
            return
        except _WrongFile:
            partial.unlink(missing_ok=True)
            if not (had and attempts_left):  # Else the part that we had may be the bad part.
                raise
        except (OSError, HTTPException):
            if _size(partial) == had or not attempts_left:
                raise


def _fetch_the_rest(url: str, partial: Path) -> None:
    had = _size(partial)
    request = Request(url, headers={"Range": f"bytes={had}-"} if had else {})
    try:
        response = urlopen(request, timeout=TIMEOUT_SECONDS)
    except HTTPError as error:
        error.close()
        if error.code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
            return  # There is no more to have; the hash will tell whether we have it all.
        raise
    if response.status != HTTPStatus.PARTIAL_CONTENT:
        had = 0
    total = had + response.length if response.length else EXPECTED_BYTES
    label = "Downloading the speech model"
    bar = click.progressbar(length=total, label=label, file=sys.stderr)
    with response, partial.open("ab" if had else "wb") as file, bar:
        bar.update(had)
        while block := response.read(1 << 16):
            bar.update(file.write(block))
            if file.tell() > MAX_BYTES:
                raise _WrongFile(f"it is larger than {MAX_BYTES // 10**6} MB")
        if response.length:
            raise ConnectionError("the download broke off")


def _check_hash(path: Path) -> None:
    found = hashlib.sha256(path.read_bytes()).hexdigest() if path.exists() else "missing"
    if found != SHA256:
        raise _WrongFile(f"its SHA-256 is {found}, not {SHA256}")


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0
