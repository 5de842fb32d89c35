"""A plan on paper, blank or as it stands."""

from datetime import timedelta

from wellplayed_engine.packs import builtin
from wellplayed_pwa.core import Answer, RequestContext, Routes
from wellplayed_pwa.screens.common.choices import Choice
from wellplayed_pwa.screens.plan.access import OwnPlan, path_of
from wellplayed_pwa.screens.printing.printer import Board, Printer

routes = Routes()

_TEMPLATE = "screens/plan/paper.html"
_AHEAD = Choice("weeks_ahead", "Weeks", {True: "The next four", False: "The last four"})
_WEEKS = 4


@routes.screen("/print/plan")
async def blank_plan(printer: Printer) -> Answer:
    pack, choice = await printer.chosen_pack("habits")
    values = {"board": Board(), "goals": (), "weeks": [None] * _WEEKS}
    return printer.pages(_TEMPLATE, [choice], pack=pack, back="/print", **values)


@routes.screen("/print/plan/<id>")
async def own_plan(plan: OwnPlan, context: RequestContext, printer: Printer) -> Answer:
    ahead = timedelta(weeks=_WEEKS - 1 if printer.weeks_ahead else 0)
    weeks = plan.weeks(context.today + ahead, _WEEKS)
    values = {"board": Board(plan.name, plan.board), "goals": plan.current, "weeks": weeks}
    return printer.pages(_TEMPLATE, [_AHEAD], pack=builtin("habits"), back=path_of(plan), **values)
