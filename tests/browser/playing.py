"""Plays whatever game a phone is showing, through the buttons on its screen."""

import itertools

# The buttons that move a game on, the most pressing first. Timed activities would take minutes.
NEXT_BUTTON = """() => {
  const app = document.getElementById("app");
  if (app.dataset.scene.endsWith(" over")) return app;
  if (document.getElementById("boot").dataset.state !== "idle") return null;
  const wanted = [".pad.hit", ".go[data-main]", "[data-choice]", ".faces button", ".pad[data-main]", ".pad"];
  const auto = app.querySelector(".pad:not(.hit)")?.textContent.includes("Rolling");
  return wanted.filter((selector) => !(auto && /^\\.pad(\\[|$)/.test(selector)))
    .map((selector) => [...app.querySelectorAll(selector + ":enabled")])
    .map((found) => found.filter((button) => !/Right now: \\d+ (s|min)/.test(button.textContent)))
    .filter((found) => found.length)
    .map((found) => found[(window.turns = (window.turns ?? 0) + 1) % found.length])[0];
}"""


def scene(phone):
    return phone.page.locator("#app").get_attribute("data-scene")


def is_over(phone):
    return scene(phone).endswith(" over")


def step(phone, *, touch=False):
    """Wait for something to press, and press it. A touch is slower, but meets what a finger would."""
    button = phone.page.wait_for_function(NEXT_BUTTON, polling=50).as_element()
    if button.get_attribute("id") == "app":
        return phone
    if touch and (box := button.bounding_box()):
        phone.pause_between_taps()
        phone.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    else:
        button.dispatch_event("click")
    return phone.settle()


def play_until(phone, done, **how):
    for steps in itertools.count():
        if done():
            return phone
        assert not is_over(phone), "the game ended first"
        assert steps < 5000, f"the game is going nowhere: {phone.text()}"
        step(phone, **how)


def play_to(phone, selector, **how):
    return play_until(phone, lambda: phone.page.locator(selector).count(), **how)


def finish(phone, **how):
    return play_until(phone, lambda: is_over(phone), **how)


def set_up(phone, title, *, names=(), computers=0, options=()):
    """From home, seat these people and computers, and press each (group, button) of `options`."""
    page = phone.page
    page.locator(".box", has_text=title.split()[0]).dispatch_event("click")
    phone.settle()
    while page.locator(".seats li").count():
        press(phone, page.get_by_role("button", name="Remove").first)
    for number, name in enumerate(names):
        press(phone, page.locator("#add-person"))
        page.locator(f"#name-{number}").fill(name)
    for _ in range(computers):
        press(phone, page.locator("#add-computer"))
    if options and page.locator("#more").get_attribute("aria-expanded") == "false":
        press(phone, page.locator("#more"))
    for group, label in options:
        choices = page.get_by_role("group", name=group, exact=True)
        press(phone, choices.get_by_role("button", name=label, exact=True))
    return phone


def start(phone, title, **how):
    return press(set_up(phone, title, **how), phone.page.locator("#start"))


def press(phone, locator):
    locator.dispatch_event("click")
    return phone.settle()


def press_if_shown(phone, selector):
    """For a button that a timer may take away at any moment."""
    phone.page.evaluate("(selector) => document.querySelector(selector)?.click()", selector)
    return phone.settle()
