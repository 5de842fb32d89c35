"""Leafing through a pack, one stack and a few cards at a time."""

from dataclasses import dataclass
from typing import Any

from wellplayed_engine.packs import Pack
from wellplayed_engine.packs.model import STACKS
from wellplayed_pwa.phone import Phone
from wellplayed_pwa.routing import Answer, Routes

routes = Routes()

HABITS = "Habits"
_CARDS_AT_ONCE = 5


@dataclass
class _Bookmark:
    section: str = ""
    first: int = 0


@routes.tap("/packs/leaf")
async def turn(phone: Phone) -> Answer:
    mark, first = phone.part(_Bookmark), phone.form.get("first", "")
    mark.section, mark.first = phone.form.get("section", ""), int(first) if first.isdecimal() else 0
    return None


def preview(phone: Phone, pack: Pack, path: str) -> dict[str, Any]:
    """What packs/preview.html needs, on the screen at `path`."""
    sections = {stack: len(pack.stacks[stack]) for stack in STACKS if stack in pack.stacks}
    if pack.habits:
        sections[HABITS] = len(pack.habits)
    mark = phone.part(_Bookmark)
    if phone.path != path or mark.first >= sections.get(mark.section, 0):
        mark.section, mark.first = next(iter(sections)), 0
    cards = list(pack.stacks.get(mark.section, {}).values())
    return {
        "pack": pack,
        "sections": sections,
        "borrowed": [stack for stack in STACKS if pack.cards and stack not in sections],
        "mark": mark,
        "cards": cards[mark.first : mark.first + _CARDS_AT_ONCE],
        "step": _CARDS_AT_ONCE,
    }
