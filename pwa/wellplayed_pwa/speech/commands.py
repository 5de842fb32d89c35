"""Does what was said."""

from dataclasses import dataclass

from wellplayed_engine import Refused
from wellplayed_engine.serialization import to_json
from wellplayed_pwa.core import Answer, Redirect, RequestContext
from wellplayed_pwa.core.actions import Action
from wellplayed_pwa.core.web import Request
from wellplayed_pwa.speech.commentary import Commentary
from wellplayed_pwa.speech.conversation import Conversation
from wellplayed_pwa.speech.hearing import Hearing
from wellplayed_pwa.speech.narrator import Narrator
from wellplayed_pwa.storage.preferences import Preferences
from wellplayed_pwa.tables import Table
from wellplayed_pwa.tables.session import Session, to_table
from wellplayed_voice.hearing import replies
from wellplayed_voice.hearing.outcomes import AppCommand, Do, Outcome, Query
from wellplayed_voice.hearing.starting import SeatChange, Start

_AT_A_TABLE = "You can also ask for the rules or the score, or say the words on any button."
_AWAY = "You can also say the words on any button."


@dataclass
class SpokenCommands:
    context: RequestContext
    preferences: Preferences
    session: Session
    narrator: Narrator
    hearing: Hearing
    commentary: Commentary
    conversation: Conversation

    async def obey(self, outcomes: list[Outcome]) -> Answer:
        answer: Answer = None
        try:
            for outcome in outcomes:
                if isinstance(outcome, Do):
                    answer = await self._do(outcome) or answer
                else:
                    self._reply(outcome.sentence)
        except Refused as refusal:
            self._reply(str(refusal))
        return answer

    def _reply(self, sentence: str) -> None:
        self.hearing.show(sentence)
        self.commentary.speak_instead(sentence)

    async def _do(self, do: Do) -> Answer:
        if do.label:
            self.hearing.show(f"Heard “{do.label}”")
        self.commentary.put_away()
        self.narrator.hush()
        table = self.session.at_hand
        if isinstance(do.meaning, AppCommand):
            return await self._act(table, do.meaning)
        if table is None:
            return None
        for command in filter(None, (do.first, do.meaning, do.then)):
            await table.send(command)
        self.commentary.reads_every_roll = table.position.rules.move(do.meaning.type).repeatable
        return None if self.session.in_view else to_table(table)

    async def _act(self, table: Table | None, command: AppCommand) -> Answer:
        match command.type, command.value:
            case _, Query(kind, about, seat) if table:
                self.commentary.answer_question(table, kind, about, seat)
            case _, Action() as pressed:
                return pressed if pressed in self.context.actions else None
            case "repeat", _:
                self.commentary.repeat()
            case "help", _ if listener := self.hearing.listener:
                lines = [
                    replies.what_to_say(listener.menu.examples),
                    _AT_A_TABLE if table else _AWAY,
                ]
                self.commentary.answer(lines, shown=True)
            case "faster" | "slower", _:
                await self.narrator.change_pace(faster=command.type == "faster")
            case "louder" | "quieter", _:
                await self.narrator.change_volume(louder=command.type == "louder")
            case "narrator_on" | "narrator_off", _:
                await self.preferences.change(narrator=command.type.removeprefix("narrator_"))
            case "stop_listening", _:
                self.context.effect("stop_listening")
            case "home" | "quit", _:
                return Redirect("/")
            case "hush", _:
                pass
            case kind, Start() as start:
                return _handled_by(f"game/{kind}", to_json(start))
            case kind, SeatChange() as change:
                return _handled_by(kind, to_json(change))
            case kind, value:
                return _handled_by(kind, str(value or ""))
        return None


def _handled_by(path: str, value: str) -> Action:
    """The rest are the screens' business, and each has a route."""
    return Action(path, Request("POST", f"/said/{path}", {"value": value}))
