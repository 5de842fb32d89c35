"""How Healthy Years starts, and its moves: when each is allowed, and what it leads to."""

from typing import cast

from wellplayed_engine.chance import Chance
from wellplayed_engine.dice import hits, thrown
from wellplayed_engine.errors import BadSetup, InvalidCommand, NotNow, Refused, TooFast
from wellplayed_engine.game import Command, Context, Event, Move
from wellplayed_engine.packs.model import Activity
from wellplayed_engine.targets import TARGETS, check_habits
from wellplayed_engine.years import events
from wellplayed_engine.years.deals import deal
from wellplayed_engine.years.settings import MAX_MINUTES
from wellplayed_engine.years.state import BURST, ROLL_MS, GameState, Player


def start(state: GameState, context: Context) -> list[Event]:
    check_habits(context.pack)
    if state.settings.workout and not context.pack.activities:
        raise BadSetup("A workout needs a card pack with right-now activities.")
    return [events.Dealt(deal(state, context.chance))]


def move_on(state: GameState) -> list[Event]:
    if state.phase == "talk":
        return [events.TalkEnded()]
    return [events.Won(state.finishers) if state.finishers else events.RollingBegan()]


def stop(state: GameState, *, by_hand: bool) -> list[Event]:
    return [events.Stopped(by_hand), events.Won(state.leaders)]


def roll(state: GameState, seat: int, chance: Chance) -> events.Rolled:
    return events.Rolled(seat, thrown(chance, seat, state.players[seat].rolls))


def call(state: GameState, caller: int, context: Context, *, by_hand: bool) -> list[Event]:
    """Stop the rolling, and score the caller and every other hit that is showing."""
    others = [seat for seat, player in enumerate(state.players) if player.hit and seat != caller]
    happened: list[Event] = [events.Called(caller, by_hand)]
    for seat in (caller, *others):
        player = state.players[seat]
        assert player.target is not None
        happened.append(events.Scored(seat, player.target, player.dice if player.hit else None))
    finishing = any(state.cards_to_win(seat) == 1 for seat in (caller, *others))
    if state.settings.workout and state.phase == "rolling" and not finishing:
        happened.append(events.ExerciseDrawn(_next_activity(state, context)))
    return happened


def _next_activity(state: GameState, context: Context) -> Activity:
    """Every activity comes up once before any repeats."""
    choices = context.pack.activities
    circuit, place = divmod(state.calls, len(choices))
    return context.chance.shuffled(choices, "workout", circuit)[place]


def _check_target(state: GameState, command: Command, now: int) -> None:
    player, target = _player(state, command), TARGETS.get(str(command.value))
    if target is None:
        raise InvalidCommand('A target is a colour and a number from 1 to 13, like "black 4".')
    if state.phase == "talk":
        raise NotNow("Targets come after the talk about your cards.")
    if state.phase != "pause":
        raise NotNow("Targets change only in a pause.")
    if state.finishers:
        raise NotNow("Somebody has finished, so there are no more targets.")
    if target not in player.to_go:
        verb = "already have" if target.colour == "black" else "don't have"
        raise Refused(f"You {verb} {target}.", "not_a_target")
    if target == player.target:
        raise NotNow(f"You are already going for {target}.")


def _target(state: GameState, command: Command, context: Context) -> list[Event]:
    return [events.Targeted(command.mover, TARGETS[str(command.value)], by_hand=True)]


def _check_roll(state: GameState, command: Command, now: int) -> None:
    seat, player, settings = command.mover, _player(state, command), state.settings
    if settings.dice != "tap":
        raise NotNow("The app rolls for you." if settings.dice == "auto" else "Roll your own dice.")
    in_flight = settings.linked and seat in state.may_claim and now <= state.claims_close
    _check_rolling(state, player, now, claiming=in_flight)
    if state.flagged(seat):
        raise NotNow("Those dice hit. Call it!")
    if now < player.paced_until - (BURST - 1) * ROLL_MS:
        raise TooFast("Four rolls a second is the limit.")


def _roll(state: GameState, command: Command, context: Context) -> list[Event]:
    rolled, target = roll(state, command.mover, context.chance), _player(state, command).target
    if state.phase == "pause" and target and hits(rolled.dice, target.number):
        return [rolled, events.Scored(command.mover, target, rolled.dice)]
    return [rolled]


def _check_call(state: GameState, command: Command, now: int) -> None:
    player, real = _player(state, command), state.settings.dice == "real"
    _check_rolling(state, player, now, claiming=real and command.mover in state.may_claim)
    if not (real or state.settings.spot_it or player.hit):
        raise Refused(f"Those dice don't make {player.target}.", "no_hit")


def _is_wrong_call(state: GameState, command: Command) -> bool:
    return state.settings.spot_it and not _player(state, command).hit


def _call(state: GameState, command: Command, context: Context) -> list[Event]:
    if _is_wrong_call(state, command):
        return [events.CalledWrongly(command.mover)]
    return call(state, command.mover, context, by_hand=True)


def _check_rolling(state: GameState, player: Player, now: int, *, claiming: bool) -> None:
    if state.phase != "rolling" and not claiming:
        unready = "Rolling starts when everyone has a target."
        raise NotNow("Rolling has stopped." if state.scores else unready)
    if now < player.out_until:
        raise TooFast("That call was wrong, so you must wait two seconds.")


def _check_retract(state: GameState, command: Command, now: int) -> None:
    if state.settings.dice != "real":
        raise NotNow("The app saw those dice, so the card stays.")
    if state.phase != "pause" or all(score.seat != command.mover for score in state.scores):
        raise NotNow(f"{state.seats[command.mover].name} has moved no card in this pause.")


def _check_next(state: GameState, command: Command, now: int) -> None:
    if state.phase != "talk":
        raise NotNow("The talk before play is over.")


def _next(state: GameState, command: Command, context: Context) -> list[Event]:
    later = [person for person in state.people if person > state.speaker]
    return [events.SpeakerChanged(later[0])] if later else move_on(state)


def _check_go(state: GameState, command: Command, now: int) -> None:
    if state.phase == "rolling":
        raise NotNow("The dice are already rolling.")
    if state.phase == "pause" and state.without_target and not state.finishers:
        raise NotNow(f"{state.seats[state.without_target[0]].name} needs a target first.")
    if now < state.claims_close:
        raise NotNow("One moment: a roll may still be on its way.")


def _limit(state: GameState, command: Command, context: Context) -> list[Event]:
    return [events.DeadlineSet(context.now + cast(int, command.value) * 60_000)]


def _player(state: GameState, command: Command) -> Player:
    return state.players[command.mover]


MOVES = {
    "target": Move(
        _target,
        _check_target,
        phases=("pause",),
        values=lambda state, seat: [str(target) for target in state.players[seat].to_go],
        is_detour=lambda state, command: _player(state, command).target is not None,
    ),
    "roll": Move(
        _roll,
        _check_roll,
        phases=("rolling",),  # In a pause, a roll counts only if it was already on its way.
        is_detour=lambda state, command: _player(state, command).hit,
        repeatable=True,
        # A flagged hit is held for its seat, but one that must be spotted could be rolled past.
        may_overlap=lambda state: not state.settings.spot_it,
    ),
    "call": Move(_call, _check_call, phases=("rolling", "pause"), is_detour=_is_wrong_call),
    "retract": Move(
        lambda state, command, context: [events.Retracted(command.mover)], _check_retract, phases=()
    ),
    "next": Move(_next, _check_next, seated=False),
    "go": Move(lambda state, *_: move_on(state), _check_go, seated=False, narration_ms=15_000),
    "limit": Move(
        _limit,
        phases=(),
        seated=False,
        values=lambda state, seat: range(1, MAX_MINUTES + 1),
        bad_value="A time limit is from 1 to {count} minutes.",
        host_only=True,
    ),
    "stop": Move(
        lambda state, *_: stop(state, by_hand=True), phases=(), seated=False, host_only=True
    ),
}
