"""What set-up asks about a game."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from wellplayed_engine.prose import listed
from wellplayed_engine.seats import Level
from wellplayed_pwa.screens.common.choices import Choice, chosen


@dataclass(frozen=True)
class Questions:
    main: tuple[Choice, ...]
    more: tuple[Choice, ...]
    levels: dict[Level, str]
    """Empty in a game that has no computer players."""
    unasked: tuple[str, ...] = ()
    """Fields that the game's own screens set, and that a room takes over too."""

    @property
    def all(self) -> tuple[Choice, ...]:
        return self.main + self.more

    def changed(self, settings: Any) -> list[Choice]:
        """Those under "More options" whose answer is not the default."""
        defaults = type(settings)()
        return [
            choice
            for choice in self.more
            if getattr(settings, choice.field) != getattr(defaults, choice.field)
        ]

    def stated(self, settings: Any) -> list[str]:
        """The answers to the main questions, and any other that has been changed."""
        asked = (each for each in (*self.main, *self.changed(settings)) if each.applies(settings))
        # Through the API, a room can have a value that no button sets.
        return [
            f"{each.label}: {listed(each.labels_set(settings)) or getattr(settings, each.field)}"
            for each in asked
        ]

    def answered(self, settings: Any, form: Mapping[str, str]) -> Any:
        """The settings with the form's answer, and with what no longer applies at its default."""
        defaults = type(settings)()
        settings = replace(settings, **chosen(self.all, settings, form))
        idle = (choice.field for choice in self.all if not choice.applies(settings))
        return replace(settings, **{field: getattr(defaults, field) for field in idle})
