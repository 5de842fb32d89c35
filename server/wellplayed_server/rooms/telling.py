"""Entries as they are stored and sent: in the form that anyone may see, with any secret apart."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from wellplayed_engine import Entry
from wellplayed_engine.log import mask
from wellplayed_engine.records import to_json
from wellplayed_engine.room import Room


class Told(NamedTuple):
    """An entry as JSON, written once for every phone that is sent it."""

    version: int
    public: str
    whole: str
    insiders: tuple[int, ...] = ()

    def to(self, phone: int | None) -> str:
        return self.whole if phone in self.insiders else self.public


def tell(room: Room, entry: Entry) -> Told:
    whole = to_json(entry.to_data())
    if entry.event.masked(()) is entry.event:
        return Told(entry.version, whole, whole)
    members = room.members
    insiders = (phone for phone in members.phones if mask(entry, members.seats_of(phone)) == entry)
    return Told(entry.version, to_json(mask(entry, ()).to_data()), whole, tuple(insiders))


def to_stored(told: Iterable[Told]) -> str:
    return f"[{','.join(map(_stored, told))}]"


def from_stored(text: str) -> list[Told]:
    return [_told(item) for item in json.loads(text)]


def _stored(told: Told) -> str:
    if told.public == told.whole:
        return told.whole
    return f'{{"public":{told.public},"whole":{told.whole},"insiders":{to_json(told.insiders)}}}'


def _told(item: dict[str, Any]) -> Told:
    if "version" in item:
        text = to_json(item)
        return Told(item["version"], text, text)
    public, whole = item["public"], item["whole"]
    return Told(public["version"], to_json(public), to_json(whole), tuple(item["insiders"]))
