"""Entries as they are stored and sent: in the form that anyone may see, with any secret apart."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from wellplayed_engine import Entry
from wellplayed_engine.log import mask
from wellplayed_engine.room import Room
from wellplayed_engine.serialization import to_json


class EncodedEntry(NamedTuple):
    """An entry as JSON, written once for every phone that is sent it."""

    version: int
    public: str
    whole: str
    insiders: tuple[int, ...] = ()

    def json_for(self, phone: int | None) -> str:
        return self.whole if phone in self.insiders else self.public


def encode(room: Room, entry: Entry) -> EncodedEntry:
    whole = to_json(entry.to_data())
    if entry.event.masked(()) is entry.event:
        return EncodedEntry(entry.version, whole, whole)
    event, members = entry.event, room.members
    holders = {members.places[seat].phone for seat in event.seats_named}
    insiders = [
        phone
        for phone in members.phones
        if phone in holders and event.masked(members.seats_of(phone)) == event
    ]
    return EncodedEntry(entry.version, to_json(mask(entry, ()).to_data()), whole, tuple(insiders))


def to_stored(entries: Iterable[EncodedEntry]) -> str:
    return f"[{','.join(map(_stored, entries))}]"


def from_stored(text: str) -> list[EncodedEntry]:
    return [_from_item(item) for item in json.loads(text)]


def _stored(entry: EncodedEntry) -> str:
    if entry.public == entry.whole:
        return entry.whole
    return f'{{"public":{entry.public},"whole":{entry.whole},"insiders":{to_json(entry.insiders)}}}'


def _from_item(item: dict[str, Any]) -> EncodedEntry:
    if "version" in item:
        text = to_json(item)
        return EncodedEntry(item["version"], text, text)
    public, whole = item["public"], item["whole"]
    return EncodedEntry(public["version"], to_json(public), to_json(whole), tuple(item["insiders"]))
