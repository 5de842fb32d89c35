"""How each event changes the state."""

from dataclasses import replace

from wellplayed_engine.game import Event, replaced
from wellplayed_engine.workout import events
from wellplayed_engine.workout.state import GameState, Player, Volley


def apply(state: GameState, event: Event, at: int) -> GameState:
    match event:
        case events.ClassBegan(intervals, hands):
            assert len(hands) == len(state.seats)
            assert any(each.move for each in intervals)
            assert all((each.move is None) == (each.kind == "rest") for each in intervals)
            players = tuple(Player(hand) for hand in hands)
            return _begun(replace(state, intervals=intervals, players=players, step=-1), 0, at)
        case events.IntervalEnded():
            return _begun(_credited(state, at), state.current + 1, min(at, state.ends))
        case events.WentBack():
            return _begun(_credited(state, at), state.previous, at)
        case events.Extended(seconds):
            halfway = state.halfway + (seconds * 500 if at < state.halfway else 0)
            return replace(state, halfway=halfway, ends=state.ends + seconds * 1000)
        case events.VersionChosen(chosen):
            return replace(state, version=chosen)
        case events.Rewarded(seat):
            players = replaced(state.players, seat, _earning(state.players[seat]))
            return replace(state, players=players)
        case events.Volleyed(seat, rolls):
            return _rolled(state, Volley(seat, state.players[seat].to_go[0], rolls, state.step))
        case events.ClassEnded():
            return replace(_credited(state, at), ends=min(at, state.ends), ended=True, paused=False)
        case events.Won(seats):
            return replace(state, winners=seats)
    return state


def by_the_clock(state: GameState, now: int) -> GameState:
    """The class at the interval that the time says, for a screen that has yet to hear of it."""
    while state.coming and state.ends <= now and not state.over:
        state = apply(state, events.IntervalEnded(), now)
    return state


def _begun(state: GameState, current: int, at: int) -> GameState:
    length = state.intervals[current].seconds * 1000
    state = replace(state, current=current, step=state.step + 1)
    return replace(state, since=at, halfway=at + length // 2, ends=at + length)


def _credited(state: GameState, at: int) -> GameState:
    if state.phase != "work":
        return state
    state = replace(state, worked=state.worked + min(at, state.ends) - state.since)
    # Time that was added can be skipped again at no cost.
    if at < state.since + state.interval.seconds * 1000:
        return state
    players = tuple(map(_earning, state.players))
    return replace(state, players=players, moves_done=state.moves_done + 1)


def _earning(player: Player) -> Player:
    return replace(player, earned=player.earned + bool(player.to_go))


def _rolled(state: GameState, volley: Volley) -> GameState:
    before, moved = state.players[volley.seat], int(volley.hit)
    rolls = before.rolls + len(volley.rolls)
    player = Player(before.to_go[moved:], before.moved + moved, rolls, before.earned - 1)
    players = replaced(state.players, volley.seat, player)
    return replace(state, players=players, volleys=(*state.volleys, volley))
