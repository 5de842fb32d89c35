"""Every screen, in Chromium: WCAG 2.2 AA by axe-core, and room for thumbs and large text."""

import re
from pathlib import Path

import pytest

from tests.helpers.serving import ROOT
from tests.pwa.tour import every_screen

AXE = ROOT / "node_modules/axe-core/axe.min.js"
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
TEMPLATES = ROOT / "pwa/wellplayed_pwa"

SHOW = """async ([name, html, theme, size]) => {
  document.getElementById("app").outerHTML = html;
  Object.assign(document.documentElement.dataset, {name, theme});
  for (const clock of document.querySelectorAll("[data-clock]")) clock.textContent ||= "30";
  // The big screen takes its text size from the television, whatever the browser's is.
  document.documentElement.style.fontSize = document.querySelector(".big-screen") ? "" : size;
  // axe-core cannot judge text on a gradient, so leave the felt's lightest colour, its worst case.
  document.getElementById("app").style.backgroundImage = "none";
  await document.fonts.ready;
}"""
# In one call, so that the browser does not stop to paint each screen.
WALK = """async ([screens, argument]) => {
  const [show, check, found] = [%s, %s, {}];
  const {fit} = await import(`./${document.documentElement.dataset.build}/js/page/fit.js`);
  for (const screen of screens) {
    await show(screen);
    found[screen[0]] = await check(argument, fit);
  }
  return found;
}"""
VIOLATIONS = """async (runOnly) => {
  const {violations} = await axe.run(document, {runOnly, resultTypes: ["violations"]});
  return violations.map(({id, nodes}) => `${id}: ${nodes[0].html.slice(0, 120)}`);
}"""
LAYOUT_FAULTS = """({big = false, kinds = ""}, fit) => {
  const root = document.documentElement;
  if (document.querySelector(".big-screen") && innerWidth < innerHeight) return [];
  root.toggleAttribute("data-big", big);
  if (big) fit();
  return layoutFaults(root.dataset.name.endsWith("wordiest")).filter((each) => each.match(kinds));
}"""


@pytest.fixture(scope="module")
def screens(tmp_path_factory):
    return every_screen(tmp_path_factory.mktemp("tour"))


@pytest.fixture
def faults(server, new_phone, screens):
    """Shows each screen in the app's own page, and gathers what a script finds wrong with it."""
    page = new_phone().open().page
    # The last thing that redraws the home screen by itself.
    page.get_by_text("Ready offline").wait_for()
    for script in (AXE, Path(__file__).with_name("layout.js")):
        page.evaluate(script.read_text(encoding="utf-8"))

    def find(script, argument=None, *, size=(360, 640), theme="light", text="", only=""):
        page.set_viewport_size({"width": size[0], "height": size[1]})
        shown = [[name, html, theme, text] for name, html in screens.items() if only in name]
        found = page.evaluate(WALK % (SHOW, script), [shown, argument])
        assert found
        return {name: problems for name, problems in found.items() if problems}

    return find


def test_the_tour_leaves_no_screen_out(screens):
    sources = {
        path.relative_to(TEMPLATES).as_posix(): path.read_text(encoding="utf-8")
        for path in TEMPLATES.rglob("*.html")
    }
    extended = set(re.findall(r'extends "([^"]+)"', "".join(sources.values())))
    whole = {name for name, source in sources.items() if "{% extends" in source} - extended
    assert whole - {re.split("[ ,]", name)[0] for name in screens} == set()


def test_axe_finds_no_violation(faults):
    assert faults(VIOLATIONS, {"type": "tag", "values": WCAG}) == {}


def test_axe_finds_none_in_the_dark_theme_which_changes_only_colours(faults):
    rules = ["color-contrast", "link-in-text-block"]
    assert faults(VIOLATIONS, {"type": "rule", "values": rules}, theme="dark") == {}


def test_in_big_text_nothing_is_hidden_and_a_turn_needs_no_scrolling(faults):
    sizes = ((360, 640), (390, 844), (1280, 720))
    found = {size: faults(LAYOUT_FAULTS, {"big": True}, size=size) for size in sizes}
    assert found == {size: {} for size in sizes}


def test_all_can_be_read_on_the_smallest_phone_on_its_side_and_in_text_twice_the_size(faults):
    unreadable = {"kinds": "^(clipped|overlapping|smaller)"}
    found = [
        faults(LAYOUT_FAULTS, unreadable, size=(320, 568)),
        faults(LAYOUT_FAULTS, unreadable, size=(640, 360)),
        faults(LAYOUT_FAULTS, unreadable, text="200%"),
    ]
    assert found == [{}, {}, {}]


def test_menus_and_set_up_break_no_word_in_text_twice_the_size(faults):
    for only in ("home/home.html", "settings.html", "backup/backup.html", "setup/setup.html"):
        assert faults(LAYOUT_FAULTS, {"kinds": "^broken"}, text="200%", only=only) == {}


def test_a_button_that_cannot_be_pressed_is_faint(faults):
    """A card's options and a pad are there to be read, too."""
    solid = """(selector) => [...document.querySelectorAll(selector)]
      .filter((button) => getComputedStyle(button).opacity === "1")
      .map((button) => button.ariaLabel ?? button.textContent)"""
    assert faults(solid, "button:is(:disabled, [aria-disabled=true]):not(.option, .pad)") == {}


def test_the_walk_sees_each_kind_of_fault(faults):
    spoil = """(css) => {
      document.adoptedStyleSheets = [new CSSStyleSheet()];
      document.adoptedStyleSheets[0].replaceSync(css);
      return layoutFaults(false).map((fault) => fault.split(":")[0]);
    }"""
    for kind, css in {
        "clipped": ".scenario { white-space: nowrap }",
        "overlapping": ".scenario { margin-top: -1em }",
        "broken in two": ".kicker { width: 1em }",
        "cut alike": ".name > :last-child { width: 0 }",
        "out of sight": ".option { height: 50vh }",
        "smaller than a thumb": ".round { min-width: 0 }",
    }.items():
        found = faults(spoil, css, only="calories/card.html card, 4 seats")
        assert any(kind in kinds for kinds in found.values()), kind
