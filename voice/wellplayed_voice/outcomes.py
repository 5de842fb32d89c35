"""What hearing a phrase can come to."""

from dataclasses import dataclass

from wellplayed_engine import Command


@dataclass(frozen=True)
class Action:
    """Something for the app to do that is no move in a game.

    Its type and value are those of a table in phrases.toml, such as `start` with "years".
    """

    type: str
    value: int | str | None = None


Meaning = Command | Action


@dataclass(frozen=True)
class Do:
    meaning: Meaning
    label: str
    """What was understood, to show and to say back: "option two, Latte"."""


@dataclass(frozen=True)
class Ask:
    """The listener is unsure. It takes "yes" for the first, and after a "no" offers the second."""

    first: Do
    second: Do | None = None

    @property
    def sentence(self) -> str:
        return f"Did you mean {self.first.label}?"


@dataclass(frozen=True)
class Explain:
    """The phrase was clear, but it is not allowed now."""

    sentence: str


Outcome = Do | Ask | Explain
