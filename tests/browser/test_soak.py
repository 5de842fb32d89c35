"""A short run of the random player in Chromium. `make soak` is the long one."""

import pytest

from tests.browser import playing
from tests.helpers.soak.chromium import WHIMS, Monkey


def test_a_random_player_meets_no_error_dead_end_or_lost_event(server, new_phone):
    phone = new_phone(reduced_motion="no-preference").open()
    monkey = Monkey(playing.start(phone, "Healthy Years", names=["Zoë", "<b>"]), seed=1)
    for action in ("play", *WHIMS):
        monkey.do(action)
    monkey.run(taps=monkey.done["taps"] + 40)
    assert monkey.done["screens found in a log"] > 0


def test_the_random_player_would_notice_a_screen_that_no_stored_event_explains(phone):
    monkey = Monkey(playing.start(phone, "Healthy Years", names=["Ana", "Sam"]), seed=1)
    playing.play_to(phone, ".pad")
    monkey.look().check_the_logs()
    phone.page.evaluate("() => { document.querySelector('.pad .die').dataset.face = 6 }")
    with pytest.raises(AssertionError, match="an event is lost"):
        monkey.look().check_the_logs()
