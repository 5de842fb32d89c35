"""The rules that every pack keeps, whether it came from a spreadsheet or as JSON."""

import re
from collections.abc import Collection, Iterator
from dataclasses import astuple
from itertools import product
from typing import Any, NamedTuple

from wellplayed_engine.packs import limits
from wellplayed_engine.packs.model import (
    COLOURS,
    FREE_TIME,
    NUMBERS,
    STACKS,
    Card,
    Colour,
    Habit,
    Option,
    Pack,
)
from wellplayed_engine.packs.problems import PackError, Report, quoted
from wellplayed_engine.packs.text import UNPRINTABLE
from wellplayed_engine.prose import listed
from wellplayed_engine.serialization import Malformed, from_data

TOO_MANY_CARDS = f"The pack has more than {limits.CARDS:,} cards, which is the limit."
_TAG = re.compile(rf"[^/]{{1,{limits.TAG_CHARACTERS}}}")
HABIT_TEXTS = ("action", "description", "fact", "source", "question")
_NEEDED = {"card", "scenario", "option", "action", "description"}


class Fault(NamedTuple):
    column: str
    message: str
    option: int = 0
    """Which of a card's options it concerns."""


def pack_from_data(data: Any) -> Pack:
    """A pack from parsed JSON, unchanged, so that it keeps its digest. Raises `PackError`."""
    cards = data.get("cards") if isinstance(data, dict) else None
    if isinstance(cards, list) and len(cards) > limits.CARDS:
        raise PackError(TOO_MANY_CARDS)
    try:
        pack = from_data(Pack, data)
    except Malformed as error:
        raise PackError(f"This is not a pack: {error}.") from None
    report = Report()
    for message in _pack_faults(pack):
        report.problem(message)
    report.close()
    return pack


def _pack_faults(pack: Pack) -> Iterator[str]:
    name = pack.name
    if not name.strip() or len(name) > limits.NAME_CHARACTERS or UNPRINTABLE.search(name):
        yield f"A pack needs a name of 1 to {limits.NAME_CHARACTERS} printable characters."
    if not pack.cards and not pack.habits:
        yield "The pack has no cards and no habits."
    if pack.habits:
        if message := missing_habits({(habit.colour, habit.number) for habit in pack.habits}):
            yield message
        elif len(pack.habits) != 26:
            yield f"The pack has {len(pack.habits):,} habits, but needs exactly 26."
    seen = set()
    for index, card in enumerate(pack.cards, 1):
        if card.stack not in STACKS:
            yield f"Card {index}: the stack should be {listed(STACKS, 'or')}."
        if (key := (card.stack, card.id.casefold())) in seen:
            yield f"Card {index}: an earlier card in its stack has the same id."
        seen.add(key)
        for fault in card_faults(card):
            yield f"Card {index} ({fault.column}): {fault.message}"
    for index, habit in enumerate(pack.habits, 1):
        for fault in habit_faults(habit):
            yield f"Habit {index} ({fault.column}): {fault.message}"


def card_faults(card: Card) -> Iterator[Fault]:
    if (lines := card.scenario.count("\n") + 1) > limits.SCENARIO_LINES:
        message = f"This has {lines:,} lines, and the limit is {limits.SCENARIO_LINES}."
        yield Fault("scenario", message)
    scenario = card.scenario.replace("\n", " ")
    yield from _text_faults(card=card.id, scenario=scenario, serving=card.serving)
    yield from _text_faults(picture=card.picture, why=card.why)
    fewest, most, count = limits.FEWEST_OPTIONS, limits.MOST_OPTIONS, len(card.options)
    if not fewest <= count <= most:
        message = f"A card needs {fewest} to {most} options; card {quoted(card.id)} has {count:,}."
        yield Fault("option", message, most if count > most else 0)
    seen = set()
    for index, option in enumerate(card.options):
        for fault in option_faults(option, card.stack):
            yield fault._replace(option=index)
        text = " ".join(option.text.split()).casefold()
        if text and text in seen:
            yield Fault("option", f"The card already has the option {quoted(option.text)}.", index)
        seen.add(text)


def option_faults(option: Option, stack: str) -> Iterator[Fault]:
    yield from _text_faults(
        option=option.text,
        seated=option.seated,
        gentle=option.gentle,
        say="/".join(option.say),
        source=option.source,
    )
    food = stack in STACKS and stack != FREE_TIME
    if abs(option.calories) > limits.CALORIES:
        yield Fault("calories", f"The calories can be {limits.CALORIES:,} at most.")
    elif food and option.calories < 0:
        yield Fault("calories", "Only Free Time subtracts calories. Take out the minus sign.")
    elif stack == FREE_TIME and option.calories > 0:
        yield Fault("calories", "Free Time subtracts, so its calories should be 0 or less.")
    for column, amount, most in (
        ("seconds", option.seconds, limits.SECONDS),
        ("reps", option.reps, limits.REPS),
    ):
        if amount is not None and food:
            yield Fault(column, f"Only a Free Time activity has {column}. Leave this empty.")
        elif amount is not None and not 1 <= amount <= most:
            yield Fault(column, f"The {column} should be from 1 to {most:,}.")
    if option.make_up and not all(0 <= each <= limits.GRAMS for each in astuple(option.make_up)):
        yield Fault("option", f"Its nutrients should each be from 0 to {limits.GRAMS:,} grams.")
    size = f"{limits.TAGS} different tags of {limits.TAG_CHARACTERS} characters"
    for at, tag in enumerate(option.tags[: limits.TAGS + 1]):
        repeated = tag in option.tags[:at]
        if at == limits.TAGS or repeated or not _TAG.fullmatch(tag) or UNPRINTABLE.search(tag):
            yield Fault("tags", f"An option can have up to {size}, so not {quoted(tag)}.")


def habit_faults(habit: Habit) -> Iterator[Fault]:
    return _text_faults(**{name: getattr(habit, name) for name in HABIT_TEXTS})


def missing_habits(present: Collection[tuple[Colour, int]]) -> str | None:
    wanted = product(COLOURS, NUMBERS)
    missing = [f"{colour} {number}" for colour, number in wanted if (colour, number) not in present]
    if missing:
        return f"A habit pack has 13 black and 13 red habits. This one lacks {listed(missing)}."
    return None


def _text_faults(**texts: str) -> Iterator[Fault]:
    for column, text in texts.items():
        if not text.strip() and column in _NEEDED:
            yield Fault(column, f"The {column} is missing.")
        elif len(text) > (most := limits.CHARACTERS[column]):
            yield Fault(column, f"This has {len(text):,} characters, and the limit is {most:,}.")
        elif not text.isprintable() and UNPRINTABLE.search(text):
            yield Fault(column, "This holds a line break or another unprintable character.")
