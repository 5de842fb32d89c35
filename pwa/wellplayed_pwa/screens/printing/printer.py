"""What to print, and from which packs."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from typing import Any

from wellplayed_engine.errors import BadSetup
from wellplayed_engine.packs import Pack, builtin
from wellplayed_engine.targets import Target
from wellplayed_pwa.core import Answer, RequestContext, Routes, Screen
from wellplayed_pwa.screens.common.choices import Choice, chosen
from wellplayed_pwa.screens.packs.shelf import PackShelf

routes = Routes()


@dataclass(frozen=True)
class Board:
    """The 26 habits on paper."""

    name: str = ""
    ticked: tuple[Target, ...] = ()


@dataclass
class Printer:
    context: RequestContext
    shelf: PackShelf
    packs: tuple[str, ...] = ()
    cards: int | None = 0
    """Which batch of the deck; None for the short deck."""
    dealt: bool = True
    weeks_ahead: bool = True
    on_screen: tuple[Choice, ...] = ()

    async def chosen_pack(self, built_in: str) -> tuple[Pack, Choice]:
        """The pack to print from, and the buttons that change it."""
        try:
            own = await self.shelf.chosen(self.packs, [built_in])
        except BadSetup as damage:
            self.context.tell(str(damage))
            own, self.packs = [], ()
        return reduce(Pack.over, [*own, builtin(built_in)]), await self.shelf.choice([built_in])

    def pages(self, template: str, choices: Iterable[Choice], **values: Any) -> Screen:
        self.on_screen = tuple(choices)
        return Screen(template, {"options": self, **values})


@routes.screen("/print")
async def show() -> Answer:
    return Screen("screens/printing/list.html")


@routes.tap("/print/options")
async def choose(context: RequestContext, printer: Printer) -> None:
    vars(printer).update(chosen(printer.on_screen, printer, context.form))
