"""Play with no microphone, by touches that land anywhere below the bar."""

import random

from playwright.sync_api import expect

from tests.browser import playing, talking
from tests.pwa.player import Player

EARBUDS = """
  room.earbuds = {};
  const { setActionHandler } = MediaSession.prototype;
  MediaSession.prototype.setActionHandler = function (action, handler) {
    room.earbuds[action] = handler;
    setActionHandler.call(this, action, handler);
  };
  const { play } = HTMLMediaElement.prototype;
  HTMLMediaElement.prototype.play = function () {
    room.playing = this;
    return play.call(this);
  };"""
ASKED = """() => !document.querySelector("[data-speaking]")
  && document.querySelector("#whole-screen b")?.textContent"""


def swipe(phone):
    touch = phone.context.new_cdp_session(phone.page)
    for kind, x in (("touchStart", 300), ("touchMove", 200), ("touchMove", 100), ("touchEnd", 100)):
        if kind == "touchEnd":
            # An instant swipe is a long fling to Chromium, which the next tap would only stop.
            phone.page.wait_for_timeout(200)
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": 400}]})
    return phone


def test_a_sprint_with_no_microphone_and_no_aimed_touch(server, new_phone):
    player = Player().visit("/voice").choose("whole_screen", "on")
    player.start("years", dice="auto", beat=500, sprint=True)
    phone, chance = new_phone(scripts=[talking.AUDIO]).open().take_over(player), random.Random(1)
    page, targets = phone.page, []
    while (offer := page.wait_for_function(ASKED, polling=50).json_value()) != "Play again":
        if page.locator("button.target").count() and not targets:
            swipe(phone)
            expect(page.locator("#whole-screen b")).not_to_have_text(offer)
            targets.append(page.locator("#whole-screen b").inner_text())
            phone.screenshot("whole-screen")
        phone.pause_between_taps()
        page.touchscreen.tap(chance.uniform(0, 390), chance.uniform(60, 844))
        phone.settle()
    assert playing.is_over(phone)
    assert f"{targets[0]}?" in talking.spoken(phone)
    assert "Tap for “got it”." in talking.spoken(phone)
    assert page.evaluate("room.streams.length") == 0
    phone.touch(page.locator(".standings button").first)  # The results' own buttons are real.
    assert "/seat/0" in playing.scene(phone) or "/seat/1" in playing.scene(phone)
    phone.tap("Back to the results")
    expect(page.get_by_role("button", name="Home")).to_be_visible()
    phone.pause_between_taps()
    page.touchscreen.tap(200, 800)
    expect(page.locator("#whole-screen b")).to_have_text("Let's play")


def test_earbud_buttons_swipe_and_tap_but_a_disconnection_does_neither(server, new_phone):
    player = Player().start("calories", names=["Ana", "Sam"], mode="cards")
    player.play_until(lambda: player.state.card)
    game, second = player.path, player.state.card.options[1].text
    player.visit("/voice").choose("whole_screen", "earbuds").visit(game)
    phone = new_phone(scripts=[talking.AUDIO + EARBUDS]).open().take_over(player)
    page = swipe(phone).page
    page.wait_for_function("() => room.playing?.currentTime > 0 && room.playing.paused")
    assert page.evaluate("room.playing.duration") > 5
    assert page.evaluate("room.earbuds.pause") is None  # Which is what a disconnection sends.
    page.evaluate("room.earbuds.nexttrack()")
    phone.screenshot("whole-screen-card")
    page.evaluate("room.earbuds.play()")
    assert talking.answers(phone, f"{second}.")
    phone.tap("Menu").tap("Use the usual buttons")
    assert page.evaluate("[room.playing.src, room.earbuds.play]") == ["", None]
