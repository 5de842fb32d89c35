"""What an instructor chooses: the answers that a class is generated from, or its own blocks."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from wellplayed_engine.errors import BadSetup
from wellplayed_engine.packs.model import Activity
from wellplayed_engine.seats import MAX_NAME_LENGTH, Seat
from wellplayed_engine.serialization import added_later
from wellplayed_engine.text import tidy
from wellplayed_engine.workout.exercises import WATER, Exercise, Place, Version, built_in, named

Intensity = Literal["easy", "steady", "hard"]
Format = Literal["mix", "circuit", "tabata", "emom"]
BlockKind = Literal["warm-up", Format, "water", "cool-down"]

MINUTES = range(5, 61)
WORK_SECONDS = range(20, 91)
REST_SECONDS = range(10, 61)
BELT_SECONDS = 20
"""The shortest rest on a treadmill, whose belt and slope take time to come down."""
_USUAL_SECONDS = {"easy": (30, 30), "steady": (40, 20), "hard": (45, 15)}
_TABATA_SECONDS = (20, 10)

_OWN_WORK, _OWN_REST, _TIMES = range(5, 601), range(601), range(1, 21)
_MOST_BLOCKS, _MOST_ROUNDS = 30, 300
_LONGEST_TEXT = 300


@dataclass(frozen=True)
class Round:
    move: str | Exercise
    """The id of a built-in move, or one that was typed or taken from a pack."""
    work: int | None = added_later(None)
    """Seconds. None leaves it to the block, as it does for `rest`."""
    rest: int | None = added_later(None)


@dataclass(frozen=True)
class Block:
    kind: BlockKind
    rounds: tuple[Round, ...]
    work: int
    rest: int = 0
    times: Annotated[int, _TIMES] = 1
    """How often its rounds are gone through."""


@dataclass(frozen=True)
class Settings:
    minutes: int = 20
    intensity: Intensity = "steady"
    place: Place = "floor"
    """A class that may use the floor has standing moves too."""
    jumping: bool = True
    work: int = 0
    """Seconds; 0 leaves it to the intensity, as it does for `rest`."""
    rest: int = 0
    mix: int = 0
    """The plan's own seed, so that it can be seen before there is a game."""
    moves: tuple[str | Activity, ...] = ()
    """Moves for the first rounds of a generated class: ids, and activities from a pack."""
    format: Literal[Format, "own"] = added_later("mix")
    blocks: tuple[Block, ...] = added_later(())
    """The class, when its format is "own"."""
    name: str = added_later("")
    """Of those blocks, once they have been kept."""
    dice: Literal["auto", "on", "off"] = added_later("auto")
    """With "auto", they are rolled only where there is somebody to play against."""

    @property
    def seconds(self) -> tuple[int, int]:
        """Of work and of rest, in a generated round."""
        work, rest = _TABATA_SECONDS if self.format == "tabata" else _USUAL_SECONDS[self.intensity]
        return self.work or work, self.rest or rest

    @property
    def versions(self) -> tuple[Version, ...]:
        """The easiest first. There is no chair on a treadmill, and a seated class is on one."""
        upright: tuple[Version, ...] = ("gentle", "standard", "hard")
        return upright if self.place in ("seated", "treadmill") else ("seated", *upright)

    def allows(self, move: Exercise) -> bool:
        places = ("floor", "standing") if self.place == "floor" else (self.place,)
        soft_enough = self.jumping or move.impact != "high"
        return soft_enough and any(place in move.places for place in places)

    def choices(self, *uses: str) -> list[Exercise]:
        return [move for move in built_in().values() if move.use in uses and self.allows(move)]

    def fitted(self, move: str | Exercise) -> Exercise | None:
        """The move, or a version of it, that is known to keep to the filters."""
        if isinstance(move, str):
            found = WATER if move == WATER.id else built_in().get(move)
            return found if found and self.allows(found) else None
        twin = named(move.name)
        if self.place == "floor" and self.jumping:
            like = twin or move
            return replace(move, id=like.id, area=like.area, one_sided=like.one_sided)
        seated = Exercise(move.seated, places=("seated",)) if move.seated else None
        versions = (move, twin, seated if self.place == "seated" else None)
        return next((each for each in versions if each and self.allows(each)), None)


def check(seats: tuple[Seat, ...], settings: Settings) -> None:
    work, rest = settings.seconds
    _within(MINUTES, settings.minutes, "A class lasts", "minutes")
    _within(WORK_SECONDS, work, "Work lasts")
    _within(REST_SECONDS, rest, "A rest lasts")
    if settings.format == "emom" and (settings.rest or work > 60):
        raise BadSetup("On the minute, work lasts up to 60 seconds, and the rest is what is left.")
    if len(settings.moves) > _MOST_ROUNDS:
        raise BadSetup(f"A class can have {_MOST_ROUNDS} rounds.")
    if any(isinstance(move, Activity) and not move.text.strip() for move in settings.moves):
        raise BadSetup("Every move needs a name.")
    if len(settings.name) > MAX_NAME_LENGTH or settings.name != tidy(settings.name):
        raise BadSetup(f"A class's name is one line of up to {MAX_NAME_LENGTH} characters.")
    check_blocks(settings.blocks)
    moves = {each.move for block in settings.blocks for each in block.rounds}
    if settings.format == "own" and not moves - {WATER.id}:
        raise BadSetup("This class has no moves yet. Add a block to its plan.")


def check_blocks(blocks: tuple[Block, ...]) -> None:
    """What holds even while a class is being built."""
    if len(blocks) > _MOST_BLOCKS:
        raise BadSetup(f"A class can have {_MOST_BLOCKS} blocks.")
    for block in blocks:
        _within(_TIMES, block.times, "A block is done", "times")
        for work, rest in [(block.work, block.rest), *((r.work, r.rest) for r in block.rounds)]:
            _within(_OWN_WORK, work, "Work lasts")
            _within(_OWN_REST, rest, "A rest lasts")
        for each in block.rounds:
            if block.kind == "emom" and each.move != WATER.id:
                _within(range(_OWN_WORK[0], 61), each.work or block.work, "On the minute, work is")
            if isinstance(each.move, Exercise):
                _check_words(each.move)
    if sum(len(block.rounds) * block.times for block in blocks) > _MOST_ROUNDS:
        raise BadSetup(f"A class can have {_MOST_ROUNDS} rounds, counting each repeat.")


def _check_words(move: Exercise) -> None:
    if not move.name:
        raise BadSetup("Every move needs a name.")
    for text in (move.name, move.cue, move.seated, move.gentle, move.hard, move.after):
        if len(text) > _LONGEST_TEXT or text != tidy(text):
            raise BadSetup(f"A move's name or cue is one line of up to {_LONGEST_TEXT} characters.")


def _within(allowed: range, value: int | None, what: str, unit: str = "seconds") -> None:
    if value is not None and value not in allowed:
        raise BadSetup(f"{what} from {allowed[0]} to {allowed[-1]} {unit}.")
