"""What can be said in Six Cards."""

from collections.abc import Sequence
from typing import ClassVar

from wellplayed_engine import Command
from wellplayed_engine.six import GameState
from wellplayed_voice.hearing.game import GameHearing
from wellplayed_voice.hearing.names import Sayable


class SixHearing(GameHearing[GameState]):
    moves: ClassVar = {
        **dict.fromkeys(("next", "start", "resume", "skip", "done"), ("next",)),
        **dict.fromkeys(("no", "undo", "go_back"), ("cancel",)),
        "reveal": ("reveal",),
        "yes": ("next",),
    }

    @property
    def options(self) -> tuple[Sayable, ...]:
        return self.state.card.options if self.state.card else ()

    @property
    def round(self) -> object:
        return self.state.number

    def awaited(self) -> Sequence[int]:
        return [seat for seat in self.state.waiting if seat in self.held]

    def speakers(self, command: Command, able: list[int]) -> list[int]:
        """Whoever chose last is the one to take a choice back."""
        ours = [seat for seat in able if seat in self.held]
        return ours[-1:] if command.type == "cancel" or not self.awaited() else [self.awaited()[0]]

    def retraction(self, command: Command) -> Command | None:
        mendable = command.type == "choose" and self.state.open
        return Command("cancel", command.seat) if mendable else None
