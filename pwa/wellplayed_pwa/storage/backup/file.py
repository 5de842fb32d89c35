"""The backup's format: JSON Lines in plain ASCII, so that no change of encoding can alter it.

There may be any number of games, so they are written and read a line at a time.
"""

import codecs
import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from typing import Any, TypeVar

from wellplayed_engine import Save
from wellplayed_engine.packs import Pack, PackError, pack_from_data
from wellplayed_engine.packs.model import digest_of
from wellplayed_engine.plan import Plan
from wellplayed_engine.saves import check_format
from wellplayed_engine.serialization import (
    Malformed,
    from_data,
    from_stored,
    parse_json,
    to_data,
    to_json,
)
from wellplayed_pwa.storage.games import RawGame, Summary
from wellplayed_pwa.storage.setups import Draft

KIND = "Well Played backup"
FORMAT = 2
MAX_LINE_MEGABYTES = 64
_OPENING_CHARACTERS = 200
_CUT_SHORT = "it is cut short or damaged, so try another copy"
_CHANGED = "it has been damaged or edited since it was saved"

T = TypeVar("T")
Chunks = Callable[[], Iterable[bytes]]


@dataclass(frozen=True)
class SavedSetup:
    name: str
    draft: Draft


@dataclass(frozen=True)
class Library:
    """All that a backup holds besides its games."""

    packs: tuple[Pack, ...]
    plans: tuple[Plan, ...]
    setups: tuple[SavedSetup, ...]

    @property
    def counts(self) -> Counter[str]:
        return Counter(
            {"pack": len(self.packs), "plan": len(self.plans), "set-up": len(self.setups)}
        )


@dataclass(frozen=True)
class Backup:
    library: Library
    game_packs: dict[str, str]
    """As JSON, by digest."""
    game_count: int
    games: Iterator[RawGame]
    """Read as they are asked for, so this too can raise Malformed."""


class Writer:
    """The file is its `opening`, each `game` after its `game_pack`, and its `closing`."""

    def __init__(self) -> None:
        self._checksum = hashlib.sha256()

    def opening(self, library: Library) -> str:
        items = chain(
            [{"kind": KIND, "format": FORMAT}],
            ({"pack": pack} for pack in library.packs),
            ({"plan": plan.to_data()} for plan in library.plans),
            ({"setup": setup} for setup in library.setups),
        )
        return "".join(self._line(to_json(item)) for item in items)

    def game_pack(self, pack_json: str) -> str:
        return self._line(f'{{"game_pack":{pack_json}}}')

    def game(self, game: RawGame) -> str:
        return self._line(to_json({"game": game}))

    def closing(self) -> str:
        return to_json({"checksum": self._checksum.hexdigest()}) + "\n"

    def _line(self, text: str) -> str:
        self._checksum.update(text.encode())
        return text + "\n"


def read(chunks: Chunks) -> Backup:
    """Raises Malformed, with a clause that says why, unless the whole file is as it was saved."""
    opening = next(_decoded(chunks), "").lstrip()[:_OPENING_CHARACTERS]
    # An editor that sorts the keys of format 1 puts its checksum first.
    if not (opening.startswith("{") and (KIND in opening or '"checksum"' in opening)):
        raise Malformed(f"it is not a {KIND}")
    heading = {}
    with suppress(Malformed):
        heading = parse_json(opening.partition("\n")[0])
    if not heading:
        return _read_format_1(chunks)
    check_format(heading, FORMAT, "a backup")
    return _read_lines(chunks)


def _read_lines(chunks: Chunks) -> Backup:
    checksum, last, others, game_count = hashlib.sha256(), "", [], 0
    for line in _lines(chunks):
        checksum.update(last.encode())
        if (last := line).startswith('{"game":'):
            game_count += 1
        else:
            others.append(line)
    if not (last.startswith('{"checksum":') and last.endswith("}")):
        raise Malformed(_CUT_SHORT)
    if checksum.hexdigest() not in last:
        raise Malformed(_CHANGED)

    sections = defaultdict(list)
    for item in map(parse_json, others):
        for kind, data in item.items() if isinstance(item, dict) else ():
            sections[f"{kind}s"].append(data)
    game_packs = {digest_of(text): text for text in map(to_json, sections["game_packs"])}

    def game(line: str) -> RawGame:
        raw = RawGame.from_data(parse_json(line)["game"])
        if raw.save["pack"] not in game_packs:
            raise Malformed("its pack is missing")
        return raw

    lines = (line for line in _lines(chunks) if line.startswith('{"game":'))
    return Backup(_library(sections), game_packs, game_count, _each(lines, "games", game))


def _read_format_1(chunks: Chunks) -> Backup:
    """One JSON object, whose games have no summaries, and so must be replayed."""
    try:
        whole = parse_json("".join(_decoded(chunks)))
    except Malformed:
        raise Malformed(_CUT_SHORT) from None
    if whole.get("kind") != KIND:
        raise Malformed(f"it is not a {KIND}")
    check_format(whole, FORMAT, "a backup")
    contents = whole.get("contents")
    if whole.get("checksum") != digest_of(json.dumps(contents, sort_keys=True)):
        raise Malformed(_CHANGED)
    for name in ("games", "game_packs", "packs", "plans", "setups"):
        if not (isinstance(contents, dict) and isinstance(contents.get(name), list)):
            raise Malformed(f"it has no list of {name}")
    listed = _each(contents["game_packs"], "game_packs", lambda data: from_data(Pack, data))
    packs = {pack.digest: pack for pack in listed}

    def game(data: Any) -> RawGame:
        save = Save.from_data(data)
        if save.pack not in packs:
            raise Malformed("its pack is missing")
        played = from_data(int, data.pop("played", None), "played")
        about = {key: data.pop(key, None) for key in ("id", "challenge")}
        summary = to_data(Summary.of(save.position(packs[save.pack]), played))
        return RawGame.from_data(about | {"summary": summary, "save": data})

    game_packs = {digest: to_json(pack) for digest, pack in packs.items()}
    games = _each(contents["games"], "games", game)
    return Backup(_library(contents), game_packs, len(contents["games"]), games)


def _decoded(chunks: Chunks) -> Iterator[str]:
    """An editor may have saved the file again, with a byte-order mark or as UTF-16."""
    rest = iter(chunks())
    first = next(rest, b"")
    return codecs.iterdecode(chain([first], rest), json.detect_encoding(first), "replace")


def _lines(chunks: Chunks) -> Iterator[str]:
    unfinished = ""
    for text in chain(_decoded(chunks), "\n"):
        *lines, unfinished = (unfinished + text).split("\n")
        yield from filter(None, map(str.strip, lines))
        if len(unfinished) > MAX_LINE_MEGABYTES * 2**20:
            raise Malformed(f"one thing in it is damaged, or larger than {MAX_LINE_MEGABYTES} MB")


def _library(sections: dict[str, list[Any]]) -> Library:
    return Library(
        tuple(_each(sections["packs"], "packs", pack_from_data)),
        tuple(_each(sections["plans"], "plans", Plan.from_data)),
        tuple(_each(sections["setups"], "setups", _setup)),
    )


def _each(items: Iterable[Any], section: str, read_one: Callable[[Any], T]) -> Iterator[T]:
    for number, data in enumerate(items, 1):
        try:
            yield read_one(data)
        except (Malformed, PackError) as error:
            reason = str(error).partition("\n")[0].rstrip(".")
            raise Malformed(f"number {number} of its {section} is unreadable: {reason}") from None


def _setup(data: Any) -> SavedSetup:
    return from_stored(SavedSetup, data, "set-up", draft=lambda draft, _: Draft.from_data(draft))
