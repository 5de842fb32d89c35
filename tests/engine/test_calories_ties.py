"""Caloric Consequences: the eight ways to settle a tie."""

from collections import Counter
from itertools import product

import pytest

from tests.engine.tables import ANA, BEN, CY, DEE, Day, tie
from wellplayed_engine import Chance, Position
from wellplayed_engine.calories.contests import PICKS, draw_straws, flip_coins
from wellplayed_engine.calories.state import Contest
from wellplayed_engine.errors import InvalidCommand, NotNow, NotYourTurn
from wellplayed_engine.log import mask, replay

BY_THE_APP = ["coin", "die", "straws", "rock-paper-scissors"]
BY_THE_TABLE = ["push-ups", "arm wrestling", "thumb war", "staring"]


def settling(method, count=2, **options):
    day = tie(count, **options)
    day.do("settle", value=method)
    return day


def after_picks(*picks):
    day = settling("rock-paper-scissors", len(picks))
    for seat, pick in enumerate(picks):
        day.do("pick", seat, pick)
    return day.state


def test_c12_a_tie_for_lowest_offers_all_eight_tie_breakers():
    day = tie(3, behind=[BEN])
    assert (day.state.phase, day.state.contest.seats) == ("tie", (ANA, CY))
    assert sorted(move.value for move in day.legal(None)) == sorted(BY_THE_APP + BY_THE_TABLE)
    assert day.due() is None


def test_c12_a_tie_for_second_place_needs_no_settling():
    assert tie(3, behind=[ANA, CY]).state.winners == (BEN,)


@pytest.mark.parametrize("kind", ["app", "real"])
def test_c12_the_highest_die_wins_and_those_still_tied_go_again(kind):
    day = settling("die", 4, behind=[BEN], die=kind)
    day.refuses(NotYourTurn, "roll", BEN)
    for seat, die in [(ANA, 4), (CY, 3), (DEE, 4)]:
        day.roll(seat, die)
    assert (day.state.phase, day.state.contest.seats) == ("tie", (ANA, DEE))
    day.do("settle", value="die")
    day.roll(ANA, 1)
    day.roll(DEE, 2)
    assert day.state.winners == (DEE,)


@pytest.mark.parametrize("seed", range(6))
def test_c12_one_flip_of_a_coin_settles_it_between_two(seed):
    state = settling("coin", seed=seed).state
    sides = {throw.value: throw.seat for throw in state.contest.last}
    assert (set(sides), state.winners) == ({"heads", "tails"}, (sides["heads"],))


def test_c12_among_more_heads_stay_in_and_all_tails_go_again():
    flips = [flip_coins(Contest((0, 1, 3)), Chance(seed)) for seed in range(60)]
    left = {"".join(throw.value[0] for throw in flip.throws): flip.seats for flip in flips}
    assert (left["hth"], left["tth"], left["ttt"]) == ((0, 3), (3,), (0, 1, 3))


@pytest.mark.parametrize("count", [2, 3, 4])
def test_c12_the_longest_straw_wins_in_one_draw(count):
    state = settling("straws", count).state
    assert state.winners == (max(state.contest.last, key=lambda throw: throw.value).seat,)


@pytest.mark.parametrize("settle", [flip_coins, draw_straws])
@pytest.mark.parametrize("count", [2, 3, 4])
def test_c12_coins_and_straws_favour_no_seat(settle, count):
    contests = (Contest(tuple(range(count)), round=number) for number in range(1000))
    left = Counter(seat for each in contests for seat in settle(each, Chance(0)).seats)
    assert [left[seat] for seat in range(count)] == pytest.approx(
        [left.total() / count] * count, rel=0.12
    )


@pytest.mark.parametrize(
    ("winner", "loser"), [("rock", "scissors"), ("scissors", "paper"), ("paper", "rock")]
)
def test_c12_rock_paper_scissors_has_its_usual_winner(winner, loser):
    assert after_picks(winner, loser).winners == (ANA,)
    assert after_picks(loser, winner).winners == (BEN,)


@pytest.mark.parametrize(
    ("picks", "left"),
    [
        (("rock", "rock"), (0, 1)),
        (("rock", "paper", "scissors"), (0, 1, 2)),
        (("paper", "rock", "paper", "rock"), (0, 2)),
    ],
)
def test_c12_those_unbeaten_at_rock_paper_scissors_go_again(picks, left):
    state = after_picks(*picks)
    assert (state.phase, state.contest.seats) == ("tie", left)


def test_c12_a_pick_is_hidden_from_the_others_until_all_are_in():
    day = settling("rock-paper-scissors")
    (picked,) = day.do("pick", ANA, "rock")
    assert [mask(picked, held).event.pick for held in ([ANA], [BEN], [])] == ["rock", None, None]
    day.refuses(NotYourTurn, "pick", ANA, "paper")
    shown = mask(day.do("pick", BEN, "paper")[1], []).event
    assert [throw.value for throw in shown.throws] == ["rock", "paper"]


def test_c12_a_game_carried_out_of_a_room_goes_on_without_a_pick_that_it_never_saw():
    day = settling("rock-paper-scissors")
    day.do("pick", ANA, "rock")
    day.position = replay(Position.before(day.setup), (mask(entry, [BEN]) for entry in day.log))
    day.do("pick", BEN, "paper")
    assert day.state.contest.last[ANA].value in PICKS


@pytest.mark.parametrize("method", BY_THE_TABLE)
def test_c12_the_table_names_the_winner_of_a_physical_contest(method):
    day = settling(method, 3, behind=[ANA])
    assert (day.legal(BEN), day.due()) == ([], None)
    day.refuses(InvalidCommand, "winner", value=ANA)
    day.refuses(NotNow, "out", value=BEN)
    day.do("winner", value=CY)
    assert day.state.winners == (CY,)


def test_c12_a_physical_contest_can_put_one_out_or_be_a_draw():
    day = settling("staring", 3)
    day.do("out", value=BEN)
    day.do("settle", value="thumb war")
    day.do("again")
    assert (day.state.phase, day.state.contest.seats) == ("tie", (ANA, CY))


@pytest.mark.parametrize(
    ("method", "command"),
    [
        *product(["die", "rock-paper-scissors"], [("winner", None, ANA), ("again",)]),
        ("die", ("pick", ANA, "rock")),
        ("rock-paper-scissors", ("roll", ANA)),
        ("staring", ("roll", ANA)),
        ("die", ("settle", None, "coin")),
    ],
)
def test_c12_a_tie_is_settled_only_in_the_way_that_was_chosen(method, command):
    assert "another way" in settling(method).refuses(NotNow, *command)


def test_c12_a_computer_takes_part_only_in_what_the_app_runs():
    day = tie()
    day.do("hand_over", BEN)
    assert sorted(move.value for move in day.legal(None)) == sorted(BY_THE_APP)
    day.do("settle", value="rock-paper-scissors")
    assert day.wait()[0].event.pick in PICKS


def test_c12_computers_settle_a_tie_between_themselves_with_the_die():
    day = tie(3, behind=[ANA])
    day.do("hand_over", BEN)
    day.do("hand_over", CY)
    assert day.play_out().state.contest.method == "die"


def test_c12_a_physical_contest_that_everyone_has_left_still_ends():
    day = settling("push-ups")
    day.do("hand_over", ANA)
    day.do("hand_over", BEN)
    assert len(day.play_out().state.winners) == 1


def test_c12_a_tie_break_does_not_repeat_the_opening_rolls():
    day = Day(mode="cards", computers=(0, 1), level=3, seed=Chance(0))
    rolled = []

    def noted_die(*key):
        rolled.append(key)
        return Chance(0).die(*key)

    day.chance.die = noted_die
    assert day.play_out().events("tied")
    assert len(set(rolled)) == len(rolled) >= 4
