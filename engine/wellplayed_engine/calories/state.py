"""A position in Caloric Consequences, as the table sees it."""

from dataclasses import dataclass
from statistics import fmean
from typing import Literal

from wellplayed_engine.calories.board import LAST_SPACE
from wellplayed_engine.calories.settings import Settings
from wellplayed_engine.cards import ROUNDS, DrawnCard, DrawnOption, Figure
from wellplayed_engine.game import PersonalBest, Pick, State
from wellplayed_engine.seats import Seat

Phase = Literal[
    "opening",  # rolling to see who starts
    "roll",
    "landed",  # the piece has moved, and its card is about to be drawn
    "card",
    "chosen",  # the moment in which a choice can be cancelled
    "shown",
    "ready",  # a right-now activity is waiting to begin
    "active",
    "tie",  # the table is choosing a tie-breaker
    "tiebreak",
    "over",
]
Version = Literal["standard", "seated", "gentle"]
Method = Literal[
    "coin",
    "die",
    "push-ups",
    "arm wrestling",
    "rock-paper-scissors",
    "thumb war",
    "straws",
    "staring",
]
PHYSICAL = {"push-ups": 30, "arm wrestling": None, "thumb war": None, "staring": None}
"""Contests that the table judges, with the seconds that each lasts; None runs a clock."""
GET_READY_MS = 3000


@dataclass(frozen=True)
class NotepadLine:
    """One entry on a notepad, with the lightest option that the card had."""

    lap: int
    stack: str
    text: str
    calories: int
    source: str
    lightest_text: str
    lightest: int
    card: str = ""

    @property
    def above_lightest(self) -> int:
        return self.calories - self.lightest


@dataclass(frozen=True)
class Player:
    space: int = 0
    lap: int = 1
    rolls: int = 0
    notepad: tuple[NotepadLine, ...] = ()
    bonus: int = 0

    @property
    def calories(self) -> int:
        """The notepad's sum, without the finishing bonus."""
        return sum(line.calories for line in self.notepad)

    @property
    def total(self) -> int:
        return self.calories - self.bonus

    @property
    def choice_score(self) -> int:
        return sum(line.above_lightest for line in self.notepad)


@dataclass(frozen=True)
class Throw:
    """What one seat got in a contest: a die's number, a side of the coin, a straw, a pick."""

    seat: int
    value: int | str | None
    """None for a pick that is hidden from this reader."""


@dataclass(frozen=True)
class Contest:
    """Narrows several seats to one: who starts, or who wins a tie."""

    seats: tuple[int, ...]
    method: Method = "die"
    round: int = 0
    throws: tuple[Throw, ...] = ()
    last: tuple[Throw, ...] = ()
    """The round before, to show what happened."""

    @property
    def waiting(self) -> tuple[int, ...]:
        thrown = {throw.seat for throw in self.throws}
        return tuple(seat for seat in self.seats if seat not in thrown)


@dataclass(frozen=True)
class Step:
    """The latest move on the board."""

    seat: int
    die: int
    start: int
    end: int


@dataclass(frozen=True, kw_only=True)
class GameState(State):
    settings: Settings
    players: tuple[Player, ...]
    contest: Contest
    survived: tuple[int, ...] = ()
    """A seat is here once for each round of a tie-break that left it in."""
    phase: Phase = "opening"
    since: int = 0
    """When this phase, or the latest throw of a contest, began."""
    active: int = 0
    step: Step | None = None
    card: DrawnCard | None = None
    choice: int = 0
    """The chosen option, counted from 1."""
    figures: tuple[Figure, ...] = ()
    version: Version = "standard"
    """Which version of the activity is being done."""
    time_up: bool = False
    drawn: tuple[str, ...] = ()
    """The cards drawn so far, as "stack/id"."""

    @property
    def reader(self) -> int:
        """Play passes to the right, so the player on the left is the one before."""
        return (self.active - 1) % len(self.seats)

    @property
    def chosen(self) -> DrawnOption:
        assert self.card is not None
        return self.card.options[self.choice - 1]

    @property
    def timer_ends(self) -> int | None:
        """When the activity under way will have had its time; None if no timer is running."""
        if self.phase != "active" or self.time_up or not self.chosen.seconds:
            return None
        return self.since + self.chosen.seconds * 1000

    @property
    def real_time_until(self) -> int:
        if self.phase == "tiebreak" and (seconds := PHYSICAL.get(self.contest.method)):
            return self.since + GET_READY_MS + seconds * 1000
        return self.timer_ends or 0

    @property
    def next_up(self) -> int | None:
        """Whose turn follows this one; None when everyone has finished."""
        count = len(self.seats)
        around = ((self.active + offset) % count for offset in range(1, count + 1))
        return next((seat for seat in around if not self.finished(seat)), None)

    def turns(self, seat: int) -> int:
        return len(self.players[seat].notepad)

    def personal_best(self, seat: int) -> PersonalBest | None:
        settings = self.settings
        if settings.laps > 1 or settings.numbers_hidden:
            return None
        return PersonalBest(f"{settings.mode} {settings.scoring}", self.score(seat))

    def picks(self, seat: int) -> tuple[Pick, ...]:
        return tuple(
            Pick(line.card, not line.above_lightest) for line in self.players[seat].notepad
        )

    def finished(self, seat: int) -> bool:
        player = self.players[seat]
        if self.settings.mode == "cards":
            return len(player.notepad) == len(ROUNDS)
        return (player.lap, player.space) == (self.settings.laps, LAST_SPACE)

    def score(self, seat: int) -> int:
        """What the seats are ranked by, lowest first."""
        player = self.players[seat]
        return player.choice_score if self.settings.scoring == "choice" else player.total

    @property
    def can_challenge(self) -> bool:
        return self.settings.die != "real"

    def challenge_score(self, seat: int) -> tuple[int, int]:
        return self.score(seat), 0

    def measures(self) -> dict[str, float]:
        return {
            "total": fmean(player.total for player in self.players),
            "cards": fmean(len(player.notepad) for player in self.players),
        }


def initial(seats: tuple[Seat, ...], settings: Settings) -> GameState:
    everyone = Contest(tuple(range(len(seats))))
    players = (Player(),) * len(seats)
    return GameState(seats=seats, settings=settings, players=players, contest=everyone)
