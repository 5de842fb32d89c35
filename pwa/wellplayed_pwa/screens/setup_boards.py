"""Dealing people their real-life plans. A seat gets the plan that has its name."""

from dataclasses import replace

from wellplayed_engine import Seat, Setup
from wellplayed_engine.game import replaced
from wellplayed_engine.plan import Plan
from wellplayed_engine.seats import same_name
from wellplayed_pwa.screens.choices import Choice
from wellplayed_pwa.storage import plans
from wellplayed_pwa.storage.setups import Draft
from wellplayed_pwa.storage.store import Store
from wellplayed_pwa.wording import listed


async def board_choice(store: Store, draft: Draft) -> Choice:
    """With no answers where there is nothing to choose."""
    names = [plan.name for plan in await plans.readable(store)] if draft.game == "years" else []
    answers = {False: "Shuffled", True: "My board"} if names else {}
    hint = f"My board deals {listed(names)} their own plan, if a seat has their name."
    return Choice("own_boards", "Deal", answers, hint)


async def with_boards(store: Store, draft: Draft, setup: Setup) -> Setup:
    if not (draft.own_boards and setup.game == "years"):
        return setup
    kept = await plans.readable(store)
    boards = tuple(
        next((plan.board for plan in kept if _belongs(plan, seat)), None) for seat in setup.seats
    )
    return replace(setup, settings=replace(setup.settings, boards=boards))


def seated(draft: Draft, plan: Plan) -> Draft:
    """The draft with the plan's owner at the table, in the first person's seat if need be."""
    seats = draft.seats
    if not any(_belongs(plan, seat) for seat in seats):
        namesakes = (place for place, seat in enumerate(seats) if same_name(plan.name, seat.name))
        people = (place for place, seat in enumerate(seats) if not seat.computer)
        seats = replaced(seats, next(namesakes, next(people, 0)), Seat(plan.name))
    return replace(draft, seats=seats, own_boards=True)


def _belongs(plan: Plan, seat: Seat) -> bool:
    return same_name(plan.name, seat.name) and not seat.computer
