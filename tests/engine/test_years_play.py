"""Healthy Years: targets, rolls, calls and the win."""

from collections import Counter

import pytest

from tests.engine.tables import ANA, BEN, CY, LAST, LONG, MISS, ROLLS, Years, board, types
from wellplayed_engine.dice import WAYS, hits, working
from wellplayed_engine.errors import InvalidCommand, NotNow, TooFast
from wellplayed_engine.targets import TARGETS
from wellplayed_engine.years.events import Scored

ODDS = dict(enumerate([10, 9, 8, 7, 6, 5, 6, 5, 4, 3, 2, 1, 1], 1))


def choosing_targets(**options):
    game = Years(**options)
    game.do("go")
    return game


def test_h7_only_a_missing_black_or_a_held_red_is_a_target():
    game = choosing_targets(boards=(board("black 4", "red 12"),))
    assert [move.value for move in game.legal(ANA)] == ["black 4", "red 12"]
    assert game.refuses("not_a_target", "target", ANA, "black 5") == "You already have black 5."
    assert game.refuses("not_a_target", "target", ANA, "red 4") == "You don't have red 4."


@pytest.mark.parametrize("spelled", ["black 0", "black 14", "green 4", "", 4, None])
def test_h7_a_target_is_a_colour_and_a_number(spelled):
    assert "like" in choosing_targets().refuses(InvalidCommand, "target", ANA, spelled)


def test_h7_rolling_starts_when_everyone_has_a_target():
    game = choosing_targets()
    game.do("target", ANA, "black 4")
    assert game.refuses(NotNow, "go") == "Ben needs a target first."
    assert "everyone has a target" in game.refuses(NotNow, "roll", ANA)
    assert (game.due(), game.state.asked) == (None, BEN)
    game.do("target", BEN, "red 3")
    assert types(game.wait()) == ["rolling_began"]


@pytest.mark.parametrize(
    ("dice", "numbers"),
    [((2, 6), {4, 8}), ((6, 2), {4, 8}), ((3, 3), {6}), ((6, 6), {12}), ((1, 1), {2, 13})],
)
def test_h8_dice_add_or_subtract_and_two_ones_make_13_as_well_as_2(dice, numbers):
    assert {number for number in ODDS if hits(dice, number)} == numbers


def test_h8_the_ways_to_hit_match_the_odds_table():
    assert {number: sum(hits(dice, number) for dice in ROLLS) for number in ODDS} == WAYS == ODDS


def test_h8_the_dice_that_a_game_rolls_match_the_odds_table():
    game = Years(spot_it=True).begin()
    rolled = Counter(game.after(250).do("roll", ANA)[0].event.dice for _ in range(3600))
    chi_squared = sum((rolled[dice] - 100) ** 2 / 100 for dice in ROLLS)
    assert chi_squared < 66.6, "fair dice pass this 999 times in 1,000 (35 degrees of freedom)"
    for number, ways in ODDS.items():
        count = sum(times for dice, times in rolled.items() if hits(dice, number))
        assert count == pytest.approx(100 * ways, abs=35 * ways**0.5)


def test_h8_the_working_shows_the_sum_or_difference_that_hit():
    shown = [working((2, 6), 4), working((6, 2), 8), working((1, 1), 2), working((1, 1), 13)]
    assert shown == ["6 − 2 = 4", "6 + 2 = 8", "1 + 1 = 2", "Two ones = 13"]


def test_h9_there_are_no_turns():
    game = Years(3).begin()
    for seat in (CY, CY, ANA, CY):
        game.roll(seat, *MISS)
    assert [player.rolls for player in game.players] == [1, 0, 3]


def test_h9_a_short_burst_is_fine_but_four_rolls_a_second_is_the_average():
    game = Years().begin().after(60_000)
    for _ in range(6):
        game.roll(ANA, *MISS)
    game.refuses(TooFast, "roll", ANA)
    assert "roll" in game.moves(BEN)
    for _ in range(1000):
        if "roll" in game.after(10).moves(ANA):
            game.roll(ANA, *MISS)
    assert game.players[ANA].rolls == 6 + 4 * 10


def test_h9_dice_that_hit_stay_put_until_they_are_called():
    game = Years().begin()
    game.hit(ANA)
    assert game.after(60_000).refuses(NotNow, "roll", ANA) == "Those dice hit. Call it!"
    assert (game.moves(ANA), game.moves(BEN), game.due()) == ({"call"}, {"roll"}, None)


def test_h10_a_call_stops_all_rolling():
    game = Years().begin()
    game.score(ANA)
    assert game.refuses(NotNow, "roll", BEN) == "Rolling has stopped."


@pytest.mark.parametrize(("target", "other"), [("black 4", "red 4"), ("red 4", "black 4")])
def test_h10_one_hit_moves_one_card(target, other):
    game = Years().begin(target)
    before = game.to_go(ANA)
    game.score(ANA)
    assert set(before) - set(game.to_go(ANA)) == {target}
    assert other in game.to_go(ANA)
    assert game.to_go(BEN) == before
    game.refuses(NotNow, "call", ANA)


def test_h10_a_call_with_no_hit_is_refused_with_no_penalty():
    game = Years().begin()
    game.refuses("no_hit", "call", ANA)
    game.roll(ANA, *MISS)
    assert game.refuses("no_hit", "call", ANA) == "Those dice don't make black 4."
    assert "roll" in game.moves(ANA)


def test_h10_every_other_hit_showing_scores_in_the_same_pause():
    game = Years(3).begin()
    game.hit(ANA)
    game.roll(BEN, *MISS)
    game.score(CY)
    assert [score.seat for score in game.state.scores] == [CY, ANA]
    assert game.state.calls == 1


def test_h10_in_a_room_a_roll_within_half_a_second_of_the_call_still_counts():
    game = Years(3, linked=True).begin()
    game.score(ANA)
    assert types(game.after(500).hit(BEN)) == ["rolled", "scored"]
    game.after(1).refuses(NotNow, "roll", CY)


def test_h10_in_a_room_each_seat_has_one_late_roll_and_none_for_a_new_target():
    game = Years(3, linked=True).begin()
    game.score(ANA)
    assert "roll" not in game.moves(BEN)
    assert types(game.roll(BEN, *MISS)) == ["rolled"]
    game.do("target", CY, "black 1")
    for seat in (ANA, BEN, CY):
        game.refuses(NotNow, "roll", seat)


def test_h10_in_a_room_nobody_can_hurry_past_a_late_roll_that_shares_the_win():
    game = Years(linked=True, boards=(LAST, LAST)).begin()
    game.score(ANA)
    assert "on its way" in game.after(499).refuses(NotNow, "go")
    assert game.do("tick") == []
    game.hit(BEN)
    assert game.play_out().state.winners == (ANA, BEN)


def test_h10_with_real_dice_anyone_may_claim_once_during_the_pause():
    game = Years(3, dice="real").begin()
    game.do("call", CY)
    game.after(60_000).do("call", ANA)
    assert ([score.seat for score in game.state.scores], game.state.calls) == ([CY, ANA], 1)
    game.do("target", BEN, "black 1")
    for seat in (ANA, BEN, CY):
        game.refuses(NotNow, "call", seat)


def test_h10_the_bank_never_runs_out():
    game = Years(12, dice="real").begin()
    for seat in range(12):
        game.do("call", seat)
    assert all(player.holds(TARGETS["black 4"]) for player in game.players)


def test_h11_the_pause_names_the_card_that_moved_and_the_dice_that_moved_it():
    game = Years().begin("red 12")
    game.score(BEN)
    assert game.state.scores == (Scored(BEN, TARGETS["red 12"], (6, 6)),)
    assert game.resume().state.scores == ()


def test_h11_a_pause_in_which_nobody_is_asked_anything_lasts_long_enough_to_read():
    game = Years(auto_target=True).begin()
    game.score(ANA)
    called = game.now
    assert game.wait_until(lambda state: state.phase == "rolling").now - called == 7000


def test_h12_whoever_scored_picks_anew_and_the_others_keep_or_change():
    game = Years(3).begin()
    game.score(ANA)
    assert game.refuses(NotNow, "go") == "Ana needs a target first."
    game.refuses("not_a_target", "target", ANA, "black 4")
    game.refuses(NotNow, "target", BEN, "black 4")
    game.do("target", ANA, "red 3")
    game.after(2000).do("target", CY, "black 1")
    assert game.due().at - game.now == 3000
    game.wait()
    assert [str(player.target) for player in game.players] == ["red 3", "black 4", "black 1"]
    assert game.state.phase == "rolling"


def test_h12_targets_change_only_in_a_pause():
    game = Years().begin()
    assert game.refuses(NotNow, "target", ANA, "red 3") == "Targets change only in a pause."
    game.refuses(NotNow, "go")


def test_h12_dice_from_before_the_pause_never_hit_a_new_target():
    game = Years().begin()
    game.roll(BEN, *MISS)
    game.score(ANA)
    game.do("target", BEN, "red 12")
    assert not game.players[BEN].hit
    game.resume().refuses("no_hit", "call", BEN)


@pytest.mark.parametrize("order", [("black 4", "red 3"), ("red 3", "black 4")])
def test_h13_the_first_with_every_black_and_no_red_wins(order):
    game = Years(boards=(LONG, board(*order))).begin(order[0])
    game.score(BEN)
    assert game.state.finishers == ()
    game.resume().score(BEN)
    game.refuses(NotNow, "target", ANA, "black 1")
    assert game.play_out().state.winners == (BEN,)


def test_h13_players_who_finish_in_the_same_pause_share_the_win():
    game = Years(3, boards=(LAST,) * 3).begin()
    game.hit(ANA)
    game.score(CY)
    assert game.play_out().state.winners == (ANA, CY)


def test_h13_with_real_dice_the_win_waits_for_other_claims():
    game = Years(3, dice="real", boards=(LAST,) * 3).begin()
    game.do("call", BEN)
    assert game.due() is None
    game.do("call", CY)
    game.do("go")
    assert game.state.winners == (BEN, CY)
