"""Whole games come out as they did in a model of the rules that shares no code with the engine."""

from statistics import fmean

import pytest

from tests.engine.tables import Years, types
from wellplayed_engine.packs.model import Card, Option, Pack
from wellplayed_engine.simulation import simulate

pytestmark = pytest.mark.slow

MEALS = {"Breakfast": 480, "Lunch": 680, "Dinner": 820}
STACK_MEANS = {
    **MEALS,
    **{f"{meal} extra": 110 for meal in MEALS},
    "Snack": 200,
    "Drink": 130,
    "Free Time": -80,
}


def test_a_random_day_meets_7_point_8_cards_and_totals_2323():
    cards = (
        Card(stack, "1", "", "", tuple(Option("", mean * part // 10) for part in (7, 10, 13)))
        for stack, mean in STACK_MEANS.items()
    )
    report = simulate("calories", [0, 0], 300, 0, Pack("means", tuple(cards)))
    average_bonus = 100 / 2
    assert report.means["cards"] == pytest.approx(7.8, abs=0.15)
    assert report.means["total"] + average_bonus == pytest.approx(2323, abs=50)
    assert report.wins[0] == pytest.approx(150, abs=25)


@pytest.mark.parametrize(("seats", "games", "calls"), [(2, 40, 23), (4, 20, 42), (12, 8, 110)])
def test_healthy_years_has_about_23_calls_with_two_seats_and_110_with_twelve(seats, games, calls):
    report = simulate("years", [0] * seats, games, 0)
    assert report.means["calls"] == pytest.approx(calls, rel=0.12)


def test_with_twelve_rolling_in_step_62_percent_of_pauses_have_more_than_one_hit():
    shared = []
    for seed in range(10):
        game = Years(12, computers=range(12), dice="auto", boards=(), seed=seed).play_out()
        log = types(game.log)
        shared += [log[place + 2] == "scored" for place, kind in enumerate(log) if kind == "called"]
    assert fmean(shared) == pytest.approx(0.62, abs=0.06)
