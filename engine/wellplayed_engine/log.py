"""A game is an append-only log; a position is what the log adds up to."""

import functools
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from wellplayed_engine.game import Event, Game, State, replaced
from wellplayed_engine.games import GAMES, Setup, game_of
from wellplayed_engine.packs.model import Pack
from wellplayed_engine.seats import Seat
from wellplayed_engine.serialization import Malformed, from_data, to_data

# A log must replay for ever, so this may grow but never shrink.
UNDO_DEPTH = 10
BREATHER_MS = 2500


class Paused(Event):
    pass


class Resumed(Event):
    pass


class Undone(Event):
    pass


class HandedOver(Event):
    seat: int
    computer: bool


class MemberJoined(Event):
    seat: int
    name: str


class MemberLeft(Event):
    seat: int
    name: str


class SeatJoined(Event):
    overtakes = False
    name: str


_TABLE_EVENTS = (Paused, Resumed, Undone, HandedOver, MemberJoined, MemberLeft, SeatJoined)


@dataclass(frozen=True)
class Entry:
    """An event, numbered from 1, with its game time in milliseconds."""

    version: int
    at: int
    event: Event

    def to_data(self) -> dict[str, Any]:
        head = {"version": self.version, "at": self.at, "type": self.event.type}
        return {**head, **to_data(self.event)}

    @classmethod
    def from_data(cls, game: str, data: Any) -> "Entry":
        version, at, name, fields = entry_parts(data)
        if name not in _event_types(game):
            raise Malformed(f"event {version} is of an unknown type, {name[:40]!r}")
        return cls(version, at, from_data(_event_types(game)[name], fields, f"event {version}"))


def entry_parts(data: Any) -> tuple[int, int, str, dict[str, Any]]:
    """A stored entry's version, time and type, and the fields of its event."""
    if not isinstance(data, dict):
        raise Malformed("an event should be an object")
    fields = dict(data)
    version = from_data(int, fields.pop("version", None), "an event's version")
    at = from_data(int, fields.pop("at", None), f"the time of event {version}")
    name = from_data(str, fields.pop("type", None), f"the type of event {version}")
    return version, at, name, fields


def numbered(events: Iterable[Event], after: int, at: int) -> list[Entry]:
    """The entries that put these events in a log whose latest version is `after`."""
    return [Entry(version, at, event) for version, event in enumerate(events, after + 1)]


@dataclass(frozen=True)
class Decision:
    """Enough of a person's decision to say what undo takes back."""

    type: str
    seat: int | None


@dataclass(frozen=True)
class Position:
    game: str
    state: State
    version: int = 0
    at: int = 0
    earlier: tuple[State, ...] = ()
    """The states before people's latest decisions, so that undo never rereads the log."""
    quiet_until: int = 0
    """Nothing falls due before this, to give the table a moment after an undo or a pause."""
    decisions: tuple[Decision, ...] = ()
    """Those that followed the `earlier` states."""
    undone: Decision | None = None
    """What the latest event took back, if it was an undo."""

    @property
    def rules(self) -> Game:
        return GAMES[self.game]

    @classmethod
    def before(cls, setup: Setup) -> "Position":
        return cls(setup.game, GAMES[setup.game].initial(setup.seats, setup.settings))

    @classmethod
    def from_data(cls, data: Any) -> "Position":
        """Read a snapshot, as `to_data(position)` wrote it."""
        kind: Any = game_of(data).GameState
        state, earlier = (functools.partial(from_data, each) for each in (kind, tuple[kind, ...]))
        return from_data(cls, data, state=state, earlier=earlier)


def apply(position: Position, entry: Entry) -> Position:
    """The position after one more entry. It needs no pack, chance or clock."""
    if entry.version != position.version + 1:
        raise Malformed(f"event {position.version + 1} is missing")
    state, earlier, quiet_until = position.state, position.earlier, position.quiet_until
    decisions, undone = position.decisions, None
    match event := entry.event:
        case Paused():
            state = replace(state, paused=True)
        case Resumed():
            state, quiet_until = replace(state, paused=False), entry.at + BREATHER_MS
        case Undone():
            state = replace(earlier[-1], seats=state.seats, paused=state.paused)
            earlier, quiet_until = earlier[:-1], entry.at + BREATHER_MS
            decisions, undone = decisions[:-1], decisions[-1] if decisions else None
        case HandedOver(seat, computer):
            state = _with_seat(state, seat, computer=computer)
        case MemberJoined(seat, name):
            members = tuple(dict.fromkeys((*state.seats[seat].players, name)))
            state = _with_seat(state, seat, members=members)
        case MemberLeft(seat, name):
            members = tuple(each for each in state.seats[seat].members if each != name)
            alone = members == (state.seats[seat].name,)
            state = _with_seat(state, seat, members=() if alone else members)
        case SeatJoined(name):
            assert state.takes_latecomers
            state = replace(state, seats=(*state.seats, Seat(name)))
        case _:
            if event.final:
                earlier, decisions = (), ()
            elif event.undoable:
                earlier, quiet_until = (*earlier, state)[-UNDO_DEPTH:], 0
                decision = Decision(event.type, getattr(event, "seat", None))
                decisions = (*decisions, decision)[-UNDO_DEPTH:]
            state = position.rules.apply(state, event, entry.at)
    return Position(
        position.game, state, entry.version, entry.at, earlier, quiet_until, decisions, undone
    )


def replay(position: Position, entries: Iterable[Entry], pack: Pack | None = None) -> Position:
    """Apply entries that came from storage or a network, and may not fit together or the pack."""
    for entry in entries:
        try:
            assert entry.at >= position.at
            assert all(seat in position.state.everyone for seat in entry.event.seats_named)
            assert getattr(entry.event, "seats", None) != ()  # A win or a tie for nobody.
            if pack and (card := getattr(entry.event, "card", None)):
                assert card.comes_from(pack)  # Play will look it up again.
            position = apply(position, entry)
        except (LookupError, AssertionError) as error:
            raise Malformed(f"event {entry.version} does not fit the game before it") from error
    return position


def mask(entry: Entry, seats: Iterable[int]) -> Entry:
    """The entry as someone who holds only `seats` may see it."""
    return replace(entry, event=entry.event.masked(seats))


def _with_seat(state: State, seat: int, **changes: Any) -> State:
    return replace(state, seats=replaced(state.seats, seat, replace(state.seats[seat], **changes)))


@functools.cache
def _event_types(game: str) -> dict[str, type[Event]]:
    kinds: tuple[type[Event], ...] = (*_TABLE_EVENTS, *GAMES[game].events)
    return {kind.type: kind for kind in kinds}
