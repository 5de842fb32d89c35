"""What hearing asks of a game."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import ClassVar, Generic, TypeVar, cast

from wellplayed_engine import Command, Position
from wellplayed_engine.cards import CHOOSE
from wellplayed_engine.game import State
from wellplayed_engine.packs import Pack
from wellplayed_voice.hearing.classifier import Sentence
from wellplayed_voice.hearing.mentions import Term
from wellplayed_voice.hearing.names import Sayable, spoken_names, ways_to_name
from wellplayed_voice.hearing.outcomes import Verdict
from wellplayed_voice.hearing.vocabulary import Vocabulary
from wellplayed_voice.hearing.words import WORDS
from wellplayed_voice.numbers import spoken_number

S = TypeVar("S", bound=State)

_spoken_names = lru_cache(maxsize=2)(spoken_names)


@dataclass
class GameHearing(Generic[S]):
    position: Position
    pack: Pack
    vocabulary: Vocabulary
    held: Collection[int]
    """The seats that this device obeys."""
    now: int

    moves: ClassVar[Mapping[str, Sequence[str]]] = {}
    """By intent: the moves that it may ask for. The first that the rules allow is meant."""
    phrases: ClassVar[Mapping[str, str]] = {}
    """By move: what to suggest saying, where that is not the move's own name."""
    ending: ClassVar[tuple[str, str] | None] = None
    """The move that ends the game early, and the question to ask first."""

    @property
    def state(self) -> S:
        return cast(S, self.position.state)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return _spoken_names(tuple(seat.name for seat in self.state.seats), self.vocabulary)

    @property
    def options(self) -> tuple[Sayable, ...]:
        """Those of the card on the table."""
        return ()

    @property
    def round(self) -> object:
        """See `Menu.round`."""
        return None

    @property
    def talking(self) -> bool:
        """Whether the players have been asked to talk among themselves."""
        return False

    def awaited(self) -> Sequence[int]:
        """The seats whose answer the game is waiting for, the first of them first."""
        return ()

    def speakers(self, command: Command, able: list[int]) -> list[int]:
        """Who might have said a move with no name in front, given who is able to make it."""
        return list(self.awaited()[:1]) or able

    def things(self) -> Iterable[Term]:
        """What can be picked, or asked about, by name."""
        for number, option in enumerate(self.options, 1):
            yield from (Term(way, "thing", number) for way in ways_to_name(option))

    def picks(self, sentence: Sentence, seat: int) -> list[Command]:
        """The moves, with no seat, that the sentence's focus could stand for."""
        focus, count = sentence.focus, len(self.options)
        if not (focus and count and focus.kind in ("thing", "number", "letter", "ordinal")):
            return []
        places = focus.values
        if focus.kind == "ordinal" and places[0] <= 0:
            middle = dict.fromkeys(((count + 1) // 2, count // 2 + 1))
            places = (count + 1 + places[0],) if places[0] else tuple(middle)
        return [Command(CHOOSE, value=place) for place in places]

    def is_pick(self, command: Command) -> bool:
        """Whether the move is made by naming a thing, as reading it out also would."""
        return command.type == CHOOSE

    def commands(self, intent: str, sentence: Sentence, seat: int) -> list[Command]:
        """What an intent may ask for, with no seat, the likeliest first."""
        return [Command(kind) for kind in self.moves.get(intent, ())]

    def special(self, intent: str) -> Verdict | None:
        """A reply of the game's own, for an intent that is no plain move."""
        return None

    def suggestions(self, seat: int) -> Iterable[Command]:
        """What the app may do for a player, the best first. It never picks a food."""
        return ()

    def retraction(self, command: Command) -> Command | None:
        """What takes a move back, while anything does."""
        return None

    def in_the_way(self, command: Command) -> Command | None:
        """What must be done first, if the move replaces another."""
        return None

    def ways(self, command: Command) -> list[str]:
        """The usual ways to say a move. The first is suggested to players."""
        if command.type == CHOOSE and isinstance(number := command.value, int):
            word, ordinal = spoken_number(number), [*WORDS.ordinals][number - 1]
            named = ways_to_name(self.options[number - 1])
            return [f"option {word}", f"number {word}", word, f"the {ordinal} one", *named]
        return [self.phrases.get(command.type, command.type.replace("_", " "))]

    def label(self, command: Command) -> str:
        """For saying it back, and asking about it."""
        usual = self.ways(command)[0]
        if command.type == CHOOSE and isinstance(number := command.value, int):
            return ", ".join(filter(None, (usual, self.options[number - 1].text)))
        return usual
