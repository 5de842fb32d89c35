"""How names, numbers, times and pictures are written on a screen."""

import functools
import json
import re
import unicodedata
from collections.abc import Callable, Sequence
from datetime import date
from importlib import resources
from itertools import zip_longest
from typing import Any

from markupsafe import Markup

from wellplayed_engine import Seat
from wellplayed_engine.packs import Card, Habit, pictures
from wellplayed_engine.packs.figures import in_unit
from wellplayed_engine.packs.model import FREE_TIME, VARIOUS_SERVINGS, Effort
from wellplayed_engine.prose import counted, listed
from wellplayed_engine.targets import Target
from wellplayed_pwa.core.characters import character_of

_RANKS = {1: "A", 11: "J", 12: "Q", 13: "K"}
_PICTURE = Markup('<svg class="picture" aria-hidden="true"><use href="#picture-{}"/></svg>')
_ICONS = json.loads(resources.files(__package__).joinpath("icons.json").read_bytes())
_HEADLINE_NAMES = 40  # Characters.
_SURE_TO_SHOW = 3  # Characters of a name, in the narrowest place that has one.
_NARROW_PAIR = "[A-Za-zÀ-ӿ]{2}"
_JOINER = "\u200d"


def energy(calories: float, kilojoules: bool = False) -> str:
    amount = in_unit(calories, kilojoules=kilojoules)
    return f"{amount:,}".replace("-", "−")


def energy_unit(kilojoules: bool) -> str:
    return "kJ" if kilojoules else "calories"


def energy_step(before: float, after: float, kilojoules: bool = False) -> str:
    """From one total to the next as they are shown, so that rounding never spoils a sum."""
    return energy(in_unit(after, kilojoules=kilojoules) - in_unit(before, kilojoules=kilojoules))


def who_won(names: Sequence[str]) -> str:
    """Too many names would push the standings, which have them all, off the screen."""
    if len(names) == 1:
        return f"{names[0]} wins"
    named = listed(names)
    return f"{named if len(named) <= _HEADLINE_NAMES else len(names)} share the win"


def rank(number: int) -> str:
    return _RANKS.get(number, str(number))


def target_of(habit: Habit) -> Target:
    return Target(habit.colour, habit.number)


def named(seats: Sequence[int], names: Sequence[str]) -> list[str]:
    return [names[seat] for seat in seats]


def duration(seconds: int) -> str:
    minutes, rest = divmod(seconds, 60)
    return f"{seconds} s" if rest or not minutes else f"{minutes} min"


def minutes(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


def serving(card: Card) -> str:
    """Nothing, where each option names its own."""
    if card.serving in ("", VARIOUS_SERVINGS):
        return ""
    first, *others = card.serving.split(" · ")
    also = "".join(f" ({each})" for each in others)
    return card.serving if card.stack == FREE_TIME else f"Each is {first}{also}"


def effort(option: Effort) -> str:
    """How long a right-now option lasts, or how often it is repeated."""
    return duration(option.seconds) if option.seconds else counted(option.reps or 0, "time")


def wordiness(text: str, room: int) -> str:
    """The class that shrinks a text on paper, where one line has room for that many letters."""
    width = len(text) + sum(unicodedata.east_asian_width(letter) in "WF" for letter in text)
    return "" if width <= room else "wordy" if width <= 2 * room else "very-wordy"


def may_run_on(habits: Sequence[Habit]) -> bool:
    """Whether any takes over two lines on paper, so that a sheet of them may need a second."""
    sizes = (
        wordiness(*text) for each in habits for text in ((each.action, 24), (each.description, 80))
    )
    return "very-wordy" in sizes


def ago(seconds: float) -> str:
    for noun, length in (("day", 86_400), ("hour", 3600), ("minute", 60)):
        if seconds >= length:
            return f"{counted(int(seconds // length), noun)} ago"
    return "just now"


def day_and_month(day: date) -> str:
    return f"{day.day} {day:%b}"


def tone(stack: str) -> str:
    """The class that colours a stack or a space; a meal's extras share the meal's."""
    return stack.split()[0].lower()


@functools.cache
def icon(name: str) -> Markup:
    """One of Lucide's line icons. Inline, so that it takes the colour of the text around it."""
    return Markup(f'<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">{_ICONS[name]}</svg>')


def picture(subject: str | Card | Habit) -> Markup:
    """By name, or of a card or a habit. It only decorates, so a screen reader passes over it."""
    if not isinstance(subject, str):
        subject = (
            pictures.of_card(subject) if isinstance(subject, Card) else pictures.of_habit(subject)
        )
    return _drawn(subject)


@functools.cache
def _drawn(name: str) -> Markup:
    return _PICTURE.format(name)


def stack_picture(stack: str) -> Markup:
    return picture(pictures.of_stack(stack))


def initials(seats: Sequence[Seat]) -> list[str]:
    """A mark for each seat's piece: a computer's face, or else letters."""
    marks = zip(seats, _letters(seats), strict=True)
    return [picture(character_of(seat).face) if seat.computer else mark for seat, mark in marks]


def _letters(seats: Sequence[Seat]) -> list[str]:
    """Each name's first; where that is shared, two characters that tell it from the others."""
    firsts = [_initial(seat.name) for seat in seats]
    marks: list[str] = []
    for number, (seat, first) in enumerate(zip(seats, firsts, strict=True), 1):
        words = seat.name.split()
        seconds = (words[-1][0], *seat.name[1:]) if words[1:] else seat.name[1:]
        pairs = (first + each for each in seconds if re.fullmatch(_NARROW_PAIR, first + each))
        choices = (*re.findall(r"\b\d\d?$", seat.name), *pairs, str(number))
        unused = (each for each in choices if each not in (*marks, *firsts))
        marks.append(first if firsts.count(first) == 1 else next(unused, first))
    return marks


@functools.lru_cache(maxsize=8)
def short_names(names: tuple[str, ...]) -> list[Markup]:
    """For one line that may be too short. Names that begin alike give up that part first."""

    def in_parts(name: str) -> Markup:
        shared = max(_alike_for(name, other) for other in names)
        if shared < _SURE_TO_SHOW:
            return Markup('<span class="name"><span>{}</span></span>').format(name)
        parts = name[: shared - 1], name[shared - 1 :]
        return Markup('<span class="name"><span>{}</span><span>{}</span></span>').format(*parts)

    return [in_parts(name) for name in names]


def _alike_for(name: str, other: str) -> int:
    pairs = enumerate(zip_longest(name, other))
    return next((place for place, (ours, theirs) in pairs if ours != theirs), 0)


def _initial(name: str) -> str:
    if numbered := re.fullmatch(r"(?:Player|Team) (\d\d?)", name):
        return numbered[1]
    name = name.strip() or "?"
    # Keep together what shows as one character: accents, skin tones, joined emoji and flags.
    end = 2 if "\U0001f1e6" <= name[0] <= "\U0001f1ff" else 1
    while end < len(name) and (
        unicodedata.category(name[end]) in ("Mn", "Mc", "Me", "Sk")
        or _JOINER in name[end - 1 : end + 1]
    ):
        end += 1
    return name[:end].upper()


FILTERS: dict[str, Callable[..., Any]] = {
    function.__name__: function
    for function in (
        *(listed, counted, energy, rank, target_of, named, minutes, effort, ago),
        *(tone, stack_picture, initials, wordiness, may_run_on, day_and_month, serving),
    )
}
