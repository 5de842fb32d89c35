"""What to print, and from which packs."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from typing import Any

from wellplayed_engine.errors import BadSetup
from wellplayed_engine.packs import Pack, builtin
from wellplayed_pwa.phone import Phone
from wellplayed_pwa.routing import Answer, Routes, Screen
from wellplayed_pwa.screens.choices import Choice, chosen
from wellplayed_pwa.screens.packs.choosing import chosen_packs, pack_choice

routes = Routes()


@dataclass
class Options:
    packs: tuple[str, ...] = ()
    cards: int | None = 0
    """Which batch of the deck; None for the short deck."""
    dealt: bool = True
    weeks_ahead: bool = True
    on_screen: tuple[Choice, ...] = ()


@routes.screen("/print")
async def show(phone: Phone) -> Answer:
    return Screen("print/list.html")


@routes.tap("/print/options")
async def choose(phone: Phone) -> Answer:
    options = phone.part(Options)
    for field, value in chosen(options.on_screen, options, phone.form).items():
        setattr(options, field, value)
    return None


async def chosen_pack(phone: Phone, built_in: str) -> tuple[Pack, Choice]:
    """The pack to print from, and the buttons that change it."""
    options, choice = phone.part(Options), await pack_choice(phone, [built_in])
    try:
        own = await chosen_packs(phone, options.packs, [built_in])
    except BadSetup as damage:
        phone.tell(str(damage))
        own, options.packs = [], ()
    return reduce(Pack.over, [*own, builtin(built_in)]), choice


def pages(phone: Phone, template: str, choices: Iterable[Choice], **values: Any) -> Screen:
    options = phone.part(Options)
    options.on_screen = tuple(choice for choice in choices if choice.applies(options))
    return Screen(f"print/{template}.html", {"options": options, **values})
