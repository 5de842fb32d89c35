"""Caloric Consequences as print-and-play: the rules, the board, score sheets and the cards."""

from collections.abc import Iterable

from wellplayed_engine.calories import GameState, board, review
from wellplayed_engine.cards import ROUNDS, as_played
from wellplayed_engine.packs import Pack
from wellplayed_engine.packs.model import STACKS
from wellplayed_pwa.core import Answer, Routes, Screen
from wellplayed_pwa.games.calories.day import SPACES
from wellplayed_pwa.games.calories.paper.card_sheets import card_sheets
from wellplayed_pwa.screens.common.choices import Choice
from wellplayed_pwa.screens.printing.printer import Printer
from wellplayed_pwa.screens.table.access import AtTable
from wellplayed_pwa.tables.session import to_table

routes = Routes()

_TEMPLATE = "games/calories/paper/box.html"
SHORT_STACK = 9
BATCH = 540
"""Cards in one printing, as a phone cannot lay out thousands of pages."""


@routes.screen("/print/calories")
async def from_packs(printer: Printer) -> Answer:
    pack, choice = await printer.chosen_pack("everyday")
    return _box(printer, pack, [choice], back="/print")


@routes.screen("/play/<id>/print/box")
async def from_game(table: AtTable, printer: Printer) -> Answer:
    # The cards show their calories, so not while the game is on.
    if not (isinstance(state := table.position.state, GameState) and state.over):
        return to_table(table)
    pack = as_played(table.pack, state.settings.diet)
    return _box(printer, pack, [], f"/play/{table.id}", hidden=state.settings.numbers_hidden)


def _box(
    printer: Printer, pack: Pack, choices: Iterable[Choice], back: str, hidden: bool = False
) -> Screen:
    """The rules and score sheets are all sums, so with numbers `hidden` they are left out."""
    stacks = [list(pack.stacks.get(stack, {}).values()) for stack in STACKS]
    deck = [card for stack in stacks for card in stack]
    short = [card for stack in stacks for card in stack[:SHORT_STACK]]
    choice = _deck_choice(len(deck), len(short))
    if printer.cards not in choice.answers:
        printer.cards = 0
    first = (printer.cards or 0) * BATCH
    cards = short if printer.cards is None else deck[first : first + BATCH]
    values = {"sheets": card_sheets(cards), "back": back, "rounds": ROUNDS, "hidden": hidden}
    values |= {"cards_only": hidden or first > 0, "spaces": SPACES}
    return printer.pages(_TEMPLATE, [*choices, choice], rules=board, review=review, **values)


def _deck_choice(size: int, short: int) -> Choice:
    batches: dict[int | None, str] = {
        batch: f"{first + 1:,}–{min(first + BATCH, size):,}" if size > BATCH else f"All {size}"
        for batch, first in enumerate(range(0, size, BATCH))
    }
    answers = {None: f"Short deck of {short}"} | batches
    return Choice("cards", "Cards", answers, applies=lambda options: short < size)
