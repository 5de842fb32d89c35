"""A class in a real browser, on a clock that the test advances."""

import pytest

from tests.browser import playing
from tests.browser.phone import SCREEN, centre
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
PIP, BELL, REST, HALFWAY, SIDES = 880, 1760, 1175, 1047, 698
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
STOP_CLOCKS = """(now) => {
  const stopped = performance.now();
  Date.now = () => now;
  performance.now = () => stopped;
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
            worker.evaluate(STOP_CLOCKS, self.now)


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
    assert "4:40 minutes of work 7 rounds done" in summary
    assert all(words in summary for words in (*TEAMS, "Habits gained", "hurts"))


def plan_of(phone):
    return phone.page.locator(".class-plan li[data-place*='-'] b").all_inner_texts()


def press(phone, name):
    playing.press(phone, phone.page.get_by_role("button", name=name).first)


def test_a_circuit_is_built_sent_to_another_phone_and_run_there_to_a_true_summary(phone, new_phone):
    page = phone.tap("Workout").page
    press(phone, "My own")
    press(phone, "Add a block: Circuit")
    first, second, *others, last = plan_of(phone)
    press(phone, f"Delete {last}")
    press(phone, "Add a move to Circuit")
    page.get_by_label("A move of your own").fill("Kettlebell swing")
    page.get_by_label("How to do it").fill("Snap your hips forward.")
    page.get_by_label("Work, in seconds").fill("30")
    phone.screenshot("workout-round")
    press(phone, "Save")
    press(phone, "Add a water break to Circuit")

    page.locator("#move-0-4").hover()
    page.mouse.down()
    page.mouse.move(**centre(page.locator("#change-0-1")), steps=3)
    page.mouse.up()
    phone.settle().page.locator("#move-0-0").focus()
    for _ in range(2):
        page.keyboard.press("ArrowDown")
        phone.settle()
    circuit = ["Kettlebell swing", second, first, *others, "Water break"]
    assert plan_of(phone) == circuit
    assert "16:30 in all, 15 rounds" in phone.text()
    phone.screenshot("workout-circuit")
    press(phone, "Keep or send")
    page.get_by_label("Keep this class").fill("Tuesday")
    phone.tap("Keep", exact=True).screenshot("workout-send")
    link = page.locator("#link").input_value()
    phone.close()

    friend = new_phone().launch()
    friend.page.clock.install()
    friend.page.goto(link)
    assert plan_of(friend.settle()) == circuit
    assert "Tuesday" in friend.tap("Use this class").text()
    watch = Stopwatch(friend)
    friend.tap("Start", exact=True)
    assert "Snap your hips forward." in friend.text()
    began, done = watch.now, []
    while not playing.is_over(friend):
        name = friend.page.locator(".gym-floor h2").inner_text()
        done += {"Work": [name], "Water": ["Water break"]}.get(stage(friend).split()[0], [])
        watch.advance(countdown(friend))
    assert (done, watch.now - began) == (circuit * 3, 990_000)
    assert "9:30 minutes of work 15 rounds done" in " ".join(friend.text().split())
    friend.screenshot("workout-summary-alone")


def test_each_change_has_its_own_sound_in_the_menu_and_behind_a_locked_screen(phone):
    player = Player().visit("/new/workout").tap("Delete Warm-up").choose("locked_bells", True)
    for place, move in enumerate(("^Squats", "^Side plank")):
        player.visit(f"/new/workout/edit/0-{place}").tap(move)
    watch = Stopwatch(phone.take_over(player))
    phone.tap("Start", exact=True)
    photograph(phone, "alone")
    phone.tap("Menu").screenshot("workout-menu")
    for seconds in (20, 20):
        watch.advance(seconds)
    phone.hide().settle()
    for seconds in (20, 20):
        watch.advance(seconds)
    heard = [pitch for pitch in phone.page.evaluate("heard") if pitch > 20]
    assert heard == [BELL, HALFWAY, REST, BELL, SIDES]


def test_an_activity_ends_in_three_pips_and_a_bell_with_the_narrator_off(phone):
    player = imported(Player(), DECK).start(
        "calories", names=("Ana", "Sam"), mode="cards", packs="Mine"
    )
    phone.take_over(player.play_until(lambda: player.state.phase == "ready"))
    watch = Stopwatch(phone)
    phone.touch(phone.page.locator("#app .go"))
    watch.advance(40)
    phone.page.evaluate("heard.length = buzzes = 0")
    for _ in range(7):
        watch.advance(1)
    assert phone.page.evaluate("[heard, buzzes]") == [[PIP, PIP, PIP, BELL], 4]
    assert "time's up" in phone.text()
