"""The player's own packs, by name. A game keeps its own copy, so these may change or go.

own-pack/NAME           a Label, so that listing packs never reads one
own-pack-content/NAME   the pack, in the label's format
"""

from contextlib import suppress
from dataclasses import dataclass

from wellplayed_engine.packs import Pack, PackError, pack_from_data
from wellplayed_engine.serialization import Malformed, parse_json, read_or_none, to_json
from wellplayed_pwa.storage.store import Changes, Store

FORMAT = 1
_LABEL, _CONTENT = "own-pack/", "own-pack-content/"


@dataclass(frozen=True)
class Label:
    format: int
    digest: str
    cards: int
    habits: int

    @classmethod
    def of(cls, pack: Pack) -> "Label":
        return cls(FORMAT, pack.digest, len(pack.cards), len(pack.habits))


async def labels(store: Store) -> dict[str, Label | None]:
    """Every pack by name; None for one that is damaged, or from a newer version of the app."""
    stored = await store.scan(_LABEL)
    return {key.removeprefix(_LABEL): _label(stored[key]) for key in sorted(stored, key=str.lower)}


async def label_of(store: Store, name: str) -> Label | None:
    return _label(await store.get(_LABEL + name) or "")


async def read(store: Store, name: str) -> Pack:
    """Raises `PackError`, with one sentence, if the pack has gone or cannot be read."""
    label = await store.get(_LABEL + name)
    if label is None:
        raise PackError(f"The pack {name} is no longer on this device.")
    if _label(label):
        with suppress(Malformed, PackError):
            return pack_from_data(parse_json(await store.get(_CONTENT + name) or ""))
    raise PackError(f"The pack {name} cannot be read. Import it again.")


def changes_for(pack: Pack) -> dict[str, str]:
    """What to write in order to keep a pack, in place of any that has its name."""
    return {_LABEL + pack.name: to_json(Label.of(pack)), _CONTENT + pack.name: to_json(pack)}


def removal(name: str) -> Changes:
    return {_LABEL + name: None, _CONTENT + name: None}


def _label(text: str) -> Label | None:
    label = read_or_none(Label, text)
    return label if label and label.format == FORMAT else None
