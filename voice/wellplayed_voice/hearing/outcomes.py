"""What hearing a sentence can come to."""

from collections.abc import Hashable
from dataclasses import dataclass

from wellplayed_engine import Command


@dataclass(frozen=True)
class AppCommand:
    """Something for the app to do that is no move in a game."""

    type: str
    value: Hashable = None


Meaning = Command | AppCommand
YES, NO, HUSH = AppCommand("yes"), AppCommand("no"), AppCommand("hush")


@dataclass(frozen=True)
class Query:
    """The value of the AppCommand "question". `Script.answer` lists the kinds."""

    kind: str
    about: str | int | None = None
    seat: int | None = None


@dataclass(frozen=True)
class Do:
    meaning: Meaning
    label: str
    """What was understood, to show and to ask about: "option two, Latte"."""
    first: Command | None = None
    """Clears the way for it, as cancelling one choice does for another."""
    then: Command | None = None


@dataclass(frozen=True)
class Say:
    """A question, some help, or the reason that the rules refuse a move."""

    sentence: str
    about: Meaning | None = None
    """What was understood, if this replies to something that is not done as it stands."""


@dataclass(frozen=True)
class Ask:
    """A request that needs a second word, as ending a game does. The listener asks for it."""

    question: str
    choices: tuple[Do, ...]
    """ "Yes" takes the first."""
    at_once: Do | None = None
    about: Meaning | None = None


Outcome = Do | Say
Verdict = Do | Say | Ask
