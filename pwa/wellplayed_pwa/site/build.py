"""Gathers the site in memory, and names it by its content.

Everything that runs lives in a folder named for the build, so two builds can never mix. Beside
that folder stand the few files whose address must not change: the page, the service worker, the
manifest and its icons.
"""

import hashlib
import importlib.metadata
import json
import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jinja2

from wellplayed_engine.games import GAMES
from wellplayed_pwa.app import first_screen
from wellplayed_pwa.site import wheel
from wellplayed_pwa.site.headers import POLICY, headers_for

Files = dict[str, bytes]

_HERE = Path(__file__).parent
_STATIC = _HERE.parent / "static"
_LIBRARIES = ("markupsafe", "jinja2", "segno")
_OWN = ("wellplayed_phone", "wellplayed_cards")
_ON_DEMAND_WHEELS = {
    "charset_normalizer": ("charset_normalizer",),
    "openpyxl": ("et_xmlfile", "openpyxl"),
    "wellplayed_foods": ("wellplayed_foods",),
    "wellplayed_intents": ("wellplayed_intents",),
}
_FETCHED_WHEN_USED = re.compile("/vendor/vosk/|^licences/")


class IncompleteInstall(RuntimeError):
    """The package's build hook has not run."""


@dataclass(frozen=True)
class Site:
    build: str
    files: Mapping[str, bytes]


def build_site() -> Site:
    if not (_STATIC / "vendor/pyodide").is_dir():
        raise IncompleteInstall("Pyodide is missing. Install Well Played again with pip.")
    code, screen = _code(), first_screen()
    fixed = {
        **wheel.read_folder(_HERE / "public"),
        "notices.txt": _notices(),
        "manifest.webmanifest": _manifest(),
    }
    makers = {path.name: path.read_bytes() for path in _HERE.iterdir() if path.is_file()}
    build = _name({**code, **fixed, **makers, "screen": screen.encode()})
    files = {**fixed, **{f"{build}/{path}": content for path, content in code.items()}}
    files["index.html"] = _page(build, code, screen)
    files["sw.js"] = _service_worker(build, files)
    return Site(build, files)


def _manifest() -> bytes:
    manifest = json.loads((_HERE / "manifest.json").read_bytes())
    for name, rules in GAMES.items():
        icon = {"src": f"icons/{name}.png", "sizes": "96x96", "type": "image/png"}
        shortcut = {"name": rules.title, "url": f"./?open=/new/{name}", "icons": [icon]}
        manifest.setdefault("shortcuts", []).append(shortcut)
    return json.dumps(manifest, indent=2).encode()


def _notices() -> bytes:
    """From the root of a checkout, or else from where pip keeps a package's licence files."""
    name = "THIRD-PARTY-NOTICES.md"
    if (in_checkout := _HERE.parents[2] / name).is_file():
        return in_checkout.read_text("utf-8").encode()
    text = importlib.metadata.distribution("wellplayed").read_text(f"licenses/{name}")
    return (text or "").encode()


def _code() -> Files:
    files = {
        path: data
        for path, data in wheel.read_folder(_STATIC).items()
        if not path.endswith(".d.ts")
    }
    files["css/app.css"] = _stylesheet()
    return files | wheel.packed_wheels()


def _stylesheet() -> bytes:
    """Every feature's in one, from the most general to the most particular."""
    sheets = {
        f"{folder}/{name}": content
        for folder in ("screens/common", "screens", "games", "site")
        for name, content in wheel.read_folder(_HERE.parent / folder).items()
    }
    return b"\n".join(content for path, content in sheets.items() if path.endswith(".css"))


def _name(files: Files) -> str:
    digests = {path: hashlib.sha256(content).hexdigest() for path, content in files.items()}
    return hashlib.sha256(json.dumps(digests, sort_keys=True).encode()).hexdigest()[:12]


def _page(build: str, code: Files, screen: str) -> bytes:
    template = jinja2.Template((_HERE / "shell.html").read_text("utf-8"), autoescape=True)
    page: str = template.render(build=build, policy=POLICY, wheels=_wheels(code), screen=screen)
    return page.encode()


def _wheels(code: Files) -> dict[str, Any]:
    """What the worker installs, and how many bytes it fetches in order to start."""
    paths = {posixpath.basename(path).split("-")[0]: path for path in code if ".whl" in path}
    libraries, own = ([paths[name] for name in names] for names in (_LIBRARIES, _OWN))
    runtime = [path for path in code if "/pyodide/" in path and not path.endswith(".mjs")]
    return {
        "installer": paths["micropip"],
        "libraries": libraries,
        "own": own,
        "onDemand": {
            name: [paths[part] for part in parts] for name, parts in _ON_DEMAND_WHEELS.items()
        },
        "bytes": sum(len(code[path]) for path in [*runtime, paths["micropip"], *libraries, *own]),
    }


def _service_worker(build: str, files: Files) -> bytes:
    listing = [
        {
            "path": path,
            "hash": hashlib.sha256(content).hexdigest(),
            "bytes": len(content),
            "headers": headers_for(path),
            "optional": bool(_FETCHED_WHEN_USED.search(path)),
        }
        for path, content in files.items()
    ]
    preamble = f"const BUILD = {json.dumps(build)};\nconst FILES = {json.dumps(listing)};\n\n"
    return preamble.encode() + (_HERE / "sw.js").read_bytes()
