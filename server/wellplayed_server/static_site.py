"""Writes the site to a folder that any static host can serve, and that git leaves as it is."""

import errno
import json
import re
import shutil
from pathlib import Path

from wellplayed_pwa.site import Site
from wellplayed_server.site import site_json
from wellplayed_server.voice_model import PhoneModel

PART_BYTES = 20 * 2**20
"""Cloudflare Pages refuses a file over 25 MiB."""
_KEEP_BYTES = b"* -text"
"""Phones check each file's hash, so git must not convert its line endings."""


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
    raise OSError(errno.ENOTEMPTY, "it holds other files. Export to a new or empty folder")


def write(folder: Path, site: Site, model: PhoneModel | None) -> None:
    earlier = earlier_build(folder)
    # The page and the service worker come last, so a live folder never names a missing file.
    files = {**_for_git(folder), **_host_files(site, model), **site.files}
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


def _host_files(site: Site, model: PhoneModel | None) -> dict[str, bytes]:
    """The model's `url` stays as its name, by which a phone knows that it has this one already."""
    files, description = {}, site_json(site, model, rooms=False)
    if model:
        archive, listed = model.archive.read_bytes(), description["voice_model"]
        for number, start in enumerate(range(0, len(archive), PART_BYTES), 1):
            files[f"voice/{model.archive.stem}-{number}.bin"] = archive[start : start + PART_BYTES]
        listed["parts"] = list(files)
        files[listed["words"]] = model.words.read_bytes()
    return {**files, "site.json": json.dumps(description).encode()}
