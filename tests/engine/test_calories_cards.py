"""Caloric Consequences: drawing, choosing, revealing and doing."""

import json
from dataclasses import replace

import pytest

from tests.engine.tables import ANA, BEN, CY, FOOD, Day, types
from wellplayed_engine.calories.board import BOARD
from wellplayed_engine.calories.review import best_swaps, weight_estimate
from wellplayed_engine.calories.state import NotepadLine, Player
from wellplayed_engine.errors import InvalidCommand, NotNow, NotYourTurn
from wellplayed_engine.serialization import to_json


def on_free_time(option):
    day = Day().begin().turns(6, 1).land(2)
    day.choose(option)
    return day


def player_who_ate(*calories, **fields):
    lines = (NotepadLine(1, "Lunch", "", figure, "", "", 100) for figure in calories)
    return Player(notepad=tuple(lines), **fields)


@pytest.mark.parametrize(("active", "reader"), [(ANA, CY), (BEN, ANA), (CY, BEN)])
def test_c5_the_player_on_the_left_reads(active, reader):
    assert Day(3).begin(active).land(1).state.reader == reader


@pytest.mark.parametrize("space", [7, 8, 9, 10, 11])
def test_c5_the_card_comes_from_the_stack_of_the_space(space):
    card = Day().begin().turns(6, 1).land(space - 6).state.card
    assert (card.stack, card.scenario) == (BOARD[space], f"{BOARD[space]} {card.id}")


def test_c5_calories_and_sources_are_in_no_event_or_state_until_the_reveal():
    day = Day().begin().land(1)
    day.do("choose", ANA, 1)
    secrets = [str(secret) for option in FOOD for secret in (option.calories, option.source)]

    def told():
        seen = json.dumps([entry.to_data() for entry in day.log]) + to_json(day.position)
        return [secret for secret in secrets if secret in seen]

    assert told() == []
    day.do("confirm", ANA)
    assert told() == secrets


@pytest.mark.parametrize("seed", range(5))
def test_c5_a_stack_repeats_no_card_until_it_is_used_up(seed):
    day = Day(3, computers=range(3), laps=3, seed=seed).play_out()
    ids = [event.card.id for event in day.events("card_drawn") if event.card.stack == "Lunch"]
    assert [sorted(ids[start : start + 3]) for start in (0, 3, 6)] == [["a", "b", "c"]] * 3


def test_c5_stacks_are_shuffled():
    assert {Day(seed=seed).begin().land(1).state.card.id for seed in range(20)} == set("abc")


@pytest.mark.parametrize("seed", range(5))
def test_c5_cards_seen_lately_come_last_and_the_latest_last_of_all(seed):
    day = Day(3, seed=seed, recent=("Breakfast/c", "Lunch/b", "Breakfast/a")).begin().turns(1, 1, 1)
    assert [event.card.id for event in day.events("card_drawn")] == ["b", "c", "a"]


def test_c6_the_active_player_must_choose_and_cannot_pass():
    day = Day().begin().land(1)
    assert [(move.type, move.value) for move in day.legal(ANA)] == [
        ("choose", number) for number in (1, 2, 3)
    ]
    assert (day.legal(BEN), day.legal(None), day.due()) == ([], [], None)
    assert day.refuses(NotNow, "next") == "Ana has to choose an option."
    day.refuses(NotYourTurn, "choose", BEN, 1)


@pytest.mark.parametrize("option", [0, 4, -1, None, "1"])
def test_c6_only_an_option_on_the_card_can_be_chosen(option):
    day = Day().begin().land(1)
    assert day.refuses(InvalidCommand, "choose", ANA, option) == "This card has options 1 to 3."


def test_c6_the_card_carries_its_serving_and_the_words_that_pick_each_option():
    card = Day().begin().land(1).state.card
    assert card.serving == "1 cup (240 ml)"
    assert {offer.text: offer.say for offer in card.options}["light"] == ("little",)


def test_c6_options_are_shuffled_and_keep_their_own_calories():
    orders = set()
    for seed in range(40):
        day = Day(seed=seed).begin().land(1)
        day.choose("light")
        texts = [offer.text for offer in day.state.card.options]
        shown = dict(zip(texts, (figure.calories for figure in day.state.figures), strict=True))
        assert shown == {"light": 100, "middle": 250, "heavy": 700}
        orders.add(tuple(texts))
    assert len(orders) == 6


def test_c6_a_choice_can_be_cancelled_for_a_moment():
    day = Day().begin().land(1)
    day.do("choose", ANA, day.number_of("heavy"))
    assert day.after(1999).do("tick") == []
    day.do("cancel", ANA)
    assert day.due() is None
    day.answer("light")
    assert day.players[ANA].total == 100


def test_c6_after_that_moment_the_choice_is_revealed_and_final():
    day = Day().begin().land(1)
    day.do("choose", ANA, 1)
    assert types(day.after(2000).do("tick")) == ["revealed"]
    assert "final" in day.refuses(NotNow, "cancel", ANA)
    day.refuses(NotNow, "choose", ANA, 2)


def test_c7_the_reveal_records_the_choice_and_shows_the_other_options():
    day = Day().begin().land(1)
    day.choose("middle")
    assert day.players[ANA].notepad == (
        NotepadLine(1, "Breakfast", "middle", 250, "fndds:2*100", "light", 100, "Breakfast/c"),
    )
    assert sorted(figure.calories for figure in day.state.figures) == [100, 250, 700]
    assert day.due() is None, "the table reads the figures for as long as it likes"


def test_c7_each_notepad_lists_every_entry_with_a_running_total():
    day = Day().begin()
    for text in ("heavy", "light", "middle", "light"):
        day.turn(1, text)
    assert [line.calories for line in day.players[ANA].notepad] == [700, 250]
    assert [player.total for player in day.players] == [950, 200]


def test_c8_activities_subtract_and_a_plan_for_later_needs_no_doing():
    day = on_free_time("light")
    assert day.players[ANA].total == 100 - 90
    assert types(day.do("next")) == ["turn_began"]


@pytest.mark.parametrize("option", ["plank", "squats"])
def test_c8_a_right_now_activity_cannot_be_skipped(option):
    day = on_free_time(option)
    day.refuses(NotNow, "next")
    day.refuses(NotNow, "done", ANA)
    day.do("begin", ANA, "standard")
    day.refuses(NotNow, "next")
    day.after(3_600_000).do("tick")
    assert (day.state.active, day.due()) == (ANA, None)
    assert types(day.do("done", ANA)) == ["activity_done", "turn_began"]


def test_c8_done_waits_for_the_timer():
    day = on_free_time("plank")
    day.after(5000).do("begin", ANA, "standard")
    assert "timer" in day.after(29_999).refuses(NotNow, "done", ANA)
    assert day.do("tick") == []
    assert "done" in day.after(1).moves(ANA)
    assert types(day.do("tick")) == ["time_up"]


def test_c8_each_activity_has_a_timer_of_its_own():
    day = on_free_time("plank")
    day.do("begin", ANA, "standard")
    day.wait()
    day.do("done", ANA)
    day.turn(1)
    day.land(2).choose("plank")
    day.do("begin", ANA, "standard")
    day.refuses(NotNow, "done", ANA)


@pytest.mark.parametrize("version", ["standard", "seated", "gentle"])
def test_c8_seated_and_gentle_versions_earn_equal_credit(version):
    day = on_free_time("squats")
    assert (day.state.chosen.seated, day.state.chosen.gentle) == ("leg lifts", "half squats")
    day.do("begin", ANA, version)
    assert day.state.version == version
    day.do("done", ANA)
    assert day.players[ANA].total == 100 - 6


def test_c8_changing_to_an_easier_version_keeps_the_time_done():
    day = on_free_time("plank")
    day.do("begin", ANA, "standard")
    day.refuses(NotNow, "begin", ANA, "standard")
    day.after(20_000).do("begin", ANA, "seated")
    assert (day.state.version, day.due().at - day.now) == ("seated", 10_000)


def test_c13_a_total_of_2500_gives_52_point_1_pounds_beside_the_better_estimate():
    estimate = weight_estimate(player_who_ate(2000, 500))
    assert round(estimate.crude_pounds, 1) == 52.1
    assert (estimate.first_year_pounds, estimate.settled_pounds) == (25, 50)


def test_c13_the_estimate_takes_the_average_lap_without_the_bonus():
    assert weight_estimate(player_who_ate(3000, 1400, lap=2, bonus=100)).excess == 200


@pytest.mark.parametrize("calories", [2000, 900])
def test_c13_no_excess_is_never_a_weight_loss(calories):
    assert weight_estimate(player_who_ate(calories)) is None


def test_the_best_swaps_are_the_three_that_save_most():
    player = player_who_ate(150, 700, 100, 300, 250)
    assert [line.above_lightest for line in best_swaps(player)] == [600, 200, 150]
    assert best_swaps(replace(player, notepad=player.notepad[2:3])) == []
