"""Does what was said."""

from dataclasses import dataclass

from wellplayed_engine import Command, Refused
from wellplayed_pwa.core import Answer, Phone, Redirect
from wellplayed_pwa.speech.commentary import Commentary
from wellplayed_pwa.speech.conversation import Conversation
from wellplayed_pwa.speech.hearing import Hearing
from wellplayed_pwa.speech.narrator import Narrator
from wellplayed_pwa.storage.preferences import Preferences
from wellplayed_pwa.tables import Table
from wellplayed_pwa.tables.session import Session, to_table
from wellplayed_voice.hearing import replies
from wellplayed_voice.hearing.outcomes import Action, Do, Outcome

_ALWAYS = "Ask me anything about the game, or say the words on any button."


@dataclass
class SpokenCommands:
    phone: Phone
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
        pressing = do.meaning.type == "press"
        self.hearing.show(f"Heard “{do.label}”")
        self.commentary.put_away()
        if not pressing:
            self.narrator.hush()
        table = self.session.at_hand
        if isinstance(do.meaning, Action):
            return await self._act(table, do.meaning)
        return await self._move(table, do.first, do.meaning) if table else None

    async def _move(self, table: Table, first: Command | None, move: Command) -> Answer:
        for command in filter(None, (first, move)):
            await table.send(command)
        self.commentary.spoken_roll = move.type == "roll"
        return None if self.session.in_view else to_table(table)

    async def _act(self, table: Table | None, action: Action) -> Answer:
        if table and (question := replies.question_in(action)):
            self.commentary.answer_question(table, *question)
            return None
        match action.type:
            case "repeat":
                self.commentary.repeat()
            case "help" if listener := self.hearing.listener:
                lines = [replies.what_to_say(listener.menu), *([_ALWAYS] if table else [])]
                self.commentary.answer(lines, shown=True)
            case "pace":
                await self.narrator.change_pace(faster=action.value == "faster")
            case "volume":
                await self.narrator.change_volume(louder=action.value == "louder")
            case "narrator":
                await self.preferences.change(narrator=action.value)
            case "press":
                return next((a for a in self.phone.actions if repr(a) == action.value), None)
            case "back":
                return next((a for a in self.phone.actions if a.means == "back"), None)
            case "check":
                self.commentary.answer([f"I heard {action.value}."])
            case "stop_listening":
                self.phone.effect("stop_listening")
            case "go_home":
                return Redirect("/")
            case "hush":
                pass
            case _:
                return await self.conversation.screen.act(action)
        return None
