"""Healthy Years on paper: a board for each player, and a plan for real life."""

from dataclasses import dataclass
from datetime import timedelta

from wellplayed_engine.packs import builtin
from wellplayed_engine.plan import Plan
from wellplayed_engine.years.cards import Target
from wellplayed_engine.years.state import GameState
from wellplayed_pwa.phone import Phone
from wellplayed_pwa.routing import Answer, Redirect, Routes
from wellplayed_pwa.screens.choices import Choice
from wellplayed_pwa.screens.plan.access import path_of, with_plan
from wellplayed_pwa.screens.printing.options import Options, chosen_pack, pages
from wellplayed_pwa.screens.table.access import at_table
from wellplayed_pwa.tables import Table

routes = Routes()

_DEALT = Choice("dealt", "Boards", {True: "As dealt", False: "Blank"})
_AHEAD = Choice("weeks_ahead", "Weeks", {True: "The next four", False: "The last four"})
_WEEKS = 4


@dataclass(frozen=True)
class Board:
    name: str = ""
    ticked: tuple[Target, ...] = ()


@routes.screen("/print/years")
async def blank_board(phone: Phone) -> Answer:
    pack, choice = await chosen_pack(phone, "habits")
    return pages(phone, "boards", [choice], pack=pack, boards=[Board()], back="/print")


@routes.screen("/play/<id>/print/boards")
@at_table
async def players_boards(phone: Phone, table: Table) -> Answer:
    state = table.position.state
    if not isinstance(state, GameState):
        return Redirect("/print/years")
    boards = []
    for seat, hand in zip(state.seats, state.hands, strict=True):
        cards = hand.cards if phone.part(Options).dealt else ()
        boards.append(Board(seat.name, tuple(card.target for card in cards)))
    back = f"/play/{table.id}"
    return pages(phone, "boards", [_DEALT], pack=table.pack, boards=boards, back=back)


@routes.screen("/print/plan")
async def blank_plan(phone: Phone) -> Answer:
    pack, choice = await chosen_pack(phone, "habits")
    values = {"board": Board(), "goals": (), "weeks": [None] * _WEEKS}
    return pages(phone, "plan", [choice], pack=pack, back="/print", **values)


@routes.screen("/print/plan/<id>")
@with_plan
async def own_plan(phone: Phone, plan: Plan) -> Answer:
    ahead = timedelta(weeks=_WEEKS - 1 if phone.part(Options).weeks_ahead else 0)
    weeks = plan.weeks(phone.today + ahead, _WEEKS)
    values = {"board": Board(plan.name, plan.board), "goals": plan.current, "weeks": weeks}
    return pages(phone, "plan", [_AHEAD], pack=builtin("habits"), back=path_of(plan), **values)
