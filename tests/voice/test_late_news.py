"""In a room, the events of several commands can arrive together."""

import pytest

from wellplayed_engine import Match, Seat, Setup, calories, years
from wellplayed_voice.narration import Style, script_for

ROBOTS = (Seat("Robo", computer=True), Seat("Pixel", computer=True))


@pytest.mark.parametrize(
    "setup",
    [
        Setup("calories", ROBOTS),
        Setup("calories", ROBOTS, calories.Settings(mode="cards")),
        Setup("years", ROBOTS, years.Settings(sprint=True, workout=20)),
    ],
)
def test_any_run_of_events_can_be_told_from_the_position_after_it(setup):
    match = Match(setup, seed=3)
    while not match.position.state.over:
        match.wait()
        script = script_for(match.position, match.pack, Style())
        told = [script.news(match.log[-count:]) for count in range(1, 12)]
    assert all(any(" win" in line for line in lines) for lines in told)
