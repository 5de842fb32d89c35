"""What passes between the page and the screens."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

MEGABYTE = 2**20
_MOST_HELD = 64


@dataclass(frozen=True)
class Upload:
    name: str
    source: bytes | Iterable[bytes]
    """All of it, or something that gives it a megabyte at a time, as often as it is asked."""

    def chunks(self) -> Iterable[bytes]:
        return [self.source] if isinstance(self.source, bytes) else self.source

    @property
    def content(self) -> bytes:
        """Cut well past any limit, so that a huge file can be refused without being held."""
        return b"".join(islice(self.chunks(), _MOST_HELD + 1))


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    form: Mapping[str, str] = field(default_factory=dict)
    """The query and the body together."""
    files: Mapping[str, Upload] = field(default_factory=dict)
    device: Mapping[str, Any] = field(default_factory=dict)
    """Facts that only the page can know, such as whether the app is ready offline."""


@dataclass(frozen=True)
class Response:
    html: str | None
    """The new `#app` element, or None to leave the screen as it is."""
    effects: list[dict[str, Any]] = field(default_factory=list)
    """Work that only the page can do, each with a `name`: speak, vibrate, download..."""
    patch: str | None = None
    """A shorter way from the last answer's `html` to this one's, where there is one."""
    tick: int | None = None
    """Milliseconds until the page should send a tick."""
