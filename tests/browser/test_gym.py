"""Four kinds of player, each with no network."""

import re

from playwright.sync_api import expect

from tests.browser import playing, talking
from tests.pwa.player import Player

YEARS = "Healthy Years"
TV = {"viewport": {"width": 1280, "height": 720}, "is_mobile": False}
FAST_AUTO = [("Dice", "Auto"), ("Time between rolls", "0.5 s")]
FOCUSED = """() => {
  const on = document.activeElement;
  return (on.ariaLabel ?? on.innerText).replace(/\\s+/g, " ").trim();
}"""


def key(phone, name):
    if name not in ("Tab", "PageUp"):
        phone.pause_between_taps()
    phone.page.keyboard.press(name)
    return phone.settle()


def reach(phone, label, *, by):
    """Move the focus with one key until it is on a control of this name."""
    for _ in range(80):
        on_control = key(phone, by).page.locator("button:focus, input:focus").count()
        if on_control and re.search(label, phone.page.evaluate(FOCUSED)):
            return phone
    raise AssertionError(f"{by} never reaches {label!r}: {phone.text()}")


def click(phone, label):
    """With a presentation clicker's two buttons."""
    return key(reach(phone, label, by="PageUp"), "PageDown")


def click_on_until(phone, selector):
    while not phone.page.locator(selector).count():
        playing.next_button(phone)
        key(phone, "PageDown")


def test_an_instructor_runs_a_class_of_twenty_from_a_clicker(server, new_phone):
    phone = new_phone(scripts=[talking.AUDIO], **TV)
    server.stop()
    page = phone.open().tap("Settings").tap("Big").tap("Back", exact=True).page
    options = [*FAST_AUTO, ("Exercise", "20 s"), ("Time limit", "10 min")]
    playing.set_up(phone, YEARS, options=options)
    for team in range(4):
        playing.press(phone, page.locator("#add-team"))
        page.locator(f"#members-{team}").fill(", ".join(f"{n}{team}" for n in "ABCDE"))
    page.locator("#title").fill("Tuesday class")
    page = phone.tap("Save", exact=True).relaunch().page

    click(click(click(phone, YEARS), "^Tuesday class"), "^Start")
    assert page.evaluate("parseFloat(getComputedStyle(document.body).fontSize)") > 23
    click(click(phone, "Narrator"), "Skip the talk")
    assert "A0 of Team 1, your target?" in phone.text()
    click_on_until(phone, ".exercise")
    exercise = page.locator(".exercise h2").inner_text()
    expect(page.locator(".exercise")).to_contain_text(re.compile(r"\d+.*Seated:.*Gentle:", re.S))
    page.wait_for_function("(name) => room.lines.join().includes(name)", arg=exercise)

    click(click(phone, "Menu"), "latecomer")
    page.locator("#latecomer").fill("Zoë")
    assert "Zoë has joined Team 3" in click(phone, "Team 3").text()
    click_on_until(phone, ".pad")
    click(click(phone, "Menu"), "End now")
    assert len(re.findall(r"\d+ to go", page.locator(".standings").inner_text())) == 4


def test_a_runner_plays_through_earbuds_without_touching_the_phone(talking_phone):
    runner = Player().start("years", dice="auto", sprint=True, auto_target=True, auto_call=True)
    phone = talking.listen(talking_phone).take_over(runner.nearly_finish(4))
    phone.page.wait_for_function("() => /cards? short|share the win/.test(room.lines.join())")
    assert re.search("wins?!", " ".join(talking.spoken(phone)))


def test_two_friends_spot_their_own_hits_and_send_a_challenge(offline, new_phone):
    friends = Player().start("years", names=["Ana", "Sam"], sprint=True, spot_it=True)
    page = offline.take_over(friends.play_until(lambda: friends.state.phase == "rolling")).page
    assert page.locator("#place-1").evaluate("(mat) => getComputedStyle(mat).rotate") == "180deg"
    assert min(pad.bounding_box()["height"] for pad in page.locator(".pad").all()) > 150
    offline.touch(page.locator("#call-0"))
    expect(page.locator("#app")).to_contain_text(re.compile("sits? out", re.I))

    friends = Player().start("years", names=["Ana", "Sam"], sprint=True, spot_it=True)
    offline.take_over(friends.finish(pick=lambda buttons: spotted(friends, buttons)))
    link = offline.tap("Challenge").page.locator("#link").input_value()
    offline.close()
    kit = new_phone().open(link.split("?open=")[1])
    kit.page.locator("#name-0").fill("Kit")
    assert "Kit, tell everyone" in kit.tap("Start").text()


def spotted(player, buttons):
    """Call a hit, which nothing on the screen gives away, and otherwise roll."""
    assert player.page.texts(".pad.hit") == []
    wanted = "call" if player.state.players[0].hit else "roll"
    return next((each for each in buttons if each.command["type"] == wanted), buttons[0])


def test_a_blind_player_plays_both_games_by_keyboard_and_screen_reader(offline):
    def enter(label):
        return key(reach(offline, label, by="Tab"), "Enter")

    def play():
        """Every move leaves the focus on the screen and something to read out."""
        announcer = offline.page.locator("#announcer")
        assert announcer.get_attribute("aria-live") == "polite"
        while (button := playing.next_button(offline)).get_attribute("id") != "app":
            said = announcer.inner_html()
            key(offline, button.get_attribute("data-key") or "Enter")
            if offline.page.locator(".target:focus").count():  # A black and a red share the key.
                key(offline, "Enter")
            offline.page.wait_for_function("(was) => announcer.innerHTML !== was", arg=said)
            assert offline.page.locator("#app :focus").count() == 1
        expect(announcer).to_contain_text(re.compile("wins|share the win"))

    for label in ("^Caloric", "Cards only", "Start$"):
        enter(label)
    play()
    for label in ("Home", "^Healthy", "^Auto", "0.5 s", "More options", "Sprint", "Start$"):
        enter(label)
    status = key(offline, "s").page.locator("#announcer").text_content()
    assert re.search("Player 1.*Robin", status)
    play()
