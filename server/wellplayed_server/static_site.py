"""Writes the site to a folder that any static host can serve, and that git leaves as it is."""

import json
import re
import shutil
from pathlib import Path

from wellplayed_pwa.site import Site
from wellplayed_server.site_config import SiteConfig

PART_BYTES = 20 * 2**20
"""Cloudflare Pages refuses a file over 25 MiB."""
_KEEP_BYTES = b"* -text"
"""Phones check each file's hash, so git must not convert its line endings."""


class FolderNotEmpty(Exception):
    """The folder holds something other than an export."""


def earlier_build(folder: Path) -> str | None:
    """The build that the folder holds. Hidden files, such as `.git`, do not make it occupied."""
    if not any(folder.glob("[!.]*")):
        return None
    try:
        build = json.loads((folder / "site.json").read_bytes())["build"]
        if re.fullmatch("[0-9a-f]{12}", build):
            return str(build)
    except (OSError, ValueError, LookupError, TypeError):
        pass
    raise FolderNotEmpty(f"{folder} holds other files. Export to a new or empty folder.")


def write(folder: Path, site: Site, config: SiteConfig) -> None:
    earlier = earlier_build(folder)
    # The page and the service worker come last, so a live folder never names a missing file.
    files = {**_for_git(folder), **_host_files(config, site.build), **site.files}
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    if earlier and earlier != site.build:
        shutil.rmtree(folder / earlier, ignore_errors=True)
    for path in (*folder.glob("voice/model-*"), *folder.glob("voice/words-*")):
        if f"voice/{path.name}" not in files:
            path.unlink()


def _for_git(folder: Path) -> dict[str, bytes]:
    """The owner's own attributes stay. Ours go last, since the last line to match wins."""
    theirs = folder / ".gitattributes"
    lines = theirs.read_bytes().splitlines() if theirs.exists() else []
    lines = [*(line for line in lines if line != _KEEP_BYTES), _KEEP_BYTES]
    return {".gitattributes": b"\n".join(lines) + b"\n", ".nojekyll": b""}


def _host_files(config: SiteConfig, build: str) -> dict[str, bytes]:
    """The model's `url` stays as its name, by which a phone knows that it has this one already."""
    files = {address: path.read_bytes() for address, path in config.files().items()}
    description = config.describe(build)
    if model := description["voice_model"]:
        archive, stem = files.pop(model["url"]), model["url"].removesuffix(".zip")
        parts = {
            f"{stem}-{number}.bin": archive[start : start + PART_BYTES]
            for number, start in enumerate(range(0, len(archive), PART_BYTES), 1)
        }
        model["parts"] = list(parts)
        files |= parts
    return {**files, "site.json": json.dumps(description).encode()}
