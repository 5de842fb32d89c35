"""What a screen tells the microphone and the narrator."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from wellplayed_engine.game import Event
from wellplayed_pwa.core import Screen
from wellplayed_voice.hearing.menu import Menu

FREQUENT_SOUNDS = ("roll", "flip")
SOUNDS = ("won", "lost", "hit", "heard", "ask", *FREQUENT_SOUNDS)
"""Of several that one moment earns, only the first is played."""


@dataclass(frozen=True)
class SpokenScreen(Screen):
    menu: Menu = field(default_factory=Menu)
    """What can be said away from a table, besides its buttons. At one, the rules make the menu."""
    summary: Sequence[str] = ()
    """What the narrator says away from a table. With none, it reads out the buttons."""
    needs_words: bool = False
    """It shows what the speech model cannot hear, even while the microphone is off."""
    sound_of: Callable[[Event, int], str | None] = lambda event, seat: None
    """The sound that marks an event of one of this device's seats."""
    reader: int | None = None
    """The seat that reads cards out, in a game that has one."""
