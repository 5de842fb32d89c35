"""A position in Healthy Years, and how each event changes it."""

from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any, Literal

from wellplayed_engine.dice import Dice, hits
from wellplayed_engine.errors import BadSetup
from wellplayed_engine.game import Event, PersonalBest, State, replaced
from wellplayed_engine.packs.model import Activity
from wellplayed_engine.seats import Seat
from wellplayed_engine.targets import Target
from wellplayed_engine.years import events
from wellplayed_engine.years.settings import Settings

Phase = Literal["talk", "pause", "rolling", "over"]

SPRINT_CARDS = 5
ROLL_MS = 250  # The least time between a seat's rolls, on average.
BURST = 6  # How many rolls may come at once, ahead of that average.
LATE_ROLL_MS = 500
SIT_OUT_MS = 2000
MAX_PADS = 4  # On one device.


@dataclass(frozen=True)
class Player:
    to_go: tuple[Target, ...] = ()
    target: Target | None = None
    dice: Dice | None = None
    rolls: int = 0
    moved: int = 0
    rolled_at: int = 0
    paced_until: int = 0
    """When the rolls so far would have ended at the top average speed."""
    out_until: int = 0

    @property
    def hit(self) -> bool:
        return bool(self.dice and self.target and hits(self.dice, self.target.number))

    def holds(self, target: Target) -> bool:
        return (target in self.to_go) == (target.colour == "red")


@dataclass(frozen=True, kw_only=True)
class GameState(State):
    settings: Settings
    players: tuple[Player, ...]
    hands: tuple[events.Hand, ...] = ()
    phase: Phase = "talk"
    since: int = 0
    speaker: int = 0
    calls: int = 0
    scores: tuple[events.Scored, ...] = ()
    """Who scored in this pause, the caller first."""
    may_claim: tuple[int, ...] = ()
    """Who can still score in this pause, with real dice or a roll that was on its way."""
    exercise: Activity | None = None
    touched_at: int = 0
    """When a person last rolled or picked a target."""
    targeted_at: int = 0
    beat_at: int = 0
    deadline: int | None = None

    @property
    def finishers(self) -> tuple[int, ...]:
        if self.phase == "talk":
            return ()
        return tuple(seat for seat in self.everyone if self.cards_to_win(seat) == 0)

    @property
    def win_awaits_claims(self) -> bool:
        """With real dice, only the table knows whether anyone else has finished too."""
        people_may_claim = any(seat in self.people for seat in self.may_claim)
        return bool(self.finishers) and self.settings.dice == "real" and people_may_claim

    @property
    def leaders(self) -> tuple[int, ...]:
        left = [self.cards_to_win(seat) for seat in self.everyone]
        return tuple(seat for seat, count in enumerate(left) if count == min(left))

    @property
    def without_target(self) -> tuple[int, ...]:
        """With real dice in the order of their claims, so that a new one never cuts in."""
        claimed = [score.seat for score in self.scores] if self.settings.dice == "real" else []
        seats = dict.fromkeys((*claimed, *self.everyone))
        return tuple(seat for seat in seats if self.players[seat].target is None)

    @property
    def asked(self) -> int | None:
        """The person whose target the table is waiting for, if there is one."""
        if self.phase != "pause" or self.finishers:
            return None
        return next(filter(self.chooses, self.without_target), None)

    def chooses(self, seat: int) -> bool:
        """Whether a seat names its own target. The last one that it needs is no choice."""
        by_app = self.settings.auto_target or self.seats[seat].computer
        return not by_app and len(self.players[seat].to_go) > 1

    @property
    def claims_close(self) -> int:
        """When a roll can no longer have been on its way at the call."""
        return self.since + (LATE_ROLL_MS if self.settings.linked and self.scores else 0)

    @property
    def real_time_until(self) -> int:
        return self.since + self.settings.workout * 1000 if self.exercise else 0

    def turns(self, seat: int) -> int:
        return self.players[seat].moved

    def personal_best(self, seat: int) -> PersonalBest | None:
        """The rolls that it took to finish a dealt hand, where the app saw them."""
        settings, rolls = self.settings, self.players[seat].rolls
        if self.cards_to_win(seat) or not rolls or any(settings.boards):
            return None
        return PersonalBest("sprint" if settings.sprint else "race", rolls)

    def check_one_device(self) -> None:
        if self.settings.dice == "tap" and len(self.people) > MAX_PADS:
            raise BadSetup(
                f"One phone has room for {MAX_PADS} players to tap. More need auto or real dice."
            )

    def flagged(self, seat: int) -> bool:
        """Whether the seat shows a hit that the app points out, and that it cannot roll past."""
        return not self.settings.spot_it and self.players[seat].hit

    def cards_to_win(self, seat: int) -> int:
        player = self.players[seat]
        if self.settings.sprint:
            return min(len(player.to_go), SPRINT_CARDS - player.moved)
        return len(player.to_go)

    @property
    def can_challenge(self) -> bool:
        # A player's own board is their real-life plan, which never leaves the device.
        return self.settings.dice != "real" and not any(self.settings.boards)

    def challenge_score(self, seat: int) -> tuple[int, int]:
        return self.players[seat].rolls, self.cards_to_win(seat)

    def measures(self) -> dict[str, float]:
        return {
            "calls": sum(player.moved for player in self.players),
            "pauses": self.calls,
            "rolls": fmean(player.rolls for player in self.players),
        }


def initial(seats: tuple[Seat, ...], settings: Settings) -> GameState:
    people = (number for number, seat in enumerate(seats) if not seat.computer)
    return GameState(
        seats=seats,
        settings=settings,
        players=(Player(),) * len(seats),
        speaker=next(people, 0),
        deadline=settings.minutes * 60_000 or None,
    )


def apply(state: GameState, event: Event, at: int) -> GameState:
    match event:
        case events.Rolled(seat, dice):
            player = state.players[seat]
            paced_until = max(player.paced_until, at) + ROLL_MS
            rolled = {"dice": dice, "rolls": player.rolls + 1, "paced_until": paced_until}
            touched_at = state.touched_at if state.seats[seat].computer else at
            return _changed(state, seat, {**rolled, "rolled_at": at}, touched_at=touched_at)
        case events.Beat():
            return replace(state, beat_at=at)
        case events.Dealt(hands):
            assert len(hands) == len(state.seats)
            players = tuple(Player(hand.to_go) for hand in hands)
            return replace(state, hands=hands, players=players)
        case events.SpeakerChanged(seat):
            return replace(state, speaker=seat)
        case events.TalkEnded():
            return replace(state, phase="pause", since=at)
        case events.Targeted(seat, target, by_hand):
            touched_at = at if by_hand else state.touched_at
            aimed = {"target": target, "dice": None}
            return _changed(state, seat, aimed, touched_at=touched_at, targeted_at=at)
        case events.RollingBegan():
            return _rolling(state, at)
        case events.Called() if state.phase == "rolling":
            everyone = tuple(state.everyone)
            return replace(
                state, phase="pause", since=at, calls=state.calls + 1, may_claim=everyone
            )
        case events.CalledWrongly(seat):
            return _changed(state, seat, {"out_until": at + SIT_OUT_MS})
        case events.Scored(seat, target):
            player = state.players[seat]
            assert target in player.to_go
            to_go = tuple(other for other in player.to_go if other != target)
            scored = {"to_go": to_go, "target": None, "moved": player.moved + 1}
            return _changed(state, seat, scored, scores=(*state.scores, event))
        case events.Retracted(seat):
            return _retracted(state, seat, at)
        case events.ExerciseDrawn(exercise):
            return replace(state, exercise=exercise)
        case events.DeadlineSet(deadline):
            return replace(state, deadline=deadline)
        case events.Won(seats):
            return replace(state, phase="over", since=at, winners=seats)
    return state


def _changed(state: GameState, seat: int, player: dict[str, Any], **table: Any) -> GameState:
    """Change one player. Whatever they do in a pause uses up their chance to claim."""
    players = replaced(state.players, seat, replace(state.players[seat], **player))
    may_claim = tuple(other for other in state.may_claim if other != seat)
    return replace(state, players=players, may_claim=may_claim, **table)


def _retracted(state: GameState, seat: int, at: int) -> GameState:
    player, by_seat = state.players[seat], {score.seat: score for score in state.scores}
    target = by_seat.pop(seat).target
    to_go = tuple(sorted((*player.to_go, target)))
    before = {"to_go": to_go, "target": target, "moved": player.moved - 1}
    state = _changed(state, seat, before, scores=tuple(by_seat.values()), targeted_at=at)
    return replace(state, may_claim=(*state.may_claim, seat))


def _rolling(state: GameState, at: int) -> GameState:
    players = tuple(replace(player, dice=None, rolled_at=at) for player in state.players)
    cleared = replace(state, players=players, scores=(), may_claim=(), exercise=None)
    return replace(cleared, phase="rolling", since=at, touched_at=at, beat_at=at)
