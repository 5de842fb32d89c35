"""Our own code as wheels for the phone, made from the packages as they are on disk now."""

import base64
import hashlib
import io
import zipfile
import zlib
from collections.abc import Iterable
from fnmatch import fnmatch
from importlib import resources
from pathlib import Path

_PACKAGES = (
    *("wellplayed_engine", "wellplayed_foods", "wellplayed_intents"),
    *("wellplayed_voice", "wellplayed_pwa"),
)
_WHEELS = {
    "wellplayed_foods": ["wellplayed_foods/*"],
    "wellplayed_intents": ["wellplayed_intents/*"],
    # Data seldom changes, so most updates leave this one out.
    "wellplayed_cards": [
        "*/builtin/*",
        "*.csv",
        "*.json",
        "*.txt",
        "*/vocabulary.toml",
        "*/poses.toml",
    ],
    "wellplayed_phone": ["*"],
}
"""A file goes into the first that has a pattern for it."""
_NOT_FOR_THE_PHONE = (
    *("wellplayed_pwa/site/*", "wellplayed_pwa/static/*", "*.css"),
    *("*/native[./]*", "wellplayed_voice/*/examples[./]*"),
)


def read_folder(root: Path) -> dict[str, bytes]:
    """The files in it, by relative name and in a fixed order, without editors' litter."""
    files = {}
    for path in sorted(root.glob("[!.]*"), key=lambda path: path.name):
        if path.is_file():
            files[path.name] = path.read_bytes()
        elif path.name != "__pycache__":
            files |= {f"{path.name}/{name}": data for name, data in read_folder(path).items()}
    return files


def packed_wheels() -> dict[str, bytes]:
    """Each compressed as a whole, which for many small files is a quarter less than a zip's way."""
    wheels: dict[str, dict[str, bytes]] = {name: {} for name in _WHEELS}
    for package in _PACKAGES:
        for name, data in read_folder(Path(str(resources.files(package)))).items():
            if not _matches(path := f"{package}/{name}", _NOT_FOR_THE_PHONE):
                wheels[next(each for each in _WHEELS if _matches(path, _WHEELS[each]))][path] = data
    return {
        f"{name}-0-py3-none-any.whl.zlib": zlib.compress(_build_wheel(name, files), 9)
        for name, files in wheels.items()
    }


def _build_wheel(project: str, files: dict[str, bytes]) -> bytes:
    """The same files always give the same bytes."""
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


def _matches(path: str, patterns: Iterable[str]) -> bool:
    return any(fnmatch(path, pattern) for pattern in patterns)


def _digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
