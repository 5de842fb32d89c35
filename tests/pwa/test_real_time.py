"""An exercise is timed by the wall clock, whatever becomes of the page."""

import pytest

from tests.pwa.importing import imported
from tests.pwa.player import Player
from tests.pwa.timing import DECK, closed, in_the_menu, locked, seconds_left
from wellplayed_pwa.core.clock import SteadyClock


def in_an_activity():
    player = imported(Player(), DECK).visit("/new/calories").tap("Remove Robin")
    player.start("calories", add=["person"], mode="cards", packs="Mine")
    return player.play_until(lambda: player.state.phase == "active")


def in_an_exercise():
    player = Player().start("years", dice="auto", auto_target=True, auto_call=True, workout=45)
    return player.play_until(lambda: player.state.exercise)


@pytest.mark.parametrize("begin", [in_an_activity, in_an_exercise])
@pytest.mark.parametrize("away", [locked, closed, in_the_menu])
def test_the_clock_runs_on_while_the_players_are_away(begin, away):
    player = away(begin(), 9)
    assert seconds_left(player) == 36
    assert seconds_left(away(player, 6)) == 30


def test_the_rest_of_the_game_waits_once_the_exercise_is_over():
    player = in_an_activity()
    ends = player.state.timer_ends
    player = closed(player, 3600)
    assert player.table.now() == ends
    assert player.find("Done")


def test_a_pause_stops_the_clock_even_across_a_reload():
    player = in_an_activity()
    player.time += 9
    assert seconds_left(closed(player.tap("Pause"), 600).tap("Carry on")) == 36


@pytest.mark.parametrize("begin", [in_an_activity, in_an_exercise])
def test_a_countdown_goes_on_when_the_devices_clock_is_set_back(begin):
    player = locked(begin(), 5)
    player.time -= 3600
    assert seconds_left(locked(player.report(), 4)) == 36


def test_the_time_that_passes_while_a_clock_is_set_back_still_counts():
    times = {"wall": 5000.0, "monotonic": 10.0}
    clock = SteadyClock(lambda: times["wall"], lambda: times["monotonic"])
    times.update(wall=1002, monotonic=12)
    assert (clock(), clock.wall()) == (5002, 1002)
    times.update(wall=1062)  # Asleep for a minute.
    assert clock() == 5062
