"""Which cards a game gets, and what each asks. A date or a number must deal the same for ever."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from wellplayed_engine import cards
from wellplayed_engine.chance import Chance
from wellplayed_engine.errors import BadSetup
from wellplayed_engine.packs.model import Card, Diet, Option, Pack, card_key
from wellplayed_engine.packs.shipped import is_before_third_edition
from wellplayed_engine.prose import counted
from wellplayed_engine.six import days, nutrients
from wellplayed_engine.six.events import Aim, CardDrawn
from wellplayed_engine.six.settings import Settings
from wellplayed_engine.six.state import Round

Dealt = Sequence[CardDrawn | Round]


@dataclass
class Dealer:
    settings: Settings
    pack: Pack

    def check(self) -> None:
        """Raise the reason, if the pack cannot supply the whole game."""
        settings = self.settings
        if self._named:
            if not all(map(self.card_called, self._named)):
                raise BadSetup(
                    "One of those cards is not in this pack, or is left out by the diet."
                )
            return
        if not nutrients.called(settings.asks):
            cards.check_stacks(self.pack, settings.diet, settings.stacks)
        if (found := sum(map(len, self._suitable.values()))) < settings.length:
            raise BadSetup(
                f"This game needs {settings.length} cards, and has only {counted(found, 'card')} "
                "with a clear answer. Choose more kinds of card, fewer sets or another question."
            )

    def hand(self, chance: Chance) -> Iterator[CardDrawn]:
        self.check()
        dealt: list[CardDrawn] = []
        for _ in range(self.settings.length):
            dealt.append(self.draw(dealt, chance))
            yield dealt[-1]

    def draw(self, before: Dealt, chance: Chance) -> CardDrawn:
        settings, number = self.settings, len(before)
        if settings.day or settings.deal is not None:
            chance = Chance(f"six/{settings.day or settings.deal}")
        card = self.card_called(self._named[number]) if self._named else self._next(before, chance)
        assert card
        face, asked = cards.face(card, self._diet(card), chance), self._question(card, before)
        if (nutrient := nutrients.called(asked)) and nutrient in self._clear(card):
            return CardDrawn(face, nutrient=nutrient)
        figures = sorted({option.calories for option in self._offered(card)})
        if asked == "closest":
            return CardDrawn(face, _aim_at(chance.pick(figures, "aim", 0, number), figures))
        if re.fullmatch("-?[0-9]{1,7}", asked):
            nearest = min(figures, key=lambda each: abs(each - int(asked)))
            return CardDrawn(face, _aim_at(nearest, figures))
        return CardDrawn(face)

    def card_called(self, key: str) -> Card | None:
        stack, _, card_id = key.partition("/")
        card = self.pack.stacks.get(stack, {}).get(card_id)
        return card if card and len(self._offered(card)) > 1 else None

    @cached_property
    def _named(self) -> Sequence[str]:
        return days.cards_of(self.settings.day) if self.settings.day else self.settings.practice

    @cached_property
    def _with_alcohol(self) -> bool:
        """A code says so by its diet, and what dealt alcohol before it was left out still does."""
        settings, day = self.settings, self.settings.day
        if settings.alcohol or settings.deal is not None:
            return True
        return days.edition_on(day) < 3 if day else is_before_third_edition(self.pack)

    def _diet(self, card: Card) -> Sequence[Diet]:
        if not self._with_alcohol and (
            card.stack in self.pack.stacks_with_alcohol
            or any("alcohol" in option.tags for option in card.options)
        ):
            return (*self.settings.diet, "no alcohol")
        return self.settings.diet

    def _offered(self, card: Card) -> list[Option]:
        return [card.options[row] for row in cards.allowed_rows(card, self._diet(card))]

    def _clear(self, card: Card) -> list[nutrients.Nutrient]:
        offered = self._offered(card)
        return [each for each in nutrients.CLEAR_GRAMS if nutrients.is_clear(offered, each)]

    def _suits(self, card: Card) -> bool:
        offered, nutrient = self._offered(card), nutrients.called(self.settings.asks)
        return len(offered) > 1 and (not nutrient or nutrients.is_clear(offered, nutrient))

    @cached_property
    def _suitable(self) -> dict[str, dict[str, Card]]:
        """By stack, and then by key."""
        own = {stack: self.pack.stacks.get(stack, {}).values() for stack in self.settings.stacks}
        return {
            stack: {card_key(stack, card.id): card for card in own[stack] if self._suits(card)}
            for stack in own
        }

    def _next(self, before: Dealt, chance: Chance) -> Card:
        """The host's own choice if it suits, or else a card from the stack that is used least."""
        settings, number, dealt = self.settings, len(before), {each.card.key for each in before}
        for key in settings.prepared[number : number + 1]:
            if key not in dealt and (card := self.card_called(key)) and self._suits(card):
                return card
        used = Counter(each.card.stack for each in before)
        stacks = (self._suitable[each] for each in sorted(settings.stacks, key=used.__getitem__))
        stack = next(each for each in stacks if each.keys() - dealt)
        recent = (*(settings.recent if settings.deal is None else ()), *settings.prepared)
        fresh = cards.freshest(stack.keys() - dealt, recent)
        return stack[chance.pick(sorted(fresh), "stack", 0, number)]

    def _question(self, card: Card, before: Dealt) -> str:
        """A mix asks what it has asked least. It takes no seed, so that a host can see it first."""
        settings, number = self.settings, len(before)
        if number < len(settings.practice_asks):
            return settings.practice_asks[number]
        if settings.question != "mixed":
            return settings.question
        asked = Counter[str](each.nutrient or "lightest" for each in before)
        clear = Chance(card.id).shuffled(self._clear(card), str(settings.day), 0)
        return min([*clear, "lightest"], key=lambda each: asked[each])


def _aim_at(calories: int, figures: list[int]) -> Aim:
    """The roundest figure that is still closer to this option than to any other.

    >>> _aim_at(626, [411, 626, 847]), _aim_at(626, [590, 626, 847])
    (Aim(calories=600, rank=2), Aim(calories=650, rank=2))
    """
    others = [each for each in figures if each != calories]
    for step in (100, 50, 10, 5, 1):
        aim = step * round(calories / step)
        gap = abs(aim - calories)
        if 4 * gap <= abs(calories) and all(abs(aim - each) > gap for each in others):
            break
    return Aim(aim, 1 + figures.index(calories))
