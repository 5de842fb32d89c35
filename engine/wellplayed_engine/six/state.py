"""A position in Six Cards, and how each event changes it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import fmean
from typing import Literal

from wellplayed_engine.cards import DrawnCard, Figure
from wellplayed_engine.game import FEWEST_CALORIES, Event, PersonalBest, Pick, State, replaced
from wellplayed_engine.seats import Seat
from wellplayed_engine.six import events
from wellplayed_engine.six.nutrients import MORE_IS_BETTER, Nutrient
from wellplayed_engine.six.settings import Settings

SECRET = 0
"""Stands for a choice that has been made, and is hidden from this reader."""

Phase = Literal["card", "shown", "over"]


@dataclass(frozen=True)
class Round:
    card: DrawnCard
    aim: events.Aim | None
    nutrient: Nutrient | None
    choices: tuple[int | None, ...]
    """Counted from 1, by seat. A seat that joined after the card was drawn has no place here."""
    figures: tuple[Figure, ...] = ()
    grams: tuple[float, ...] = ()

    def choice(self, seat: int) -> int | None:
        return self.choices[seat] if seat < len(self.choices) else None

    @property
    def amounts(self) -> Sequence[float]:
        """Each option's calories, or its grams of the nutrient that was asked about."""
        return self.grams or [figure.calories for figure in self.figures]

    @property
    def costs(self) -> list[float]:
        """The amounts, turned so that less is better."""
        return [-each if self.nutrient in MORE_IS_BETTER else each for each in self.amounts]

    @cached_property
    def gaps(self) -> list[float]:
        """How far each option is from being the best."""
        away = [abs(each - self.aim.calories) for each in self.costs] if self.aim else self.costs
        return [each - min(away) for each in away]

    @property
    def best(self) -> int:
        """The first such option, from 1."""
        return 1 + self.gaps.index(0)

    def right(self, seat: int) -> bool:
        return (choice := self.choice(seat)) is not None and not self.gaps[choice - 1]

    def off(self, seat: int) -> int:
        """In calories, so a card about a nutrient adds none. No answer counts as the worst."""
        gap = self.gaps[choice - 1] if (choice := self.choice(seat)) else max(self.gaps)
        return 0 if self.nutrient else round(gap)

    def pick(self, seat: int) -> Pick:
        asked = str(self.aim.calories) if self.aim else self.nutrient or FEWEST_CALORIES
        return Pick(self.card.key, self.right(seat), asked)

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
        return self.settings.length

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
        """Only one set of cards that nobody has seen can be measured against another."""
        settings = self.settings
        if settings.practice or settings.prepared or settings.sets > 1:
            return None
        return PersonalBest(settings.question, self.length - self.right(seat))

    def picks(self, seat: int) -> tuple[Pick, ...]:
        return tuple(one.pick(seat) for one in self.played if one.choice(seat))

    @property
    def can_challenge(self) -> bool:
        """A date and a code are shared as they are, and the other two are somebody's own cards."""
        chosen = self.settings
        return not (chosen.day or chosen.practice or chosen.prepared) and chosen.deal is None

    def challenge_score(self, seat: int) -> tuple[int, int]:
        return self.off(seat), self.length - self.right(seat)

    def measures(self) -> dict[str, float]:
        return {
            "right": fmean(map(self.right, self.everyone)),
            "calories off": fmean(map(self.off, self.everyone)),
        }


def initial(seats: tuple[Seat, ...], settings: Settings) -> GameState:
    return GameState(seats=seats, settings=settings)


def apply(state: GameState, event: Event, at: int) -> GameState:
    match event:
        case events.CardDrawn(card, aim, nutrient):
            assert not state.open
            assert state.number < state.length
            drawn = Round(card, aim, nutrient, (None,) * len(state.seats))
            return replace(state, open=drawn, began=at, last_to_choose=None)
        case events.Chose(seat, option):
            chosen = _with_choice(state, seat, SECRET if option is None else option)
            return replace(state, open=chosen, chosen_at=at, last_to_choose=seat)
        case events.Cancelled(seat):
            cancelled = _with_choice(state, seat, None)
            return replace(state, open=cancelled, chosen_at=at, last_to_choose=None)
        case events.Revealed(choices, figures, grams):
            assert state.open
            assert len(choices) == len(state.open.choices)
            assert len(figures) == len(state.open.card.options)
            assert len(grams) == (len(figures) if state.open.nutrient else 0)
            assert set(choices) <= {None, *range(1, len(figures) + 1)}
            shown = replace(state.open, choices=choices, figures=figures, grams=grams)
            return replace(state, open=None, played=(*state.played, shown), began=at)
        case events.Won(seats):
            assert len(state.played) == state.length
            return replace(state, winners=seats)
    return state


def _with_choice(state: GameState, seat: int, choice: int | None) -> Round:
    assert state.open
    assert seat < len(state.open.choices)
    assert choice is None or 0 <= choice <= len(state.open.card.options)
    return replace(state.open, choices=replaced(state.open.choices, seat, choice))
