"""Editing the seats of a set-up."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import chain, count
from typing import cast

from wellplayed_engine import Seat
from wellplayed_engine.game import replaced
from wellplayed_engine.seats import Level
from wellplayed_pwa.core.characters import characters
from wellplayed_pwa.storage.preferences import UNNAMED

Seats = tuple[Seat, ...]

FIRST_SEATS = (Seat(UNNAMED), Seat(next(iter(characters())), computer=True))


def as_typed(seats: Seats, form: Mapping[str, str]) -> Seats:
    """The seats with the names and team members that the form holds."""

    def typed(number: int, seat: Seat) -> Seat:
        members = form.get(f"members-{number}")
        if members is not None:
            names = (" ".join(name.split()) for name in members.split(","))
            seat = replace(seat, members=tuple(filter(None, names)))
        return replace(seat, name=" ".join(form.get(f"name-{number}", seat.name).split()))

    return tuple(typed(number, seat) for number, seat in enumerate(seats))


def edited(seats: Seats, form: Mapping[str, str], most: int) -> Seats:
    """The seats after the form's button: add one, remove one, or set a computer's level."""
    if (kind := form.get("add")) and len(seats) < most:
        return (*seats, new_seat(kind, seats))
    for number, seat in enumerate(seats):
        if form.get("remove") == str(number):
            return seats[:number] + seats[number + 1 :]
        if form.get("seat") == str(number) and form.get("level") in ("1", "2", "3"):
            return replaced(seats, number, replace(seat, level=cast(Level, int(form["level"]))))
    return seats


def new_seat(kind: str, seats: Seats) -> Seat:
    word = "Team" if kind == "team" else "Player"
    first = 1 if kind == "team" else 1 + sum(not seat.computer for seat in seats)
    numbered = (f"{word} {number}" for number in count(first))
    names = chain(characters(), numbered) if kind == "computer" else numbered
    taken = {seat.name.casefold() for seat in seats}
    return Seat(next(name for name in names if name.casefold() not in taken), kind == "computer")
