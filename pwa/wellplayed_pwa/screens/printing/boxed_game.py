"""Caloric Consequences as print-and-play: the rules, the board, score sheets and the cards."""

from collections.abc import Iterable

from wellplayed_engine.calories import board, review
from wellplayed_engine.packs import Pack
from wellplayed_engine.packs.model import STACKS
from wellplayed_pwa.phone import Phone
from wellplayed_pwa.routing import Answer, Routes, Screen
from wellplayed_pwa.screens.choices import Choice
from wellplayed_pwa.screens.printing.card_sheets import card_sheets
from wellplayed_pwa.screens.printing.options import Options, chosen_pack, pages
from wellplayed_pwa.screens.table.access import at_table
from wellplayed_pwa.tables import Table, seating

routes = Routes()

SHORT_STACK = 9
BATCH = 450
"""Cards in one printing, as a phone cannot lay out thousands of pages."""


@routes.screen("/print/calories")
async def from_packs(phone: Phone) -> Answer:
    pack, choice = await chosen_pack(phone, "everyday")
    return _box(phone, pack, [choice], back="/print")


@routes.screen("/play/<id>/print/box")
@at_table
async def from_game(phone: Phone, table: Table) -> Answer:
    # The cards show their calories, so not while the game is on.
    if not (table.pack.cards and table.position.state.over):
        return seating.to(table)
    return _box(phone, table.pack, [], back=f"/play/{table.id}")


def _box(phone: Phone, pack: Pack, choices: Iterable[Choice], back: str) -> Screen:
    stacks = [list(pack.stacks.get(stack, {}).values()) for stack in STACKS]
    deck = [card for stack in stacks for card in stack]
    short = [card for stack in stacks for card in stack[:SHORT_STACK]]
    options, choice = phone.part(Options), _deck_choice(len(deck), len(short))
    if options.cards not in choice.answers:
        options.cards = 0
    first = (options.cards or 0) * BATCH
    cards = short if options.cards is None else deck[first : first + BATCH]
    values = {"sheets": card_sheets(cards), "cards_only": first > 0, "back": back}
    return pages(phone, "box", [*choices, choice], rules=board, review=review, **values)


def _deck_choice(size: int, short: int) -> Choice:
    batches: dict[int | None, str] = {
        batch: f"{first + 1:,}–{min(first + BATCH, size):,}" if size > BATCH else f"All {size}"
        for batch, first in enumerate(range(0, size, BATCH))
    }
    answers = {None: f"Short deck of {short}"} | batches
    return Choice("cards", "Cards", answers, applies=lambda options: short < size)
