"""What a phone and a thumb do to a game, and how it comes through."""

import json
import lzma

from playwright.sync_api import expect

from tests.browser import playing
from tests.browser.phone import centre
from tests.helpers.serving import ROOT
from tests.pwa.player import Player

FAKE_WAKE_LOCK = """
window.locks = [];
Object.defineProperty(navigator, "wakeLock", {value: {async request() {
  if (window.refuseLocks) throw new DOMException("no", "NotAllowedError");
  const lock = Object.assign(new EventTarget(), {released: false});
  lock.release = async () => { lock.released = true; lock.dispatchEvent(new Event("release")); };
  locks.push(lock);
  return lock;
}}});
"""
NOTE_SWAPS = """() => {
  window.swapped = [];
  addEventListener("htmx:after:settle", ({target}) => swapped.push(target.id));
}"""
MORPH_THROUGH = """async (screens) => {
  for (const [number, text] of screens.entries()) {
    const target = document.getElementById("app");
    await htmx.swap({text, target, swap: "outerMorph", sourceElement: document.body});
    document.querySelector("[data-focus]").focus();
    if (number % 3) await new Promise(requestAnimationFrame);
  }
  return document.querySelectorAll(".pad").length;
}"""


def game(name, *names, **settings):
    return Player().start(name, names=names or ("Ana", "Sam"), **settings)


def touch(session, points, at):
    """Put fingers down and lift them, at a stated time so that a busy machine changes nothing."""
    fingers = [{**point, "id": number} for number, point in enumerate(points)]
    for kind, touching in (("touchStart", fingers), ("touchEnd", [])):
        event = {"type": kind, "touchPoints": touching, "timestamp": at}
        session.send("Input.dispatchTouchEvent", event)


def now(phone):
    return phone.page.evaluate("() => Date.now() / 1000")


def test_a_killed_browser_or_a_closed_tab_resumes_at_the_last_thing_shown(offline):
    playing.play_to(offline.take_over(game("calories", "<b>", "李 🏋️")), ".option.revealed")
    shown = offline.page.locator(".scores, .card").all_inner_texts()
    assert "<b>" in shown[0]
    assert "李 🏋️" in shown[0]
    assert offline.kill().open().page.locator(".scores, .card").all_inner_texts() == shown
    assert offline.relaunch().page.locator(".scores, .card").all_inner_texts() == shown


def test_a_second_tab_is_told_that_the_game_moved_on(offline):
    offline.take_over(game("years")).tap("Skip the talk")
    other = offline.new_tab()
    offline.touch(offline.page.locator(".target").first)
    other.locator(".target").last.tap()
    other.get_by_text("moved on in another tab").wait_for()
    assert "Sam, your target?" in other.locator("#app").inner_text()


def test_back_steps_out_of_a_game_without_throwing_it_away(offline):
    offline.take_over(game("years")).tap("Menu")
    address = offline.page.url
    # Chromium's Back skips a page that has added an entry with no tap since the last Back.
    offline.page.evaluate("() => { history.pushState = () => console.error('skippable'); }")
    offline.page.go_back()
    offline.page.get_by_role("heading", name="tell everyone").wait_for()
    offline.page.wait_for_function("() => history.state?.inside")
    offline.page.go_back()
    assert "tell everyone" in offline.tap("Carry on").text()
    assert offline.page.url == address


def test_a_double_tap_acts_once_and_never_lands_on_the_next_screen(offline):
    page = offline.take_over(game("calories")).page
    session = offline.context.new_cdp_session(page)
    point, at = centre(page.locator("#app .go")), now(offline)
    touch(session, [point], at)
    page.get_by_text("Roll, Sam").wait_for()
    touch(session, [point], at + 0.2)
    assert "Roll, Sam" in offline.tap("Menu").tap("Back to the game").text()
    assert page.locator('.throws .die[data-face="0"]').count() == 1


def test_four_pads_take_touches_at_the_same_time(offline):
    four = game("years", "Ana", "Sam", "Kit", "Zoë", spot_it=True)
    page = offline.take_over(four.play_until(lambda: four.state.phase == "rolling")).page
    pads = [centre(pad) for pad in page.locator(".pad").all()]
    page.evaluate(NOTE_SWAPS)
    touch(offline.context.new_cdp_session(page), pads, now(offline))
    page.locator('.die[data-face="0"]').first.wait_for(state="detached")
    assert page.locator(".pad .die").count() == 8
    assert sum(target.startswith("roll-") for target in page.evaluate("swapped")) >= 3


def test_the_screen_stays_awake_in_a_game_and_asks_again_after_a_refusal(server, new_phone):
    phone = new_phone(scripts=[FAKE_WAKE_LOCK]).open()

    def held():
        return phone.page.evaluate("() => locks.filter((lock) => !lock.released).length")

    assert held() == 0
    phone.take_over(game("years"))
    assert held() == 1
    phone.page.evaluate("() => { window.refuseLocks = true; return locks[0].release(); }")
    phone.tap("Next: Sam")
    assert held() == 0
    phone.page.evaluate("() => { window.refuseLocks = false; }")
    phone.tap("Pick targets")
    assert held() == 1
    phone.tap("Home")
    assert held() == 0


def test_the_tab_survives_the_microphone_line_moving_between_dock_and_bar(server, new_phone):
    phone = new_phone(reduced_motion="no-preference").open()
    player = game("years")
    screens = [player.html, *(player.step().html for _ in range(5))]
    assert phone.page.evaluate(MORPH_THROUGH, screens * 8) == 2


def test_a_reload_never_steps_back_out_of_the_app(phone):
    """A tap that races a reload can leave the first history entry marked as the spare one."""
    phone.page.evaluate("() => history.replaceState({inside: true}, '')")
    assert "Theme" in phone.reload().tap("Settings").text()
    phone.page.go_back()
    phone.page.locator("#new-years").wait_for()


def test_delete_everything_clears_a_second_tab_at_once(offline):
    other = offline.new_tab()
    other.get_by_role("button", name="Healthy Years").tap()
    other.get_by_label("Name of seat 1").fill("Zelda")
    offline.page.bring_to_front()
    offline.open("/backup/erase").tap("Yes, delete everything")
    other.get_by_text("deleted in another tab").wait_for()
    other.bring_to_front()
    other.get_by_role("button", name="Healthy Years").dispatch_event("click")
    expect(other.get_by_label("Name of seat 1")).to_have_value("Player 1")


def test_what_the_last_release_left_in_the_browser_is_found(offline):
    """Under the names that it used, whatever the app's own scripts now call them."""
    leave = """(items) => new Promise((resolve) => {
      localStorage.setItem("wellplayed:theme", "dark");
      indexedDB.open("wellplayed", 1).onsuccess = ({ target }) => {
        const transaction = target.result.transaction("items", "readwrite");
        for (const key in items) transaction.objectStore("items").put(items[key], key);
        transaction.oncomplete = resolve;
      };
    })"""
    sample = ROOT / "tests/compatibility/formats/device-1-four-games.json.xz"
    offline.page.evaluate(leave, json.loads(lzma.decompress(sample.read_bytes())))
    offline.page.reload(wait_until="domcontentloaded")
    assert offline.page.get_attribute("html", "data-theme") == "dark"
    assert "Ben leads Zoë 1–0" in offline.settle().text()
