"""Healthy Years: the three kinds of dice, the options and computer players."""

import pytest

from tests.engine.tables import ANA, BEN, CY, HIT, LAST, LONG, MISS, Years, board, pack_with, types
from wellplayed_engine.errors import BadSetup, InvalidCommand, NotNow, TooFast

MINUTE = 60_000


def rolling(state):
    return state.phase == "rolling"


def test_auto_dice_roll_for_everyone_on_the_beat_and_hold_a_hit():
    game = Years(dice="auto", beat=800).begin()
    assert game.refuses(NotNow, "roll", ANA) == "The app rolls for you."
    game.chance.queue += [*HIT, *MISS, *HIT]
    assert (types(game.wait()), game.now) == (["beat", "rolled", "rolled"], 800)
    assert ([entry.event.seat for entry in game.wait()[1:]], game.now) == ([BEN], 1600)
    assert game.due() is None


def test_auto_dice_make_one_roll_however_late_the_tick_comes():
    game = Years(dice="auto").begin()
    assert types(game.after(MINUTE).do("tick")) == ["beat", "rolled", "rolled"]


def test_real_dice_are_not_rolled_by_the_app_and_a_call_is_taken_on_trust():
    game = Years(dice="real").begin()
    assert game.refuses(NotNow, "roll", ANA) == "Roll your own dice."
    game.do("call", ANA)
    assert game.state.scores[0].dice is None
    assert "black 4" not in game.to_go(ANA)


def test_auto_call_calls_a_hit_after_a_moment():
    game = Years(auto_call=True).begin()
    game.roll(ANA, *MISS)
    assert game.due() is None
    game.hit(BEN)
    assert game.do("tick") == []
    assert types(game.wait()) == ["called", "scored"]


def test_auto_target_picks_the_easiest_and_can_be_overruled():
    game = Years(auto_target=True, boards=(board("black 12", "black 6", "red 7"), LONG))
    game.do("go")
    assert game.state.asked is None
    game.wait()
    assert [str(player.target) for player in game.players] == ["red 7", "black 1"]
    game.do("target", ANA, "black 12")
    assert str(game.wait_until(rolling).players[ANA].target) == "black 12"


def test_auto_dice_calls_and_targets_together_need_no_hands():
    game = Years(dice="auto", auto_call=True, auto_target=True)
    game.do("go")
    assert game.to_go(game.play_out().state.winners[0]) == []


def test_spot_it_neither_holds_a_hit_nor_gives_it_away():
    game = Years(spot_it=True).begin()
    game.hit(ANA)
    game.roll(BEN, *MISS)
    assert game.moves(ANA) == game.moves(BEN) == {"roll", "call"}
    game.roll(ANA, *MISS)
    assert types(game.do("call", ANA)) == ["called_wrongly"]
    assert types(game.score(BEN)) == ["called", "scored"]


def test_spot_it_sits_a_false_caller_out_for_two_seconds():
    game = Years(spot_it=True).begin()
    game.do("call", ANA)
    assert "must wait" in game.after(1999).refuses(TooFast, "roll", ANA)
    assert (game.moves(ANA), game.moves(BEN)) == (set(), {"roll", "call"})
    assert game.after(1).moves(ANA) == {"roll", "call"}


def test_spot_it_with_auto_dice_rolls_past_a_hit_and_skips_whoever_sits_out():
    game = Years(spot_it=True, dice="auto").begin()
    game.do("call", ANA)
    game.chance.queue += HIT
    assert [entry.event.seat for entry in game.wait()[1:]] == [BEN]
    assert [entry.event.seat for entry in game.wait()[1:]] == [ANA, BEN]


def test_sprint_is_won_by_the_first_to_move_five_cards():
    game = Years(sprint=True).begin()
    for _ in range(4):
        game.score(BEN)
        game.resume()
    game.score(BEN)
    assert (game.play_out().state.winners, len(game.to_go(BEN))) == ((BEN,), 2)


def test_sprint_is_also_won_by_finishing():
    game = Years(sprint=True, boards=(LAST, LONG)).begin()
    game.score(ANA)
    assert game.play_out().state.winners == (ANA,)


def test_time_limit_ends_the_game_and_the_fewest_cards_to_go_win():
    short = board("black 4", "red 3")
    game = Years(3, minutes=10, boards=(LONG, short, short)).begin()
    game.score(ANA)
    assert game.after(10 * MINUTE - game.now - 1).do("tick") == []
    assert types(game.after(1).do("tick")) == ["stopped", "won"]
    assert game.state.winners == (BEN, CY)


def test_time_limit_can_be_set_in_the_middle_of_a_game():
    game = Years().begin()
    game.after(5 * MINUTE).do("limit", value=10)
    assert (game.due().type, game.due().at) == ("stop", 15 * MINUTE)
    for minutes in (0, 241, "10", None):
        game.refuses(InvalidCommand, "limit", value=minutes)


def test_time_limit_leaves_a_last_claim_to_the_table_once_somebody_has_finished():
    game = Years(dice="real", minutes=1, boards=(LAST, LAST)).begin()
    game.do("call", ANA)
    assert game.after(MINUTE).do("tick") == []


def test_time_limit_can_be_called_early_by_the_table():
    game = Years().begin()
    game.score(BEN)
    game.do("stop")
    assert game.state.winners == (BEN,)


def test_workout_makes_each_pause_an_interval_with_easier_versions():
    game = Years(workout=45).begin()
    game.score(ANA)
    called, exercise = game.now, game.state.exercise
    assert (exercise.text, exercise.seated, exercise.gentle) in [
        ("plank", "seated hold", "wall plank"),
        ("squats", "leg lifts", "half squats"),
    ]
    game.do("target", ANA, "red 3")
    assert game.wait_until(rolling).now - called == 45_000
    assert game.state.exercise is None


@pytest.mark.parametrize("seed", range(4))
def test_workout_repeats_no_exercise_until_all_are_done_and_has_none_after_the_win(seed):
    game = Years(workout=10, sprint=True, seed=seed).begin()
    for _ in range(4):
        game.score(ANA)
        game.resume()
    game.score(ANA)
    done = [event.exercise.text for event in game.events("exercise_drawn")]
    assert sorted(done[:2]) == sorted(done[2:]) == ["plank", "squats"]


def test_workout_keeps_its_exercise_when_a_second_player_claims():
    game = Years(workout=10, dice="real").begin()
    game.do("call", ANA)
    assert types(game.do("call", BEN)) == ["called", "scored"]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"beat": 249}, "beat"),
        ({"beat": 10_001}, "beat"),
        ({"minutes": -1}, "time limit"),
        ({"minutes": 241}, "time limit"),
        ({"workout": 9}, "interval"),
        ({"workout": 181}, "interval"),
        ({"workout": 30, "pack": pack_with("Free Time")}, "right-now activities"),
        ({"spot_it": True, "auto_call": True}, "not both"),
        ({"dice": "real", "spot_it": True}, "cannot see real dice"),
        ({"dice": "real", "auto_call": True}, "cannot see real dice"),
    ],
)
def test_options_that_make_no_game_are_refused_with_the_reason(options, reason):
    with pytest.raises(BadSetup, match=reason):
        Years(**options)


def test_computer_players_differ_only_in_pace():
    games = [Years(computers=[BEN], level=level, dice="real").begin() for level in (1, 2, 3)]
    slow, even, quick = (game.wait_until(lambda state: state.scores) for game in games)
    assert slow.now > even.now > quick.now
    assert [entry.event for entry in slow.log] == [entry.event for entry in quick.log]


def test_computer_players_wait_when_the_people_put_the_phone_down():
    game = Years(computers=[BEN]).begin()
    game.chance.queue += MISS * 50
    while game.due():
        game.wait()
    assert 3 < game.players[BEN].rolls < 8
    game.after(5 * MINUTE).do("roll", ANA)
    assert types(game.wait()) == ["rolled"]
