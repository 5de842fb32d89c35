"""Gather the pictures that the app uses into one file. Run `python -m pwa.scripts.pictures`."""

import json
import re
from pathlib import Path

from wellplayed_engine.packs import pictures
from wellplayed_pwa.core.characters import characters

ROOT = Path(__file__).parents[2]
APP = ROOT / "pwa/wellplayed_pwa"
SPRITE = APP / "site/public/pictures.svg"
SOURCE = ROOT / "node_modules/@iconify-json/fluent-emoji-flat/icons.json"
_NAMED = re.compile(r"""picture\(["']([a-z0-9-]+)["']""")


def used() -> list[str]:
    sources = (path for pattern in ("*.html", "*.py") for path in APP.rglob(pattern))
    named = {name for path in sources for name in _NAMED.findall(path.read_text("utf-8"))}
    return sorted(named | pictures.known() | {each.face for each in characters().values()})


def main() -> None:
    drawings = json.loads(SOURCE.read_bytes())["icons"]
    symbols = "".join(
        f'<symbol id="picture-{name}" viewBox="0 0 32 32">{drawings[name]["body"]}</symbol>\n'
        for name in used()
    )
    SPRITE.write_bytes(f'<svg xmlns="http://www.w3.org/2000/svg">\n{symbols}</svg>\n'.encode())


if __name__ == "__main__":
    main()
