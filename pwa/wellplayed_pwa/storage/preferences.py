"""What this device's owner has chosen, and what they have already seen."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from wellplayed_engine.records import Malformed, from_data, parse_json, to_json
from wellplayed_pwa.storage.store import Store

KEY = "preferences"


@dataclass(frozen=True)
class Preferences:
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
    sounds: bool = True
    taught: tuple[str, ...] = ()
    """The steps of play that have had their line of explanation."""
    recent_cards: tuple[str, ...] = ()


async def read(store: Store, known: Preferences | None = None) -> Preferences:
    """Field by field, so that one unreadable choice costs only itself."""
    preferences = known or Preferences()
    with suppress(Malformed):
        stored = parse_json(await store.get(KEY) or "{}")
        for name, value in stored.items() if isinstance(stored, dict) else ():
            with suppress(Malformed):
                checked = getattr(from_data(Preferences, {name: value}), name)
                preferences = replace(preferences, **{name: checked})
    return preferences


async def write(store: Store, preferences: Preferences) -> None:
    await store.write({KEY: to_json(preferences)})
