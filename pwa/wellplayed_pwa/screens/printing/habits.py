"""Healthy Years on paper: a board for each player, and a plan for real life."""

from dataclasses import dataclass

from wellplayed_engine.years.state import GameState
from wellplayed_pwa.phone import Phone
from wellplayed_pwa.routing import Answer, Redirect, Routes
from wellplayed_pwa.screens.choices import Choice
from wellplayed_pwa.screens.printing.options import Options, chosen_pack, pages
from wellplayed_pwa.screens.table.access import at_table
from wellplayed_pwa.tables import Table

routes = Routes()

_DEALT = Choice("dealt", "Boards", {True: "As dealt", False: "Blank"})


@dataclass(frozen=True)
class Board:
    name: str = ""
    ticked: frozenset[tuple[str, int]] = frozenset()
    """The colour and number of each habit."""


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
        boards.append(Board(seat.name, frozenset((one.target.colour, one.number) for one in cards)))
    back = f"/play/{table.id}"
    return pages(phone, "boards", [_DEALT], pack=table.pack, boards=boards, back=back)


@routes.screen("/print/plan")
async def blank_plan(phone: Phone) -> Answer:
    pack, choice = await chosen_pack(phone, "habits")
    return pages(phone, "plan", [choice], pack=pack, board=Board(), back="/print")
