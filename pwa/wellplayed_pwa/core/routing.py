"""Which function answers which path. Paths are only names: they never reach a network."""

import re
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar
from urllib.parse import unquote

from wellplayed_pwa.core.actions import Action


@dataclass(frozen=True)
class Screen:
    template: str
    values: dict[str, Any] = field(default_factory=dict)
    scene: str = ""
    """Names what the buttons mean just now, if that changes within one path."""
    live: bool = False
    """A game is being played here: its clock runs, and the display stays awake."""
    earlier_scene: str = ""
    """One whose buttons still mean the same, so that a tap from it counts too."""


@dataclass(frozen=True)
class Redirect:
    path: str
    forget: bool = False
    """Build every part anew first, so that nothing is remembered."""


Answer = Screen | Redirect | Action | None
"""An action is done as if its button had been pressed. None shows the current screen afresh."""
Handler = Callable[..., Awaitable[Answer]]
Kind = Literal["screen", "tap", "signal"]
H = TypeVar("H", bound=Handler)


class Abort(Exception):
    """What a path names is not there, so this answers in place of its handler."""

    def __init__(self, answer: Answer) -> None:
        self.answer = answer


@dataclass(frozen=True)
class Route:
    kind: Kind
    pattern: re.Pattern[str]
    handler: Handler


class Routes:
    """A path may have `<parameters>`. `Parts.call` says what a handler is given."""

    def __init__(self, others: Iterable["Routes"] = ()) -> None:
        self._routes: list[Route] = [route for other in others for route in other._routes]

    def screen(self, path: str) -> Callable[[H], H]:
        """A GET. It runs again whenever the screen is refreshed."""
        return self._adder("screen", path)

    def tap(self, path: str) -> Callable[[H], H]:
        """A POST from a button or form. It is dropped if its scene has already gone."""
        return self._adder("tap", path)

    def signal(self, path: str) -> Callable[[H], H]:
        """A POST from one of the page's scripts, which holds whatever is showing."""
        return self._adder("signal", path)

    def find(self, method: str, path: str) -> tuple[Route, list[str]] | None:
        for route in self._routes:
            fits_method = (route.kind == "screen") == (method == "GET")
            if fits_method and (found := route.pattern.fullmatch(path)):
                return route, [unquote(each) for each in found.groups()]
        return None

    def _adder(self, kind: Kind, path: str) -> Callable[[H], H]:
        def add(handler: H) -> H:
            pattern = re.compile(re.sub(r"<\w+>", "([^/]+)", path))
            self._routes.append(Route(kind, pattern, handler))
            return handler

        return add
