"""What this device's owner has chosen, and what they have already seen."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from wellplayed_engine.serialization import Malformed, from_data, parse_json, to_json
from wellplayed_pwa.storage.store import Store

KEY = "preferences"


@dataclass
class StoredPreferences:
    format: int = 1
    adult: bool = False
    name: str = ""
    """The one last given to a room."""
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
