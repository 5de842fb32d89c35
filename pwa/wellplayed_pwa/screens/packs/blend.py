"""How a game uses the player's own packs: which, in place of ours or beside them, and filtered."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from typing import Protocol

from wellplayed_engine.cards import as_played
from wellplayed_engine.errors import BadSetup
from wellplayed_engine.packs import Pack, builtin
from wellplayed_engine.packs.diets import foods_of
from wellplayed_engine.packs.mixing import FILTERS, filters_that_hold, sifted, together
from wellplayed_engine.packs.model import Diet
from wellplayed_engine.prose import counted, listed
from wellplayed_pwa.screens.common.choices import Choice
from wellplayed_pwa.screens.packs.shelf import PackShelf

_ADDED = Choice(
    "added",
    "Your cards",
    {False: "Replace the built-in cards", True: "Add to the built-in cards"},
    "Stacks that your packs leave out are always built-in.",
)


class Blend(Protocol):
    @property
    def packs(self) -> tuple[str, ...]: ...
    @property
    def added(self) -> bool: ...
    @property
    def tags(self) -> tuple[str, ...]: ...


async def questions(shelf: PackShelf, blend: Blend, built_in: Collection[str]) -> list[Choice]:
    packs = await shelf.choice(built_in)
    asked = [packs] if packs.answers else []
    with suppress(BadSetup):  # Starting the game will say what is wrong with the pack.
        own = await shelf.chosen(blend.packs, built_in)
        holding = []
        if "everyday" in built_in and any(pack.cards for pack in own):
            asked.append(_ADDED)
            holding = [] if blend.added else filters_that_hold(reduce(Pack.over, own))
        # One that is on but does not hold is shown, so that it can be switched off.
        if tags := sorted({*holding, *blend.tags}):
            labels = {tag: _label(tag) for tag in tags}
            asked.append(Choice("tags", "Filters", labels, several=True))
    return asked


async def blended(shelf: PackShelf, blend: Blend, built_in: Collection[str]) -> list[Pack]:
    """One pack or none. The built-in ones will supply the stacks that it lacks."""
    own = await shelf.chosen(blend.packs, built_in)
    if own and blend.added and "everyday" in built_in:
        whole, ours = together(own), builtin("everyday")
        shared = tuple(card for card in ours.cards if card.stack in whole.stacks)
        own = [together([whole, replace(ours, cards=shared)])]
    own = own and [reduce(Pack.over, own)]
    if not blend.tags or "everyday" not in built_in:
        return own
    own = [sifted(pack, blend.tags) for pack in own if not blend.added]
    if not own or not set(blend.tags) <= set(filters_that_hold(own[0])):
        filters = listed(_label(tag).lower() for tag in blend.tags)
        raise BadSetup(f"Not every card of this game can be filtered: {filters}. Switch it off.")
    return own


async def what_is_left(shelf: PackShelf, blend: Blend, diet: Sequence[Diet]) -> str:
    """How many cards the filters leave, of the player's own if they play with any."""
    with suppress(BadSetup):
        own = await shelf.chosen(blend.packs, ["everyday"])
        whole = together(own) if own else builtin("everyday")
        left = len(as_played(sifted(whole, blend.tags), diet).cards)
        of = f"of {'your' if own else 'the'} {counted(len(whole.cards), 'card')}"
        unknown = sum(None in map(food.verdict, diet) for food in foods_of(whole))
        advice = f" Foods left out as not known: {unknown:,}. Mark them in your pack's Diets."
        return f"Your diet leaves {left:,} {of}.{advice if unknown else ''}"
    return ""


def _label(tag: str) -> str:
    return f"Only {tag}" if tag in FILTERS else f"By “{tag}”"
