"""What finished games add up to: bests, who leads whom, good picks, and cards to practise."""

from collections.abc import Container
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import combinations

from wellplayed_engine.game import FEWEST_CALORIES, PersonalBest, Pick, State
from wellplayed_engine.packs.model import STACKS
from wellplayed_engine.text import folded

DAY_MS = 86_400_000
PRACTICE_GAPS = (0, 1, 3, 7, 21)
"""Days until a missed card is due, by how often it has been got right since. Then it is learnt."""
WEEKS_KEPT = 12
MOST_RIVALS = 12
"""A game with more seats is a class, and nobody in it plays head to head."""
_A_MONDAY = date(1970, 1, 5)


@dataclass(frozen=True)
class Result:
    """All that the records take from one seat of a finished game."""

    name: str
    visitor: bool
    """A computer player, or somebody on another phone. Only their wins and losses count."""
    won: bool
    score: PersonalBest | None = None
    picks: tuple[Pick, ...] = ()

    @property
    def who(self) -> str:
        return folded(self.name)


def results(state: State, own: Container[int] | None = None) -> tuple[Result, ...]:
    """`own` are the seats on this device, if those are not all."""

    def result(seat: int) -> Result:
        name, won = state.seats[seat].name, seat in state.winners
        if state.seats[seat].computer or (own is not None and seat not in own):
            return Result(name, True, won)
        return Result(name, False, won, state.personal_best(seat), state.picks(seat))

    return tuple(map(result, state.everyone))


@dataclass(frozen=True)
class Best:
    figure: int
    game_id: str
    beat_another: bool


@dataclass(frozen=True)
class Rivalry:
    """The leader comes first."""

    names: tuple[str, str]
    wins: tuple[int, int]


@dataclass
class Rate:
    best: int = 0
    picks: int = 0

    @property
    def percent(self) -> int:
        return round(100 * self.best / self.picks) if self.picks else 0


@dataclass
class Accuracy:
    stacks: dict[str, Rate] = field(default_factory=dict)
    weeks: dict[str, Rate] = field(default_factory=dict)
    """The latest with a game, by the date of their Monday in UTC."""

    @property
    def by_stack(self) -> dict[str, Rate]:
        return {stack: self.stacks[stack] for stack in STACKS if stack in self.stacks}

    def add(self, pick: Pick, week: str) -> None:
        stack = pick.card.partition("/")[0].removesuffix(" extra")
        for rate in (self.stacks.setdefault(stack, Rate()), self.weeks.setdefault(week, Rate())):
            rate.best, rate.picks = rate.best + pick.best, rate.picks + 1
        if len(self.weeks) > WEEKS_KEPT:
            del self.weeks[min(self.weeks)]


@dataclass
class Page:
    """One game's records. People go by their names, whatever the capitals."""

    bests: dict[str, dict[str, Best]] = field(default_factory=dict)
    """By person, and then by kind of score."""
    beat: dict[str, dict[str, int]] = field(default_factory=dict)
    """How often the first has won a game that the second did not."""
    latest: tuple[Result, ...] = ()
    """The seats of the latest game that has a best or a rivalry to show. A practice has neither."""
    latest_id: str = ""
    """Of the latest game of all."""

    def best_of(self, result: Result) -> Best | None:
        """That person's best of the same kind."""
        return self.bests.get(result.who, {}).get(result.score.kind) if result.score else None

    def add(self, game_id: str, seats: tuple[Result, ...]) -> None:
        self.latest_id = game_id
        for seat in seats:
            before = self.best_of(seat)
            if seat.score and (before is None or seat.score.figure < before.figure):
                best = Best(seat.score.figure, game_id, beat_another=before is not None)
                self.bests.setdefault(seat.who, {})[seat.score.kind] = best
        for winner in (seat for seat in seats if seat.won and len(seats) <= MOST_RIVALS):
            for loser in seats:
                if not loser.won and not (winner.visitor and loser.visitor):
                    beaten = self.beat.setdefault(winner.who, {})
                    beaten[loser.who] = beaten.get(loser.who, 0) + 1


@dataclass(frozen=True)
class Revision:
    times_right: int
    due: int
    asked: str = FEWEST_CALORIES


@dataclass
class Recordbook:
    names: dict[str, str] = field(default_factory=dict)
    """As each person last wrote theirs."""
    pages: dict[str, Page] = field(default_factory=dict)
    accuracy: dict[str, Accuracy] = field(default_factory=dict)
    missed: dict[str, Revision] = field(default_factory=dict)
    """By card, for everyone on the device together."""

    def add(self, game: str, game_id: str, played: int, seats: tuple[Result, ...]) -> None:
        """Games are added in the order that they were `played`, in milliseconds since 1970."""
        self.names |= {seat.who: seat.name for seat in seats}
        page = self.pages.setdefault(game, Page())
        page.add(game_id, seats)
        if any(seat.score for seat in seats) or self.rivalries(game, seats):
            page.latest = seats
        week = _week_of(played)
        right: dict[tuple[str, str], bool] = {}
        for seat in seats:
            for pick in seat.picks:
                self.accuracy.setdefault(seat.who, Accuracy()).add(pick, week)
                question = pick.card, pick.asked
                right[question] = pick.best and right.get(question, True)
        for (card, asked), got_it in right.items():
            self._revise(card, asked, played, got_it)

    def rivalries(self, game: str, among: tuple[Result, ...] | None = None) -> list[Rivalry]:
        """Between those seats, or between anyone. The longest come first."""
        beat = self.pages.get(game, Page()).beat
        if among is None:
            pairs = {(min(one, other), max(one, other)) for one in beat for other in beat[one]}
        else:
            pairs = set(combinations(sorted(seat.who for seat in among), 2))
        found = []
        for pair in sorted(pairs):
            wins = {one: beat.get(one, {}).get(other, 0) for one, other in (pair, pair[::-1])}
            leader, chaser = sorted(pair, key=lambda who: -wins[who])
            if wins[leader]:
                names = self.names[leader], self.names[chaser]
                found.append(Rivalry(names, (wins[leader], wins[chaser])))
        return sorted(found, key=lambda rivalry: -sum(rivalry.wins))

    def to_practise(self, now: int) -> list[str]:
        """The cards that are due, the longest waiting first."""
        due = (card for card, revision in self.missed.items() if revision.due <= now)
        return sorted(due, key=lambda card: self.missed[card].due)

    def _revise(self, card: str, asked: str, played: int, right: bool) -> None:
        """Getting a card right before it is due, or under another question, changes nothing."""
        if not right:
            self.missed[card] = Revision(0, played, asked)
        elif (last := self.missed.get(card)) and last.due <= played and last.asked == asked:
            if (times := last.times_right + 1) < len(PRACTICE_GAPS):
                self.missed[card] = Revision(times, played + PRACTICE_GAPS[times] * DAY_MS, asked)
            else:
                del self.missed[card]


def _week_of(played: int) -> str:
    days = min(max(played // DAY_MS - 4, 0), (date.max - _A_MONDAY).days)
    return (_A_MONDAY + timedelta(weeks=days // 7)).isoformat()
