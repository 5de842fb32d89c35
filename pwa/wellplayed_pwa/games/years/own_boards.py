"""Dealing people their real-life plans. A seat gets the plan that has its name."""

import re
from dataclasses import replace

from wellplayed_engine import Seat, Setup
from wellplayed_engine.errors import BadSetup
from wellplayed_engine.game import replaced
from wellplayed_engine.plan import Plan
from wellplayed_engine.prose import listed
from wellplayed_engine.seats import same_name
from wellplayed_pwa.core import Answer, Redirect, RequestContext, Routes
from wellplayed_pwa.screens.common.choices import Choice
from wellplayed_pwa.screens.plan.access import OwnPlan
from wellplayed_pwa.screens.setup.drafts import Drafts
from wellplayed_pwa.screens.setup.seats import Seats
from wellplayed_pwa.storage import own_packs, plans
from wellplayed_pwa.storage.setups import Draft
from wellplayed_pwa.storage.store import Store

routes = Routes()


@routes.tap("/new/years/board/<plan>")
async def play_my_board(plan: OwnPlan, store: Store, drafts: Drafts) -> Answer:
    if not plan.to_go:
        raise BadSetup(f"{plan.name}'s board is complete, so there is no card left to play for.")
    draft = await drafts.of("years")
    with_habits = await _with_habits(store, draft)
    packs = tuple(name for name in draft.packs if name not in with_habits)
    draft = replace(draft, seats=_seated(draft.seats, plan), packs=packs, own_boards=True)
    await drafts.put(drafts.games["years"].with_room_for_all(draft))
    return Redirect("/new/years")


async def choices(store: Store) -> list[Choice]:
    names = [plan.name for plan in await plans.readable(store)]
    hint = f"My board deals {listed(names)} their own plan, if they play under that name."
    answers = {False: "Shuffled", True: "My board"}
    return [Choice("own_boards", "Deal", answers, hint)] if names else []


async def dealt(context: RequestContext, store: Store, draft: Draft, setup: Setup) -> Setup:
    kept = await plans.readable(store)
    owned = [next((plan for plan in kept if _belongs(plan, seat)), None) for seat in setup.seats]
    if any(owned) and (packs := await _with_habits(store, draft)):
        raise BadSetup(f"A plan has the built-in habits. Go without {listed(packs)}, or shuffle.")
    if kept and not any(owned):
        context.tell("No player has the name of a plan, so every hand is shuffled.")
    elif complete := [plan.name for plan in owned if plan and not plan.to_go]:
        context.tell(f"With nothing left to move, {listed(complete)} will play a shuffled hand.")
    boards = tuple(plan.board if plan else None for plan in owned)
    return replace(setup, settings=replace(setup.settings, boards=boards))


async def _with_habits(store: Store, draft: Draft) -> list[str]:
    labels = await own_packs.labels(store)
    return [name for name in draft.packs if (label := labels.get(name)) and label.habits]


def _seated(seats: Seats, plan: Plan) -> Seats:
    """With the plan's owner at the table: in a seat that nobody has named, or else a new one."""
    if any(_belongs(plan, seat) for seat in seats):
        return seats
    namesakes = (place for place, seat in enumerate(seats) if same_name(plan.name, seat.name))
    unnamed = (place for place, seat in enumerate(seats) if re.fullmatch(r"Player \d+", seat.name))
    return replaced(seats, next(namesakes, next(unnamed, len(seats))), Seat(plan.name))


def _belongs(plan: Plan, seat: Seat) -> bool:
    return same_name(plan.name, seat.name) and not seat.computer
