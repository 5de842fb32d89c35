"""What the narrator says. The same lines are its captions, and what a screen reader announces.

>>> from wellplayed_engine import Command, Match, Seat, Setup
>>> match = Match(Setup("calories", (Seat("Ana"), Seat("Sam"))), seed=1)
>>> entries = match.play(Command("pause"))
>>> script = script_for(match.position, match.pack, Style(listening=True))
>>> script.news(entries), script.prompt()
([], ['The game is paused.', 'Say “resume”.'])
"""

from typing import Any

from wellplayed_engine import Position
from wellplayed_engine.packs import Pack
from wellplayed_voice.narration.calories import CaloriesScript
from wellplayed_voice.narration.script import Cue, Script, Style
from wellplayed_voice.narration.years import YearsScript

__all__ = ["Cue", "Script", "Style", "script_for"]

_SCRIPTS: dict[str, type[Script[Any]]] = {"calories": CaloriesScript, "years": YearsScript}


def script_for(position: Position, pack: Pack, style: Style) -> Script[Any]:
    return _SCRIPTS[position.game](position, pack, style)
