"""What can be said in Caloric Consequences."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from wellplayed_engine import Command
from wellplayed_engine.calories import GameState
from wellplayed_engine.calories.state import PHYSICAL
from wellplayed_voice.hearing.classifier import Sentence
from wellplayed_voice.hearing.game import GameHearing
from wellplayed_voice.hearing.names import Sayable
from wellplayed_voice.hearing.words import spelled
from wellplayed_voice.numbers import spoken_number


class CaloriesHearing(GameHearing[GameState]):
    moves: ClassVar = {
        **dict.fromkeys(("start", "yes"), ("roll", "confirm", "next")),
        **dict.fromkeys(("next", "resume"), ("next", "confirm", "done", "roll")),
        **dict.fromkeys(("no", "undo", "go_back"), ("cancel",)),
        "roll": ("roll",),
        "reveal": ("confirm",),
        "done": ("done", "next"),
        "call": ("next",),
        "play_again": ("again",),
    }
    phrases: ClassVar = {"cancel": "no", "confirm": "yes", "again": "still tied"}

    @property
    def options(self) -> tuple[Sayable, ...]:
        return self.state.card.options if self.state.card else ()

    @property
    def round(self) -> object:
        return len(self.state.drawn), self.state.contest.round

    def awaited(self) -> Sequence[int]:
        state = self.state
        if state.phase in ("opening", "tie", "tiebreak"):
            physical = state.phase == "tiebreak" and state.contest.method in PHYSICAL
            return [seat for seat in state.contest.waiting if seat in state.people and not physical]
        return [state.active] if state.phase in ("roll", "card", "ready") else []

    def speakers(self, command: Command, able: list[int]) -> list[int]:
        return list(self.awaited()[:1]) or [self.state.active]

    def suggestions(self, seat: int) -> Iterator[Command]:
        yield Command("roll", seat)

    def retraction(self, command: Command) -> Command | None:
        mendable = command.type == "choose" and self.state.phase in ("card", "chosen")
        return Command("cancel", command.seat) if mendable else None

    def in_the_way(self, command: Command) -> Command | None:
        changing = self.state.phase == "chosen" and command.value != self.state.choice
        return self.retraction(command) if changing else None

    def picks(self, sentence: Sentence, seat: int) -> list[Command]:
        """With a real die, a number is what it shows."""
        focus = sentence.focus
        if (
            self.state.settings.die == "real"
            and not self.options
            and focus
            and focus.kind == "number"
        ):
            return [Command("roll", value=focus.values[0])]
        return super().picks(sentence, seat)

    def commands(self, intent: str, sentence: Sentence, seat: int) -> list[Command]:
        if intent == "easier" and self.state.phase in ("ready", "active"):
            return [Command("begin", value="gentle")]
        if intent in ("start", "yes", "resume") and self.state.phase == "ready":
            return [Command("begin", value="standard")]
        return super().commands(intent, sentence, seat)

    def ways(self, command: Command) -> list[str]:
        match command:
            case Command("roll", _, int(face)):
                return [spoken_number(face), f"i rolled a {spoken_number(face)}"]
            case Command("winner", _, int(seat)):
                return [f"{self.names[seat]} won"]
            case Command("out", _, int(seat)):
                return [f"{self.names[seat]} is out"]
            case Command("begin", _, "standard"):
                return ["start"]
            case Command("begin" | "pick" | "settle", _, str(value)):
                return [" ".join(spelled(value))]
        return super().ways(command)
