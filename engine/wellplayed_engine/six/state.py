"""A position in Six Cards."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from wellplayed_engine.cards import ROUNDS, DrawnCard, Figure
from wellplayed_engine.game import PersonalBest, Pick, State
from wellplayed_engine.seats import Seat
from wellplayed_engine.six.settings import Settings

SECRET = 0
"""Stands for a choice that has been made, and is hidden from this reader."""

Phase = Literal["card", "shown", "over"]


@dataclass(frozen=True)
class Aim:
    """The figure to get closest to, and the same question for when no figure may be shown."""

    calories: int
    rank: int
    """The closest option's place from the lightest, which is 1."""


@dataclass(frozen=True)
class Round:
    card: DrawnCard
    aim: Aim | None
    choices: tuple[int | None, ...]
    """Counted from 1, by seat. A seat that joined after the card was drawn has no place here."""
    figures: tuple[Figure, ...] = ()

    def choice(self, seat: int) -> int | None:
        return self.choices[seat] if seat < len(self.choices) else None

    @cached_property
    def gaps(self) -> list[int]:
        """How many calories each option is from being the best."""
        calories = [figure.calories for figure in self.figures]
        away = [abs(each - self.aim.calories) for each in calories] if self.aim else calories
        return [each - min(away) for each in away]

    @property
    def best(self) -> int:
        """The first such option, from 1."""
        return 1 + self.gaps.index(0)

    def right(self, seat: int) -> bool:
        return (choice := self.choice(seat)) is not None and not self.gaps[choice - 1]

    def off(self, seat: int) -> int:
        """No answer counts as the worst."""
        return self.gaps[choice - 1] if (choice := self.choice(seat)) else max(self.gaps)

    def took(self, option: int) -> list[int]:
        return [seat for seat, choice in enumerate(self.choices) if choice == option]


@dataclass(frozen=True, kw_only=True)
class GameState(State):
    settings: Settings
    played: tuple[Round, ...] = ()
    """The cards that have been revealed."""
    open: Round | None = None
    """The card that is being answered."""
    began: int = 0
    """When this phase did."""
    chosen_at: int = 0
    last_to_choose: int | None = None

    takes_latecomers = True

    @property
    def phase(self) -> Phase:
        return "over" if self.over else "shown" if self.played and not self.open else "card"

    @property
    def length(self) -> int:
        return len(self.settings.practice or ROUNDS)

    @property
    def number(self) -> int:
        """Which card is on the table, from 1."""
        return len(self.played) + bool(self.open)

    @property
    def table(self) -> Round | None:
        """The card on the table, open or revealed. There is none until the first is drawn."""
        return self.open or (self.played[-1] if self.played else None)

    @property
    def card(self) -> DrawnCard | None:
        return self.table.card if self.table else None

    @property
    def waiting(self) -> list[int]:
        """The people who may answer the open card, and have not."""
        choices = enumerate(self.open.choices if self.open else ())
        return [seat for seat, made in choices if made is None and not self.seats[seat].computer]

    @property
    def crowded(self) -> bool:
        """Too many to name each, and enough that nobody should be shown coming last."""
        return len(self.seats) > 4

    def right(self, seat: int) -> int:
        return sum(each.right(seat) for each in self.played)

    def off(self, seat: int) -> int:
        return sum(each.off(seat) for each in self.played)

    @cached_property
    def places(self) -> list[int]:
        """By seat, from 1: the most right, and then the fewest calories off."""
        scores = [(-self.right(seat), self.off(seat)) for seat in self.everyone]
        ranked = sorted(scores)
        return [1 + ranked.index(score) for score in scores]

    def turns(self, seat: int) -> int:
        return len(self.played)

    def did_well(self, seat: int) -> bool:
        """Alone there is nobody to lose to, so it takes half the cards."""
        return 2 * self.right(seat) >= self.length if len(self.seats) == 1 else seat in self.winners

    def personal_best(self, seat: int) -> PersonalBest | None:
        missed = self.length - self.right(seat)
        return None if self.settings.practice else PersonalBest(self.settings.asks, missed)

    def picks(self, seat: int) -> tuple[Pick, ...]:
        return tuple(Pick(one.card.key, one.right(seat)) for one in self.played if one.choice(seat))


def initial(seats: tuple[Seat, ...], settings: Settings) -> GameState:
    return GameState(seats=seats, settings=settings)
