"""What a pack holds: cards of things to eat and do, 26 habits, or both."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Literal

from wellplayed_engine.serialization import added_later, to_json

Colour = Literal["black", "red"]
COLOURS: tuple[Colour, ...] = ("black", "red")
NUMBERS = range(1, 14)

MEALS = ("Breakfast", "Lunch", "Dinner")
FREE_TIME = "Free Time"
STACKS = (*MEALS, *(f"{meal} extra" for meal in MEALS), "Snack", "Drink", FREE_TIME)
VARIOUS_SERVINGS = "As listed"  # The serving of a card whose options each name their own.
TAGS = ("meat", "pork", "fish", "alcohol")
Diet = Literal["vegetarian", "no pork", "no alcohol"]
DIETS: dict[Diet, set[str]] = {
    "vegetarian": {"meat", "pork", "fish"},
    "no pork": {"pork"},
    "no alcohol": {"alcohol"},
}
"""The tags that each diet avoids."""


class Effort:
    """The time or the count that makes an option an activity to do at the table."""

    seconds: int | None
    reps: int | None

    @property
    def right_now(self) -> bool:
        return self.seconds is not None or self.reps is not None


@dataclass(frozen=True)
class MakeUp:
    """Grams in a serving. Sugar is part of the carbs."""

    fat: float = 0.0
    carbs: float = 0.0
    sugar: float = 0.0
    protein: float = 0.0
    alcohol: float = 0.0
    water: float = 0.0


NUTRIENTS = tuple(each.name for each in fields(MakeUp))


@dataclass(frozen=True)
class Diets:
    """Whether a food suits each diet. None if that is not known."""

    vegetarian: bool | None
    no_pork: bool | None
    no_alcohol: bool | None


@dataclass(frozen=True)
class Option(Effort):
    text: str
    calories: int  # Negative in Free Time.
    seconds: int | None = None
    reps: int | None = None
    seated: str = ""
    gentle: str = ""
    say: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    source: str = ""
    make_up: MakeUp | None = added_later(None)
    diets: Diets | None = added_later(None)
    """Without this, the tags are taken to be complete, as those of the built-in foods are."""

    def verdict(self, diet: Diet) -> bool | None:
        """Whether it suits the diet, or None if that is not known."""
        if not DIETS[diet].isdisjoint(self.tags):
            return False
        return getattr(self.diets, diet.replace(" ", "_")) if self.diets else True

    def suits(self, diet: Diet) -> bool:
        return self.verdict(diet) is True


@dataclass(frozen=True)
class Card:
    stack: str
    id: str
    scenario: str
    serving: str
    options: tuple[Option, ...]
    picture: str = added_later("")
    why: str = added_later("")
    """The author's own line for the reveal."""


@dataclass(frozen=True)
class Activity:
    """A right-now option, which players do there and then."""

    text: str
    seated: str
    gentle: str


def card_key(stack: str, card_id: str) -> str:
    return f"{stack}/{card_id}"


@dataclass(frozen=True)
class Habit:
    colour: Colour
    number: int
    action: str
    description: str
    fact: str = ""
    source: str = ""
    question: str = ""


@dataclass(frozen=True)
class Pack:
    name: str
    cards: tuple[Card, ...] = ()
    habits: tuple[Habit, ...] = ()

    @cached_property
    def digest(self) -> str:
        """Names this exact content, so that a changed pack never alters a game under way."""
        return digest_of(to_json(self))

    @cached_property
    def stacks(self) -> dict[str, dict[str, Card]]:
        """The stacks that have cards, each by card id."""
        stacks: dict[str, dict[str, Card]] = {}
        for card in self.cards:
            stacks.setdefault(card.stack, {})[card.id] = card
        return stacks

    @cached_property
    def stacks_with_alcohol(self) -> set[str]:
        """Where an own food has it, an unmarked food beside it is suspected too."""
        own = ((card.stack, each) for card in self.cards for each in card.options if each.diets)
        return {stack for stack, food in own if "alcohol" in food.tags}

    @property
    def activities(self) -> list[Activity]:
        by_name = {one.text: one for card in self.cards for one in card.options if one.right_now}
        return [Activity(text, option.seated, option.gentle) for text, option in by_name.items()]

    def habit(self, colour: Colour, number: int) -> Habit:
        return next(
            habit for habit in self.habits if (habit.colour, habit.number) == (colour, number)
        )

    def keeping(self, test: Callable[[Card, Option], bool]) -> "Pack":
        """With only the options that pass, and the cards that still leave a choice."""
        left = ((card, [each for each in card.options if test(card, each)]) for card in self.cards)
        cards = (replace(card, options=tuple(kept)) for card, kept in left if len(kept) > 1)
        return replace(self, cards=tuple(cards))

    def over(self, base: "Pack") -> "Pack":
        """This pack, with `base` supplying the stacks and the habits that it leaves out."""
        borrowed = tuple(card for card in base.cards if card.stack not in self.stacks)
        return Pack(self.name, self.cards + borrowed, self.habits or base.habits)


def digest_of(pack_json: str) -> str:
    return hashlib.sha256(pack_json.encode()).hexdigest()
