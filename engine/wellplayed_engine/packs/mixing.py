"""Packs made from other packs: with one card changed, put together, or sifted by their tags."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import count

from wellplayed_engine.errors import Refused
from wellplayed_engine.packs import limits
from wellplayed_engine.packs.checks import TOO_MANY_CARDS
from wellplayed_engine.packs.model import FREE_TIME, STACKS, Card, Pack

FILTERS = ("halal", "kosher", "organic", "vegan")
"""These tags say whom a food suits. That a food lacks a tag such as "nuts" proves nothing."""


def with_card(pack: Pack, card: Card | None, replacing: Card | None = None) -> Pack:
    """A new card goes last, and None deletes. Refused if the card to replace is not there."""
    if replacing and replacing not in pack.cards:
        raise Refused("Another tab has changed this card. Do it again to replace that change.")
    others = [each for each in pack.cards if each != replacing]
    if card and len(others) >= limits.CARDS:
        raise Refused(TOO_MANY_CARDS)
    at = pack.cards.index(replacing) if replacing else len(others)
    others[at:at] = _with_free_ids([card] if card else [], others)
    return replace(pack, cards=tuple(others))


def together(packs: Sequence[Pack]) -> Pack:
    """Every card of them all, with the first one's name and the first habits."""
    cards: list[Card] = []
    for pack in reversed(packs):  # The last, which may be ours, keeps its ids.
        cards += _with_free_ids(pack.cards, cards)
    habits = next((pack.habits for pack in packs if pack.habits), ())
    return Pack(packs[0].name, tuple(cards), habits)


def _with_free_ids(cards: Iterable[Card], others: Iterable[Card]) -> list[Card]:
    taken = {(card.stack, card.id.casefold()) for card in others}
    numbers, freed = map(str, count(1)), []
    for card in cards:
        while (card.stack, card.id.casefold()) in taken:
            card = replace(card, id=next(numbers))
        taken.add((card.stack, card.id.casefold()))
        freed.append(card)
    return freed


def filters_that_hold(pack: Pack) -> list[str]:
    """Those that leave a card in every stack of foods, so that no built-in food is dealt."""
    foods = set(STACKS) - {FREE_TIME}
    possible = FILTERS if foods <= pack.stacks.keys() else ()
    return [tag for tag in possible if foods <= sifted(pack, [tag]).stacks.keys()]


def sifted(pack: Pack, tags: Collection[str]) -> Pack:
    """With only the foods that have all those tags, and the cards that still leave a choice."""
    return pack.keeping(lambda card, option: card.stack == FREE_TIME or {*tags} <= {*option.tags})
