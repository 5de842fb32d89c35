"""Plays whatever game a phone is showing, through the buttons on its screen."""

from tests.browser.phone import PATIENCE

# The buttons that move a game on, the most pressing first. Timed activities would take minutes.
NEXT_BUTTON = """() => {
  const app = document.getElementById("app");
  if (app.dataset.scene.endsWith(" over")) return app;
  if (document.getElementById("boot").dataset.state !== "idle") return null;
  const unhelpful = /Right now: \\d+ (s|min)|Rolling…/;
  const found = [".pad.hit", ".go[data-main]", "[data-choice]", ".faces button", ".pad"]
    .map((selector) => [...app.querySelectorAll(selector + ":enabled")])
    .map((buttons) => buttons.filter((button) => !unhelpful.test(button.textContent)))
    .find((buttons) => buttons.length);
  window.turns = (window.turns ?? 0) + 1;
  return found?.[turns % found.length];
}"""
# In one go, or a countdown could take the button away between finding and pressing it.
PRESS_UNTIL = f"""(goal) => {{
  if (document.querySelector(goal)) return true;
  const button = ({NEXT_BUTTON})();
  if (button?.matches("button:not([data-sent]), .pad")) button.click();
  return false;
}}"""
OVER = '#app[data-scene$=" over"]'


def scene(phone):
    return phone.page.locator("#app").get_attribute("data-scene")


def is_over(phone):
    return scene(phone).endswith(" over")


def next_button(phone):
    """Wait for something to press. Once the game is over, this is the screen itself."""
    return phone.page.wait_for_function(NEXT_BUTTON, polling=50).as_element()


def step(phone, *, touch=False):
    """Press the next button. A touch is slower, but meets what a finger would."""
    button = next_button(phone)
    if button.get_attribute("id") == "app":
        return phone
    if touch and (box := button.bounding_box()):
        phone.pause_between_taps()
        phone.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    else:
        button.dispatch_event("click")
    return phone.settle()


def play_until(phone, done, **how):
    for _ in range(5000):
        if done():
            return phone
        assert not is_over(phone), "the game ended first"
        step(phone, **how)
    raise AssertionError(f"the game is going nowhere: {phone.text()}")


def play_to(phone, selector, **how):
    return play_until(phone, lambda: phone.page.locator(selector).count(), **how)


def finish(phone):
    """From inside the page, since driving each press from here costs more than the game does."""
    phone.page.wait_for_function(PRESS_UNTIL, arg=OVER, polling=100, timeout=3 * PATIENCE)
    return phone.settle()


def set_up(phone, title, *, names=(), computers=0, options=()):
    """From home, seat these people and computers, and press each (group, button) of `options`."""
    page = phone.page
    page.locator(".box:not(#today)", has_text=title.split()[0]).dispatch_event("click")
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
        choose(phone, group, label)
    return phone


def choose(phone, group, label):
    choices = phone.page.get_by_role("group", name=group, exact=True)
    return press(phone, choices.get_by_role("button", name=label, exact=True))


def start(phone, title, **how):
    return press(set_up(phone, title, **how), phone.page.locator("#start"))


def press(phone, locator):
    locator.dispatch_event("click")
    return phone.settle()


def press_if_shown(phone, selector):
    """For a button that a timer may take away at any moment."""
    phone.page.evaluate("(selector) => document.querySelector(selector)?.click()", selector)
    return phone.settle()


def survives_a_reload(phone, selector):
    shown = phone.page.locator(selector).all_inner_texts()
    return shown and phone.reload().page.locator(selector).all_inner_texts() == shown
