"""The whole screen as one button: a tap takes what is on offer, and a swipe offers another."""

from dataclasses import dataclass

from wellplayed_engine import Command
from wellplayed_pwa.core import Answer, RequestContext, Routes
from wellplayed_pwa.speech.commentary import Commentary
from wellplayed_pwa.speech.hearing import Hearing
from wellplayed_pwa.tables import Table
from wellplayed_pwa.tables.session import Session
from wellplayed_voice.narration.script import Proposal

routes = Routes()


@dataclass
class WholeScreen:
    context: RequestContext
    hearing: Hearing
    commentary: Commentary
    _swiped_to: tuple[object, Command] | None = None
    """With the moment at which it was, since the same move may mean another food next turn."""

    @property
    def shows(self) -> bool:
        return self.commentary.by_touch

    def proposals(self, table: Table) -> list[Proposal]:
        return self.commentary.script(table).proposals(table.legal_moves())

    def on_offer(self, table: Table) -> Proposal | None:
        """Nothing, where the choice must be the player's and they have yet to look at one."""
        proposals = self.proposals(table)
        offered = self.hearing.offered and self.hearing.offered.meaning
        for each in proposals:
            if each.move == offered or (_moment(table), each.move) == self._swiped_to:
                return each
        return next((each for each in proposals[:1] if not each.is_own_choice), None)

    async def tap(self, table: Table) -> Answer:
        if offer := self.on_offer(table):
            self._swiped_to = None
            await table.send(offer.move)
        elif self.proposals(table):
            self.swipe(table, 1)
        else:
            return next((each for each in self.context.actions if each.main), None)
        return None

    def swipe(self, table: Table, step: int) -> None:
        """With nothing else to offer, it gives the score."""
        proposals, offer = self.proposals(table), self.on_offer(table)
        if len(proposals) < 2:
            self.commentary.answer_question(table, "lead")
            return
        place = proposals.index(offer) + step if offer else min(step, 0)
        offer = proposals[place % len(proposals)]
        self._swiped_to = _moment(table), offer.move
        self.hearing.drop_question()
        self.commentary.answer([f"{offer.words}?"])


def _moment(table: Table) -> object:
    state = table.position.state
    return table.id, [state.turns(seat) for seat in state.people]


@routes.tap("/whole-screen/tap")
async def tap(session: Session, button: WholeScreen) -> Answer:
    return await button.tap(session.in_view) if session.in_view else None


@routes.signal("/whole-screen/swipe")
async def swipe(context: RequestContext, session: Session, button: WholeScreen) -> None:
    if table := session.in_view:
        button.swipe(table, -1 if context.form.get("back") else 1)
