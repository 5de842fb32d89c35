"""What can be said in Healthy Years."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from wellplayed_engine import Command
from wellplayed_engine.dice import WAYS
from wellplayed_engine.packs.model import COLOURS
from wellplayed_engine.targets import TARGETS, Target
from wellplayed_engine.years import GameState
from wellplayed_voice.games.years.script import OFFERED, easiest
from wellplayed_voice.hearing.classifier import Sentence
from wellplayed_voice.hearing.game import GameHearing
from wellplayed_voice.hearing.mentions import Mention, Term
from wellplayed_voice.hearing.words import WORDS, spelled
from wellplayed_voice.numbers import spoken_number


class YearsHearing(GameHearing[GameState]):
    moves: ClassVar = {
        **dict.fromkeys(("start", "resume"), ("go", "roll")),
        **dict.fromkeys(("next", "done"), ("next", "go")),
        "roll": ("roll", "go"),
        "skip": ("go",),
        "call": ("call",),
        "yes": ("call", "go"),
    }
    phrases: ClassVar = {"call": "got it", "go": "let's play", "stop": "end the game"}
    ending = ("stop", "End the game now?")

    @property
    def round(self) -> object:
        return self.state.calls

    @property
    def talking(self) -> bool:
        return self.state.phase == "talk"

    def awaited(self) -> Sequence[int]:
        state = self.state
        if state.phase == "rolling" and not state.settings.auto_call:
            return [seat for seat in state.people if state.flagged(seat)]
        return () if state.asked is None else (state.asked,)

    def speakers(self, command: Command, able: list[int]) -> list[int]:
        state = self.state
        if command.type == "call":
            # Every hit scores, whoever of them calls.
            return [seat for seat in able if state.players[seat].hit][:1] or able
        if command.type == "target" and not self.talking:
            return list(self.awaited() or state.people)
        return able

    def things(self) -> Iterator[Term]:
        for name, target in TARGETS.items():
            yield Term(self._habit(target), "thing", name)

    def picks(self, sentence: Sentence, seat: int) -> list[Command]:
        names: Sequence[object] = ()
        match sentence.focus:
            case Mention(kind="thing" | "card", values=values):
                names = values
            case Mention(kind="number", values=(number,)):
                said = [each for each in sentence.mentions("colour") if sentence.wanted[each] > 0.5]
                colours = said[-1].values if said else COLOURS
                names = [f"{colour} {number}" for colour in colours]
            case Mention(kind="ordinal", values=(place,)):  # Of those that the narrator offers.
                offered = easiest(self.state, seat)[:OFFERED]
                names = offered[place - 1 : place] if place > 0 else offered[-1:]
        return [Command("target", value=str(name)) for name in names]

    def is_pick(self, command: Command) -> bool:
        return command.type == "target"

    def commands(self, intent: str, sentence: Sentence, seat: int) -> list[Command]:
        """ "The same again" keeps a target, or else goes for the number that has just moved."""
        if intent != "same":
            return super().commands(intent, sentence, seat)
        player = self.state.players[seat]
        if player.target or not player.to_go:
            return [Command("go")]
        moved = [score.target.number for score in self.state.scores if score.seat == seat]
        target = max(player.to_go, key=lambda each: (each.number in moved, WAYS[each.number]))
        return [Command("target", value=str(target))]

    def suggestions(self, seat: int) -> Iterator[Command]:
        yield from (Command("target", seat, str(target)) for target in easiest(self.state, seat))
        if self.state.flagged(seat):
            yield Command("call", seat)

    def retraction(self, command: Command) -> Command | None:
        return Command("undo") if command.type == "target" else None

    def ways(self, command: Command) -> list[str]:
        if command.type != "target" or (target := TARGETS.get(str(command.value))) is None:
            return super().ways(command)
        ranks = rank_words(target.number)
        return [self._habit(target), *(f"{target.colour} {rank}" for rank in ranks), *ranks]

    def label(self, command: Command) -> str:
        return ", ".join(self.ways(command)[:2])

    def _habit(self, target: Target) -> str:
        return " ".join(spelled(self.pack.habit(target.colour, target.number).action))


def rank_words(number: int) -> list[str]:
    """
    >>> rank_words(12), rank_words(4)
    (['queen', 'twelve'], ['four'])
    """
    return [*(word for word, rank in WORDS.courts.items() if rank == number), spoken_number(number)]
