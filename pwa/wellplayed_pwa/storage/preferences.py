"""What this device's owner has chosen, and what they have already seen."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeVar

from wellplayed_engine.recordbook import Result
from wellplayed_engine.seats import Seat, clean_name, same_name
from wellplayed_engine.serialization import Malformed, from_data, parse_json, to_json
from wellplayed_pwa.storage.store import Store

KEY = "preferences"
UNNAMED = "Player 1"
Named = TypeVar("Named", Seat, Result)


@dataclass
class StoredPreferences:
    format: int = 1
    adult: bool = False
    name: str = ""
    """The one last given to a room."""
    owner: str | None = None
    """Whose phone this is. None until they have been asked, and empty if they would not say."""
    theme: Literal["auto", "light", "dark"] = "auto"
    big_text: bool = False
    kilojoules: bool = False
    listening: Literal["normal", "push", "name"] = "normal"
    microphone: str = ""
    narrator: Literal["auto", "on", "off"] = "auto"
    narration: Literal["full", "brief"] = "full"
    voice: str = ""
    """The name of the narrator's voice, if one was picked."""
    pace: Literal[70, 85, 100, 120, 150] = 100
    """The narrator's, as a percentage of the voice's own. So is `volume`."""
    volume: Literal[25, 50, 75, 100] = 100
    whole_screen: Literal["off", "on", "earbuds"] = "off"
    """Whether a game's screen is one button, and whether the earbuds' buttons press it too."""
    sounds: bool = True
    locked_bells: bool = False
    """Whether a class's bells go on behind a locked screen."""
    mix: int = 0
    """The seed of the next class to be generated."""
    taught: tuple[str, ...] = ()
    """The steps of play that have had their line of explanation."""
    told: tuple[str, ...] = ()
    """The narrator's hints and facts, each as often as it has been heard."""
    install_shown: bool = False
    recent_cards: tuple[str, ...] = ()


class Preferences(StoredPreferences):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store

    @property
    def owner_name(self) -> str:
        return self.owner or UNNAMED

    def with_owner(self, seats: tuple[Named, ...]) -> tuple[Named, ...]:
        """The owner is "Player 1", unless they are there under their own name."""
        name = self.owner_name
        if any(same_name(seat.name, name) for seat in seats):
            return seats
        return tuple(replace(seat, name=name) if seat.name == UNNAMED else seat for seat in seats)

    async def name_owner(self, typed: str) -> None:
        """Raises BadName."""
        await self.change(owner=typed.strip() and clean_name(typed))

    async def load(self) -> None:
        self._take(await self._store.get(KEY))

    async def change(self, **changes: Any) -> None:
        async def work(transaction: Store) -> None:
            self._take(await transaction.get(KEY))
            vars(self).update(changes)
            await transaction.write({KEY: to_json(self)})

        await self._store.update(work)

    def _take(self, text: str | None) -> None:
        """Field by field, so that one unreadable choice costs only itself."""
        with suppress(Malformed):
            stored = parse_json(text or "{}")
            for name, value in stored.items() if isinstance(stored, dict) else ():
                with suppress(Malformed):
                    setattr(self, name, getattr(from_data(StoredPreferences, {name: value}), name))
