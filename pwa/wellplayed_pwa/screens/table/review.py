"""One seat in full: its notepad and its day, or its board of 26 habits."""

from dataclasses import dataclass
from itertools import accumulate

from wellplayed_engine import calories
from wellplayed_engine.calories import review
from wellplayed_engine.calories.state import Player
from wellplayed_engine.packs.sources import describe_source
from wellplayed_pwa.phone import Phone
from wellplayed_pwa.routing import Answer, Routes, Screen
from wellplayed_pwa.screens.table.access import at_table, seat_number
from wellplayed_pwa.screens.table.play import view_of
from wellplayed_pwa.tables import Table, seating

routes = Routes()


@dataclass(frozen=True)
class Point:
    """A place on the chart, in percent from its top left."""

    x: float
    y: float
    stack: str


@routes.screen("/play/<id>/seat/<seat>")
@at_table
async def show(phone: Phone, table: Table, seat: str) -> Answer:
    view, number = view_of(phone, table), seat_number(table, seat)
    if not isinstance(view.state, calories.GameState):
        return Screen("years/board.html", {"view": view, "seat": number})
    player = view.state.players[number]
    totals = list(accumulate(line.calories for line in player.notepad))
    values = {
        "view": view,
        "seat": number,
        "lines": list(zip(player.notepad, totals, strict=True)),
        "chart": _chart(player, totals),
        "swaps": review.best_swaps(player),
        "describe_source": describe_source,
    }
    return Screen("calories/notepad.html", values)


@routes.screen("/play/<id>/weight/<seat>")
@at_table
async def weight(phone: Phone, table: Table, seat: str) -> Answer:
    view, number = view_of(phone, table), seat_number(table, seat)
    state = view.state
    if not isinstance(state, calories.GameState) or state.settings.numbers_hidden:
        return seating.to(table)
    values = {
        "view": view,
        "seat": number,
        "estimate": review.weight_estimate(state.players[number]),
        "daily": review.DAILY_CALORIES,
        "kilograms_per_pound": review.KILOGRAMS_PER_POUND,
    }
    return Screen("calories/weight.html", values)


def _chart(player: Player, totals: list[int]) -> list[Point]:
    low, high = min([0, *totals]), max([1, *totals])
    stacks = ["Wake Up", *(line.stack for line in player.notepad)]
    return [
        Point(100 * place / max(len(totals), 1), 100 * (high - total) / (high - low), stack)
        for place, (total, stack) in enumerate(zip([0, *totals], stacks, strict=True))
    ]
