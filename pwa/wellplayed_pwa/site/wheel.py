"""Our own code as wheels for the phone, made from the packages as they are on disk now."""

import base64
import hashlib
import io
import zipfile
import zlib
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path

import wellplayed_engine
import wellplayed_foods
import wellplayed_intents
import wellplayed_pwa
import wellplayed_voice

NAME = "wellplayed_phone-0-py3-none-any.whl"
CARDS = "wellplayed_cards-0-py3-none-any.whl"
"""The built-in packs and other data. They seldom change, so most updates leave this one out."""
_DATA = (".csv", ".json", ".txt", "vocabulary.toml", "poses.toml")
FOODS = "wellplayed_foods-0-py3-none-any.whl"
"""Loaded by the first search for a food."""
INTENTS = "wellplayed_intents-0-py3-none-any.whl"
"""Loaded when the app first listens."""
_NOT_FOR_THE_PHONE = (
    *("wellplayed_pwa/site/*", "wellplayed_pwa/static/*", "*.css"),
    *("*/native[./]*", "wellplayed_voice/*/examples[./]*"),
)


def files_under(root: Path) -> Iterator[tuple[str, Path]]:
    """The files in a folder, by relative name and in a fixed order, without editors' litter."""
    for path in sorted(root.iterdir(), key=lambda path: path.name):
        if path.name.startswith((".", "__pycache__")):
            continue
        if path.is_dir():
            yield from ((f"{path.name}/{name}", file) for name, file in files_under(path))
        else:
            yield path.name, path


def packed_wheels() -> dict[str, bytes]:
    """Each compressed as a whole, which for many small files is a quarter less than a zip's way."""
    return {
        f"{name}.zlib": zlib.compress(build_wheel(name), 9)
        for name in (NAME, CARDS, FOODS, INTENTS)
    }


def build_wheel(name: str = NAME) -> bytes:
    """The same sources always give the same bytes."""
    files = {path: file.read_bytes() for path, file in _sources() if _wheel_of(path) == name}
    project = name.partition("-")[0]
    info = f"{project}-0.dist-info"
    files[f"{info}/METADATA"] = f"Metadata-Version: 2.1\nName: {project}\nVersion: 0\n".encode()
    files[f"{info}/WHEEL"] = b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    record = [f"{path},sha256={_digest(data)},{len(data)}" for path, data in files.items()]
    files[f"{info}/RECORD"] = "\n".join([*record, f"{info}/RECORD,,\n"]).encode()
    wheel = io.BytesIO()
    with zipfile.ZipFile(wheel, "w") as archive:
        for path, data in files.items():
            archive.writestr(zipfile.ZipInfo(path), data)
    return wheel.getvalue()


def _wheel_of(path: str) -> str:
    if path.startswith(wellplayed_foods.__name__):
        return FOODS
    if path.startswith(wellplayed_intents.__name__):
        return INTENTS
    return CARDS if "/builtin/" in path or path.endswith(_DATA) else NAME


def _sources() -> Iterator[tuple[str, Path]]:
    for package in (
        wellplayed_engine,
        wellplayed_foods,
        wellplayed_intents,
        wellplayed_voice,
        wellplayed_pwa,
    ):
        for relative, path in files_under(Path(package.__path__[0])):
            name = f"{package.__name__}/{relative}"
            if not any(fnmatch(name, pattern) for pattern in _NOT_FOR_THE_PHONE):
                yield name, path


def _digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
