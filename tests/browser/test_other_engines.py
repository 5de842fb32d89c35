"""One visit, then no server at all, in Firefox and in WebKit."""

import json
import re

import pytest

from tests.browser.other_engines import Firefox, WebKit
from tests.browser.playing import PRESS_UNTIL


@pytest.fixture(params=[Firefox, WebKit])
def browser(request, tmp_path):
    browser = request.param(tmp_path)
    yield browser
    browser.close()


def tap(browser, *selectors):
    for selector in selectors:
        browser.click(browser.find(selector))


def choice(field, value):
    return f"[hx-vals='{json.dumps({'field': field, 'value': value})}']"


def start(browser, game, *options, newcomer=True):
    """Two people, so that no computer player's pace is waited for."""
    tap(browser, f"#new-{game}")
    if newcomer:
        tap(browser, "[aria-label='Remove Robin']", "#add-person")
    browser.find("#name-1").clear()
    browser.find("#name-1").send_keys("Zoë")
    browser.screenshot(f"{game}-set-up")
    tap(browser, *options, "#start")


def play_to(browser, selector):
    browser.wait_for(PRESS_UNTIL, selector)
    browser.settle().screenshot(re.sub(r"\W+", "-", selector).strip("-"))


def survives_a_reload(browser, selector):
    shown = browser.text(selector)
    return browser.reload().text(selector) == shown


def test_both_games_are_played_to_the_end_with_the_server_stopped(browser, server):
    browser.open(server.url)
    browser.wait_for("() => performance.getEntriesByName('boot-cache-built').length")
    server.stop()
    browser.restart()
    assert "Ready offline" in browser.open(server.url).text()
    browser.screenshot("home")

    start(browser, "calories", choice("mode", "cards"))
    play_to(browser, ".option.revealed")
    assert survives_a_reload(browser, ".card")
    play_to(browser, ".calories .winner")
    assert re.fullmatch("(Player 1|Zoë) wins", browser.text(".headline"))
    tap(browser, ".standings button")
    browser.screenshot("day")
    tap(browser, "[data-back]", "[data-back]")

    start(browser, "calories", choice("mode", "board"), newcomer=False)
    play_to(browser, ".space")
    tap(browser, "[data-back]")

    start(browser, "years", "#more", choice("sprint", "True"))
    play_to(browser, ".pad")
    browser.click(browser.find("#pad-0"))
    assert browser.run("return document.querySelector('#pad-0 .die').dataset.face") != "0"
    play_to(browser, ".score")
    assert survives_a_reload(browser, ".score")
    play_to(browser, ".years .winner")
    assert "Finished" in browser.text(".standings")

    browser.run("console.error('on purpose')")
    assert browser.errors() == ["on purpose"]
