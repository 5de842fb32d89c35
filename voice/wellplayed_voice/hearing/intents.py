"""How each intent is met. intents.toml explains the fields."""

import tomllib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files

SELECTING = ("select", "correct")
"""The intents that take what the sentence names."""


@dataclass(frozen=True)
class Intent:
    anywhere: bool = False
    question: str = ""
    command: str = ""
    presses: Sequence[str] = ()
    reply: str = ""
    resumes: bool = False
    hushes: bool = False
    casual: bool = False
    impossible: str = ""


_ROWS = tomllib.loads(files(__package__).joinpath("intents.toml").read_text("utf-8"))
INTENTS = defaultdict(Intent, {name: Intent(**row) for name, row in _ROWS.items()})
