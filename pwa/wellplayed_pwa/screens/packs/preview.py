"""Leafing through a pack, one stack and a few cards at a time."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from wellplayed_engine.packs import Card, Pack
from wellplayed_engine.packs.model import DIETS, STACKS
from wellplayed_pwa.core import RequestContext, Routes

routes = Routes()

HABITS = "Habits"
_CARDS_AT_ONCE = 5


@dataclass
class Bookmark:
    context: RequestContext
    path: str = ""
    section: str = ""
    first: int = 0
    sought: str = ""

    def turn_to(self, pack: Pack, path: str, card: Card) -> None:
        """Its id may have changed as it was kept."""
        own = pack.stacks.get(card.stack, {}).values()
        first = next((at for at, each in enumerate(own) if each.options == card.options), 0)
        self.path, self.section, self.first, self.sought = path, card.stack, first, ""

    def preview(self, pack: Pack, path: str) -> dict[str, Any]:
        """What preview.html needs, on the screen at `path`."""
        if self.path != path or self.context.path not in (path, "/packs/card"):
            self.path, self.section, self.first, self.sought = path, "", 0, ""
        stacks = defaultdict(list)
        for card in filter(self._is_sought, pack.cards):
            stacks[card.stack].append(card)
        sections = {stack: len(stacks[stack]) for stack in STACKS if stack in stacks}
        if pack.habits:
            sections[HABITS] = len(pack.habits)
        if self.section not in sections:
            self.section, self.first = next(iter(sections), ""), 0
        self.first = min(self.first, sections.get(self.section, 1) - 1)
        return {
            "pack": pack,
            "sections": sections,
            "borrowed": [stack for stack in STACKS if pack.cards and stack not in pack.stacks],
            "mark": self,
            "cards": stacks[self.section][self.first : self.first + _CARDS_AT_ONCE],
            "step": _CARDS_AT_ONCE,
            "diets": DIETS,
        }

    def _is_sought(self, card: Card) -> bool:
        if not (words := self.sought.casefold().split()):
            return True
        text = " ".join([card.scenario, *(option.text for option in card.options)]).casefold()
        return all(word in text for word in words)


@routes.tap("/packs/leaf")
async def turn(context: RequestContext, bookmark: Bookmark) -> None:
    bookmark.section, first = context.form.get("section", ""), context.form.get("first", "")
    bookmark.first = int(first) if first.isdecimal() else 0
    bookmark.sought = context.form.get("sought", bookmark.sought)
