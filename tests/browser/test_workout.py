"""A class in a real browser, on a clock that the test advances."""

import pytest

from tests.browser import playing
from tests.browser.phone import SCREEN
from tests.pwa.importing import imported
from tests.pwa.player import Player
from tests.pwa.timing import DECK

pytestmark = pytest.mark.slow
PHONE, TV = SCREEN["viewport"], {"width": 1280, "height": 720}
TEAMS = ("Reds", "Blues", "Greens", "Yellows")
# Notes each sound as its first pitch, and each vibration.
EARS = """
window.heard = []; window.buzzes = 0;
const { start } = OscillatorNode.prototype;
OscillatorNode.prototype.start = function (at) {
  const pitch = this.frequency.value;
  if (pitch === 880 || heard.at(-1) !== pitch) heard.push(pitch);
  start.call(this, at);
};
navigator.vibrate = () => Boolean(++buzzes);
"""
PIP, BELL = 880, 1760
# What is cut off or out of sight, and how tall the name, the figure and the countdown are.
MEASURE = """() => {
  const all = [...document.querySelectorAll(".gym-floor > *, .team, .dock button")];
  const outside = all.filter((each) => {
    const box = each.getBoundingClientRect();
    return box.bottom > innerHeight || box.right > innerWidth || box.left < 0;
  });
  const size = (query) => parseFloat(getComputedStyle(document.querySelector(query)).fontSize);
  const figure = document.querySelector(".athlete").getBoundingClientRect().height;
  return [outside.length, size(".gym-floor h2"), figure, size(".dial .clock")];
}"""


class Stopwatch:
    """Stops time for the page and for Python, and moves it on for both."""

    def __init__(self, phone):
        self.phone, self.page = phone, phone.page
        self.now = self.page.evaluate("Date.now()") + 5000
        self.page.clock.pause_at(self.now / 1000)
        self._tell_python()

    def advance(self, seconds):
        self.now += seconds * 1000
        self._tell_python()
        self.page.clock.fast_forward(round(seconds * 1000))
        self.phone.settle()

    def _tell_python(self):
        for worker in self.page.workers:
            worker.evaluate("(now) => { Date.now = () => now }", self.now)


@pytest.fixture
def phone(server, new_phone):
    phone = new_phone(scripts=[EARS]).launch()
    phone.page.clock.install()
    return phone.open()


def countdown(phone):
    return int(phone.page.locator("[data-bell]").inner_text())


def stage(phone):
    return phone.page.locator(".kind").text_content()


def photograph(phone, name):
    for size, least in ((TV, (70, 240, 170)), (PHONE, (36, 140, 75))):
        phone.page.set_viewport_size(size)
        phone.screenshot(f"workout-{name}-{size['width']}")
        if phone.page.locator(".gym-floor").count():
            outside, *sizes = phone.page.evaluate(MEASURE)
            assert outside == 0
            assert all(found >= wanted for found, wanted in zip(sizes, least, strict=True)), sizes


def test_four_teams_go_from_home_to_the_summary_with_no_touch_after_start(phone):
    page = phone.page
    photograph(phone, "home")
    phone.tap("Workout")
    for _ in TEAMS[1:]:
        playing.press(phone, page.locator("#add-team"))
    for number, name in enumerate(TEAMS):
        page.locator(f"#name-{number}").fill(name)
    playing.choose(phone, "Minutes", "10")
    page.locator("#class-plan").scroll_into_view_if_needed()
    photograph(phone, "plan")
    watch = Stopwatch(phone)
    phone.tap("Start", exact=True)

    began, stages = watch.now, []
    while not playing.is_over(phone):
        stages.append(stage(phone).split(" First")[0])
        if stages[-1] in ("Work · 4 of 7", "Rest · 4 of 7"):
            watch.advance(12)
            photograph(phone, stages[-1][:4].lower())
        watch.advance(countdown(phone))

    rounds = [f"{kind} · {n} of 7" for n in range(1, 8) for kind in ("Work", "Rest")]
    assert stages == [*["Warm-up"] * 4, *rounds, *["Cool-down"] * 2]
    assert watch.now - began == 600_000
    photograph(phone, "summary")
    summary = " ".join(phone.text().split())
    assert "minutes of work 4:40 rounds done 7" in summary
    assert all(words in summary for words in (*TEAMS, "Habits gained", "hurts"))


def test_an_activity_ends_in_three_pips_and_a_bell_with_the_narrator_off(phone):
    player = imported(Player(), DECK).start(
        "calories", names=("Ana", "Sam"), mode="cards", packs="Mine"
    )
    phone.take_over(player.play_until(lambda: player.state.phase == "ready"))
    watch = Stopwatch(phone)
    phone.touch(phone.page.locator(".go"))
    watch.advance(40)
    phone.page.evaluate("heard.length = buzzes = 0")
    for _ in range(7):
        watch.advance(1)
    assert phone.page.evaluate("[heard, buzzes]") == [[PIP, PIP, PIP, BELL], 4]
    assert "time's up" in phone.text()
