"""A finished game as a spreadsheet, with a row for each player."""

from collections.abc import Iterator

from wellplayed_engine.packs.writer import Cells, as_csv
from wellplayed_engine.six.settings import SET_LENGTH
from wellplayed_pwa.core import RequestContext, Routes
from wellplayed_pwa.games.six.view import SixView
from wellplayed_pwa.screens.table.access import InView

routes = Routes()


@routes.tap("/play/<id>/scoresheet")
async def save(view: InView, context: RequestContext) -> None:
    if isinstance(view, SixView) and view.state.over:
        context.save_csv(f"six-cards-{context.today}", as_csv(_rows(view)))


def _rows(view: SixView) -> Iterator[Cells]:
    state, played = view.state, view.state.played
    starts = range(0, len(played), SET_LENGTH) if state.settings.sets > 1 else ()
    header = ["Place", "Name", "Right", "Out of", *(f"Set {at // SET_LENGTH + 1}" for at in starts)]
    for number, each in enumerate(played, 1):
        asked = f"{view.script.question(each)} {view.described(each, each.best)}"
        header += f"Card {number}, {each.card.stack}: {asked}", f"Card {number} right"
    yield header
    for seat in sorted(state.everyone, key=state.places.__getitem__):
        marks = [int(each.right(seat)) for each in played]
        row: list[str | int] = [state.places[seat], view.names[seat], sum(marks), len(marks)]
        row += (sum(marks[at : at + SET_LENGTH]) for at in starts)
        for each, mark in zip(played, marks, strict=True):
            choice = each.choice(seat)
            row += each.card.options[choice - 1].text if choice else "", mark
        yield row
