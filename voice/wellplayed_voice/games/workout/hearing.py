"""What can be said in a class."""

from typing import ClassVar

from wellplayed_engine import Command
from wellplayed_engine.referee import refusal
from wellplayed_engine.workout import GameState
from wellplayed_voice.hearing.classifier import Sentence
from wellplayed_voice.hearing.game import GameHearing
from wellplayed_voice.hearing.mentions import length_in
from wellplayed_voice.hearing.outcomes import Ask, Do, Say, Verdict

_PAUSE, _RESUME, _STOP = Command("pause"), Command("resume"), Command("stop")
_GENTLE = Command("easier", value="gentle")
_ON_PAIN = "Paused. If you feel dizzy or your chest hurts, stop and get help. "


class ClassHearing(GameHearing[GameState]):
    moves: ClassVar = {
        **{kind: (kind,) for kind in ("skip", "easier", "harder")},
        "next": ("skip",),
        "go_back": ("back",),
    }
    phrases: ClassVar = {"back": "go back", "extend": "more time", "stop": "end the class"}
    ending = ("stop", "End the class now?")

    @property
    def talking(self) -> bool:
        return not (self.state.over or self.state.paused)

    def commands(self, intent: str, sentence: Sentence, seat: int) -> list[Command]:
        if intent == "extend":
            return [Command("extend", value=length_in(sentence.words))]
        if intent == "bonus":
            named = [each.values[0] for each in sentence.mentions("name")]
            return [Command("reward", value=each) for each in named or [seat] if each is not None]
        return super().commands(intent, sentence, seat)

    def special(self, intent: str) -> Verdict | None:
        if intent == "count":
            return Say("Well done. I keep the time, but I don't count moves.")
        if intent == "done" and not self.state.paused:
            return Ask("Skip to what comes next?", (Do(Command("skip"), "skip"),))
        return self._on_pain() if intent == "pain" else None

    def ways(self, command: Command) -> list[str]:
        if command.type == "reward" and isinstance(command.value, int):
            return [f"bonus for {self.names[command.value]}"]
        return super().ways(command)

    def _on_pain(self) -> Ask:
        stop, pause = Do(_STOP, "end the class"), None if self.state.paused else Do(_PAUSE, "pause")
        if refusal(self.position, _GENTLE, self.now):
            return Ask(f"{_ON_PAIN}End the class now?", (stop,), pause)
        gentle = Do(_GENTLE, "the gentle version", then=_RESUME)
        return Ask(f"{_ON_PAIN}The gentle version, or stop?", (gentle, stop), pause)
