"""The card on the table, and its reveal."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from wellplayed_engine import Command
from wellplayed_engine.cards import CHOOSE, DrawnCard, DrawnOption, Figure
from wellplayed_engine.packs.model import FREE_TIME, Card
from wellplayed_engine.packs.why import explain
from wellplayed_pwa.core import formatting
from wellplayed_pwa.core.characters import Remark
from wellplayed_pwa.screens.table.view import S, View
from wellplayed_pwa.storage.preferences import Preferences
from wellplayed_pwa.tables import Table


@dataclass(frozen=True)
class Reveal:
    """An option whose figure is showing."""

    number: int
    offer: DrawnOption
    figure: str
    share: int
    """Its bar, as a percentage of the card's largest figure."""
    badge: str
    """What makes it the best, if it is."""


class CardsView(View[S]):
    big_screen_template = "screens/cards/big_screen.html"
    card_id: str
    """The card is dealt afresh on the screen whenever this changes."""
    figures: Sequence[Figure]
    """Empty until the reveal."""
    choice: int
    """The option to mark as chosen, from 1; or 0."""
    turn: int | None
    """The seat to mark on the scoreboard."""

    def __init__(self, table: Table, preferences: Preferences) -> None:
        super().__init__(table, preferences)
        state: Any = self.state
        self.card: DrawnCard | None = state.card
        self.numbers_hidden: bool = state.settings.numbers_hidden
        self.unit = formatting.energy_unit(preferences.kilojoules)

    def tally(self, seat: int) -> str:
        """A seat's score as the scoreboard has it."""
        raise NotImplementedError

    @property
    def tally_unit(self) -> str:
        return "" if self.numbers_hidden else self.unit

    @property
    def remark(self) -> Remark | None:
        """What a computer player says of the reveal."""
        raise NotImplementedError

    @property
    def ways_to_choose(self) -> list[Command]:
        return [] if self.turn is None else self.offered(CHOOSE, self.turn)

    @property
    def pack_card(self) -> Card:
        assert self.card
        return self.table.pack.stacks[self.card.stack][self.card.id]

    @property
    def why(self) -> str:
        if not (self.card and self.figures):
            return ""
        rows = [offer.row for offer in self.card.options]
        return explain(self.pack_card, rows, self.choice, figures=not self.numbers_hidden)

    def energy(self, calories: float) -> str:
        return formatting.energy(calories, self.preferences.kilojoules)

    @property
    def reveals(self) -> list[Reveal]:
        if not self.card or not self.figures:
            return []
        largest, reveals = max(map(abs, self._amounts)) or 1, []
        for number, (offer, each) in enumerate(
            zip(self.card.options, self._amounts, strict=True), 1
        ):
            share = int(100 * abs(each) / largest)
            figure = self._compared(each) if self.numbers_hidden else self._figure(each)
            reveals.append(Reveal(number, offer, figure, share, self._badge(each)))
        return reveals

    @property
    def measure(self) -> str:
        """What the figures of the reveal count."""
        return self.unit

    @property
    def _amounts(self) -> Sequence[float]:
        return [figure.calories for figure in self.figures]

    @property
    def _yardstick(self) -> float:
        """The amount that the others are compared with, when numbers are hidden."""
        return self._amounts[self.choice - 1]

    @property
    def _is_activity(self) -> bool:
        return self.pack_card.stack == FREE_TIME

    def _badge(self, amount: float) -> str:
        if amount > min(self._amounts):
            return ""
        return "does most" if self._is_activity else f"fewest {self.unit}"

    def _figure(self, amount: float) -> str:
        return self.energy(amount)

    def _compared(self, amount: float) -> str:
        words = ("does more", "does less") if self._is_activity else ("fewer", "more")
        return "" if amount == self._yardstick else words[amount > self._yardstick]
