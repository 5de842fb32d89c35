"""Caloric Consequences: seats, turns, the board and the end of the day."""

from itertools import groupby

import pytest

from tests.engine.tables import ANA, BEN, CY, PACK, Day, pack_with, types
from wellplayed_engine.calories.board import BOARD
from wellplayed_engine.errors import BadSetup, InvalidCommand, NotNow, NotYourTurn


@pytest.mark.parametrize("count", [2, 3, 4])
def test_c1_two_to_four_seats_play_and_any_can_be_a_computer(count):
    assert len(Day(count, computers=range(count)).play_out().state.winners) == 1


@pytest.mark.parametrize("count", [0, 1, 5])
def test_c1_other_numbers_of_seats_are_refused(count):
    with pytest.raises(BadSetup, match="takes 2 to 4 players"):
        Day(count)


def test_c2_the_highest_roll_starts():
    day = Day(3)
    day.roll(CY, 3)
    day.roll(BEN, 5)
    assert day.state.phase == "opening"
    day.roll(ANA, 2)
    assert (day.state.phase, day.state.active) == ("roll", BEN)


def test_c2_each_rolls_once_to_start():
    day = Day(3)
    day.roll(ANA, 1)
    assert day.refuses(NotYourTurn, "roll", ANA) == "We are waiting for Ben."


def test_c2_only_those_tied_for_highest_roll_again():
    day = Day(3)
    for seat, die in enumerate([5, 2, 5]):
        day.roll(seat, die)
    assert [day.moves(seat) for seat in range(3)] == [{"roll"}, set(), {"roll"}]
    day.roll(ANA, 1)
    day.roll(CY, 2)
    assert (day.state.phase, day.state.active) == ("roll", CY)


def test_c2_the_turn_passes_to_the_right():
    day = Day(3).begin(BEN).turns(1, 1, 1, 1)
    assert [event.seat for event in day.events("turn_began")] == [BEN, CY, ANA, BEN, CY]


def test_c2_nobody_moves_out_of_turn():
    assert Day().begin().refuses(NotYourTurn, "roll", BEN) == "It is Ana's turn."


def test_c3_everyone_starts_on_wake_up_with_no_card():
    day = Day(4).begin()
    assert {BOARD[player.space] for player in day.players} == {"Wake Up"}
    assert not day.events("card_drawn")


def test_c3_lights_out_draws_no_card():
    day = Day().begin().turns(*[6, 1] * 4)
    day.roll(ANA, 5)
    assert BOARD[day.players[ANA].space] == "Lights Out"
    assert types(day.do("next")) == ["turn_began"]


@pytest.mark.parametrize("kind", ["app", "real"])
@pytest.mark.parametrize("die", range(1, 7))
def test_c4_a_turn_is_one_roll_and_a_move_of_that_many_spaces(die, kind):
    day = Day(die=kind).begin().turns(2, 1)
    day.roll(ANA, die)
    assert [player.space for player in day.players] == [2 + die, 1]
    assert day.moves(ANA) == set()


def test_c4_pieces_share_a_space():
    assert [player.space for player in Day().begin().turns(3, 3).players] == [3, 3]


@pytest.mark.parametrize("value", [None, 0, 7, "4"])
def test_c4_a_real_die_shows_one_to_six(value):
    day = Day(die="real").begin()
    assert day.refuses(InvalidCommand, "roll", ANA, value) == "Say what the die shows, from 1 to 6."


def test_c4_nobody_names_their_own_number_when_the_app_rolls():
    assert "app rolls" in Day().begin().refuses(InvalidCommand, "roll", ANA, 6)


def test_c9_only_the_first_to_lights_out_deducts_100():
    day = Day().begin(BEN).turns(*[6] * 10)
    assert [player.total - player.calories for player in day.players] == [0, -100]


def test_c9_the_bonus_comes_once_on_the_last_lap():
    day = Day(laps=2).begin().turns(*[6] * 10)
    assert not day.events("bonus_earned")
    day.turns(*[5, 6] * 5, 6)
    assert [(event.seat, event.calories) for event in day.events("bonus_earned")] == [(BEN, 100)]


def test_c10_no_exact_roll_is_needed():
    day = Day().begin().turns(*[6, 1] * 4, 4, 1, 6)
    assert day.players[ANA].space == 29


def test_c10_the_game_goes_on_until_everyone_has_reached_lights_out():
    day = Day().begin().turns(*[6, 5] * 5)
    assert (day.state.over, day.state.active) == (False, BEN)
    day.turn(4)
    assert day.state.over
    day.refuses("game_over", "roll", ANA)


def test_c10_a_finished_player_takes_no_turn_but_still_reads():
    day = Day().begin().turns(*[6, 1] * 5, 1).land(1)
    assert (day.state.active, day.state.reader) == (BEN, ANA)
    day.refuses(NotYourTurn, "choose", ANA, 1)


@pytest.mark.parametrize(("first_choice", "winner"), [("light", ANA), ("middle", BEN)])
def test_c11_the_lowest_total_wins_with_the_bonus_counted(first_choice, winner):
    day = Day().begin()
    day.turn(6, first_choice)
    day.turns(*[6] * 9)
    assert day.state.winners == (winner,)
    assert day.players[winner].total < day.players[1 - winner].total


def test_c14_a_move_stops_at_lights_out_and_the_next_day_starts_from_wake_up():
    day = Day(laps=2).begin().turns(*[6, 1] * 4, 4, 1, 6)
    assert (day.players[ANA].lap, day.players[ANA].space, day.state.active) == (1, 29, BEN)
    day.turn(1)
    day.land(2)
    assert (day.players[ANA].lap, day.players[ANA].space) == (2, 2)
    assert day.state.card.stack == "Breakfast"


@pytest.mark.parametrize("laps", [1, 3, 7])
def test_c14_every_lap_is_a_day_with_three_meals(laps):
    day = Day(computers=(0, 1), laps=laps).play_out()
    meals = [stack for stack in day.stacks_of(ANA) if stack in ("Breakfast", "Lunch", "Dinner")]
    assert meals == ["Breakfast", "Lunch", "Dinner"] * laps


@pytest.mark.parametrize("laps", [0, 8])
def test_c14_a_game_has_one_to_seven_laps(laps):
    with pytest.raises(BadSetup, match="laps"):
        Day(laps=laps)


def test_c15_the_card_game_gives_everyone_six_cards_from_breakfast_to_dinner():
    day = Day(3, mode="cards", computers=range(3)).play_out()
    rounds = ["Breakfast", "Snack", "Lunch", "Free Time", "Drink", "Dinner"]
    drawn = [event.card.stack for event in day.events("card_drawn")]
    assert drawn == [stack for stack in rounds for _ in range(3)]
    assert [day.stacks_of(seat) for seat in range(3)] == [rounds] * 3


def test_c15_the_card_game_has_no_moves_and_no_bonus():
    day = Day(mode="cards").begin()
    day.refuses(NotNow, "roll", ANA)
    while not day.state.over:
        day.answer("light" if day.state.active == BEN else "heavy")
    assert [player.total for player in day.players] == [3500, 410]
    assert day.state.winners == (BEN,)


def test_c15_the_card_game_is_one_day_long():
    with pytest.raises(BadSetup, match="one day long"):
        Day(mode="cards", laps=2)


def test_board_has_thirty_spaces_and_meals_too_wide_to_skip():
    runs = ", ".join(f"{space} {len(list(run))}" for space, run in groupby(BOARD))
    assert runs == (
        "Wake Up 1, Breakfast 6, Drink 1, Free Time 1, Snack 1, Free Time 1, Lunch 6, Snack 1, "
        "Free Time 1, Drink 1, Free Time 1, Dinner 6, Free Time 1, Snack 1, Lights Out 1"
    )


def test_board_gives_a_main_card_on_the_first_landing_in_a_meal_and_extras_after():
    day = Day().begin().turns(1, 6, 1, 6, 1, 1)
    assert day.stacks_of(ANA) == ["Breakfast", "Breakfast extra", "Breakfast extra"]
    assert day.stacks_of(BEN) == ["Breakfast", "Lunch", "Lunch extra"]


def test_board_gives_another_main_card_when_the_pack_has_no_extras():
    day = Day(pack=pack_with("Breakfast extra")).begin().turns(1, 1, 1)
    assert day.stacks_of(ANA) == ["Breakfast", "Breakfast"]


@pytest.mark.parametrize("stack", [stack for stack in PACK.stacks if "extra" not in stack])
def test_board_needs_every_other_stack(stack):
    with pytest.raises(BadSetup, match=f"no {stack} cards"):
        Day(pack=pack_with(stack))
