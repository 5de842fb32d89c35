"""Entries as they are stored and sent: in the form that anyone may see, with any secret apart."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from wellplayed_engine import Entry
from wellplayed_engine.log import mask
from wellplayed_engine.room import Room
from wellplayed_engine.serialization import to_json
from wellplayed_server.store import Step


class EncodedEntry(NamedTuple):
    """An entry as JSON, written once for every phone that is sent it."""

    version: int
    stored_at: int
    public: str
    whole: str
    insiders: tuple[int, ...] = ()
    """The phones that may see it whole."""

    def json_for(self, phone: int | None, now: int | None) -> str:
        """Given the wall time, it says how old it is."""
        text = self.whole if phone in self.insiders else self.public
        return text if now is None else f'{text[:-1]},"age":{max(now - self.stored_at, 0)}}}'


def encode(room: Room, entry: Entry, stored_at: int) -> EncodedEntry:
    whole = to_json(entry.to_data())
    if not entry.event.secret:
        return EncodedEntry(entry.version, stored_at, whole, whole)
    holder = room.members.places[entry.event.seats_named[0]].phone
    public = to_json(mask(entry, ()).to_data())
    return EncodedEntry(
        entry.version, stored_at, public, whole, () if holder is None else (holder,)
    )


def to_stored(entries: Iterable[EncodedEntry]) -> str:
    return f"[{','.join(map(_stored, entries))}]"


def from_stored(step: Step) -> list[EncodedEntry]:
    return [_from_item(item, step.stored_at) for item in json.loads(step.entries)]


def _stored(entry: EncodedEntry) -> str:
    if entry.public == entry.whole:
        return entry.whole
    return f'{{"public":{entry.public},"whole":{entry.whole},"insiders":{to_json(entry.insiders)}}}'


def _from_item(item: dict[str, Any], stored_at: int) -> EncodedEntry:
    if "version" in item:
        text = to_json(item)
        return EncodedEntry(item["version"], stored_at, text, text)
    public, whole = to_json(item["public"]), to_json(item["whole"])
    return EncodedEntry(item["whole"]["version"], stored_at, public, whole, tuple(item["insiders"]))
