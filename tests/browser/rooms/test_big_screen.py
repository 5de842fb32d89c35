"""A room on a television."""

import pytest

from tests.browser.phone import TELEVISION
from tests.browser.rooms.party import Remote, shows

pytestmark = pytest.mark.slow

# For the matching elements: how many, whether all are on the screen, and their smallest text.
MEASURE = """(selector) => {
  const all = [...document.querySelectorAll(selector)];
  const inside = (box) => box.top >= 0 && box.bottom <= innerHeight && box.right <= innerWidth;
  const sizes = all.map((each) => parseFloat(getComputedStyle(each).fontSize));
  const boxes = all.map((each) => each.getBoundingClientRect());
  return [all.length, boxes.every(inside), Math.min(...sizes)];
}"""


def test_twelve_seats_fit_in_large_type_from_the_lobby_to_the_results(server, new_phone):
    host = Remote(server, "Wilhelmina Featherstone", game="years", settings={"sprint": True})
    for number in range(11):
        Remote(server, f"Team {number}", host.code)
    screen = new_phone(**TELEVISION).open(f"/watch/{host.code}")

    def check(text, selector, count, pixels):
        found, on_screen, smallest = shows(screen, text).page.evaluate(MEASURE, selector)
        assert (found, on_screen) == (count, True)
        assert smallest >= pixels

    check("Team 10", ".room-code i", 4, 180)
    check("Team 10", ".big-seats b", 12, 44)
    host.do("start")
    check("tell everyone", ".big-hands b", 24, 44)
    check("tell everyone", ".big-hands .spades", 12 * 13, 24)
    host.do("go")
    host.do("stop")
    # In a sprint everyone starts five cards from the finish, so this is the widest tie.
    check("12 share the win", ".big-standings b", 12, 44)


def test_after_a_lock_it_survives_a_reload_and_a_new_one_is_turned_away(server, new_phone):
    host = Remote(server, "Ana", game="years")
    screen = shows(new_phone(**TELEVISION).open(f"/watch/{host.code}"), "Ana")
    host.do("lock")
    host.do("add_seat", value="Ben")
    shows(screen.open(f"/watch/{host.code}"), "Ben")
    stranger = new_phone()
    stranger.allow("403")
    shows(stranger.open(f"/watch/{host.code}"), "That room is locked").screenshot("room-locked")
