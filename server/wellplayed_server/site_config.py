"""What one host adds to a build. It is no part of the build, so changing it forces no update."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wellplayed_server.voice_model import PhoneModel


@dataclass(frozen=True)
class SiteConfig:
    rooms: bool
    model: PhoneModel | None

    def files(self) -> dict[str, Path]:
        """By their address in the site."""
        paths = (self.model.archive, self.model.words) if self.model else ()
        return {_address(path): path for path in paths}

    def describe(self, build: str) -> dict[str, Any]:
        """The content of `site.json`."""
        model = self.model and {
            "url": _address(self.model.archive),
            "words": _address(self.model.words),
            "bytes": self.model.archive.stat().st_size,
        }
        return {"build": build, "rooms": self.rooms, "voice_model": model}


def _address(path: Path) -> str:
    return f"voice/{path.name}"
