"""What can be said in Healthy Years."""

from collections.abc import Iterator, Sequence

from wellplayed_engine import Command
from wellplayed_engine.dice import WAYS
from wellplayed_engine.targets import TARGETS, Target
from wellplayed_engine.years import GameState
from wellplayed_voice.hearing.game import GameHearing
from wellplayed_voice.hearing.outcomes import Action, Meaning
from wellplayed_voice.hearing.phrasebook import Phrase, phrases_of
from wellplayed_voice.hearing.phrases import WORDS, Wording, spelled, wordings

_COURTS = {1: "ace", 11: "jack", 12: "queen", 13: "king"}
_SUITS = {"black": ["spades", "clubs"], "red": ["hearts", "diamonds"]}
_SAME = Action("same")


class YearsHearing(GameHearing[GameState]):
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

    def unoffered(self) -> Iterator[Command]:
        yield Command("stop")
        if self.state.phase != "rolling":
            yield from (Command("target", value=target) for target in TARGETS)

    def own_phrases(self) -> Iterator[Phrase]:
        asking = wordings(self.position.game)["asking"]
        if self.state.phase == "rolling":
            return
        yield from phrases_of(asking["same"], _SAME)
        for name, target in TARGETS.items():
            ranks, suits = rank_words(target.number), _SUITS[target.colour]
            cards = [f"{target.colour} {rank}" for rank in ranks]
            cards += [ranks[0], *(f"{ranks[0]} of {suit}" for suit in suits)]
            yield from phrases_of(asking["explain"].of(None, card=cards), Action("explain", name))

    def meant_by(self, meaning: Meaning, seat: int) -> Meaning:
        """ "The same again" keeps a target, or else goes for the number that has just moved."""
        if meaning != _SAME:
            return meaning
        player = self.state.players[seat]
        if player.target or not player.to_go:
            return Command("go")
        moved = [score.target.number for score in self.state.scores if score.seat == seat]
        target = max(player.to_go, key=lambda each: (each.number in moved, WAYS[each.number]))
        return Command("target", seat, str(target))

    def suggestions(self, seat: int) -> Iterator[Command]:
        easiest_first = sorted(self.state.players[seat].to_go, key=lambda each: -WAYS[each.number])
        yield from (Command("target", seat, str(target)) for target in easiest_first)
        if self.state.flagged(seat):
            yield Command("call", seat)

    def retraction(self, command: Command) -> Command | None:
        return Command("undo") if command.type == "target" else None

    def ways(self, command: Command) -> Wording:
        if command.type != "target":
            return super().ways(command)
        target = TARGETS[str(command.value)]
        return self.wording("target").of(
            None,
            colour=[target.colour],
            rank=rank_words(target.number),
            suit=_SUITS[target.colour],
            habit=self._habit_words(target),
        )

    def _habit_words(self, target: Target) -> list[str]:
        words = spelled(self.pack.habit(target.colour, target.number).action)
        known = [word for word in words if word in self.vocabulary]
        return [" ".join(known)] if 2 * len(known) > len(words) else []


def rank_words(number: int) -> list[str]:
    """
    >>> rank_words(12), rank_words(4)
    (['queen', 'twelve'], ['four'])
    """
    return [word for word in (_COURTS.get(number), WORDS.numbers[number]) if word]
