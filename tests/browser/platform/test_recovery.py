from playwright.sync_api import expect

from tests.browser.platform.driving import (
    COUNT_WORKERS,
    paths,
    request,
    run,
    seen,
    store,
    try_again,
)

HIDE = "(value) => Object.defineProperty(document, 'hidden', { value, configurable: true })"
MUTE_WORKERS = "Worker.prototype.postMessage = () => { window.started = true; }"


def test_a_crashed_worker_is_replaced_and_only_the_fatal_request_is_dropped(probe):
    page = probe.allow("(?i)abort|fatal|stack|unreachable|File ").tap("Elsewhere", role="link").page
    store(page, "write", {"game": "saved"})
    run(page, "send('POST', '/abort'); await send('POST', '/behind')")
    assert paths(page) == ["/launch", "/behind"]
    assert request(page, "/launch")["form"]["last"] == "/elsewhere"
    assert store(page, "get", "game") == "saved"
    assert seen(page)["fast"]


def test_a_worker_that_keeps_failing_goes_home_and_then_says_so(probe):
    page = probe.allow("raised on purpose").tap("Elsewhere", role="link").page
    page.evaluate("performance.now = () => 0")  # All within the minute, however slow the machine.
    lasts = []
    for _ in range(3):
        run(page, "await send('POST', '/raise')")
        lasts.append(request(probe.settle().page, "/launch")["form"]["last"])
    assert lasts == ["/elsewhere", "/", "/"]
    run(page, "await send('POST', '/raise')")
    expect(page.get_by_role("alert")).to_contain_text("keeps stopping", use_inner_text=True)
    try_again(page)
    assert seen(probe.settle().page)["fast"]


def test_a_hang_counts_only_while_the_page_is_awake_and_visible(installed):
    phone = installed(scripts=[COUNT_WORKERS]).allow("stopped answering").launch()
    phone.page.clock.install()
    page = phone.open().page
    run(page, "send('POST', '/hang')")
    page.clock.fast_forward("10:00")  # As if frozen: each timer fires once, late.
    page.evaluate(HIDE, True)
    page.clock.run_for("02:00")
    assert page.evaluate("workers") == 1
    page.evaluate(HIDE, False)
    page.clock.run_for("00:25")
    assert paths(phone.settle().page) == ["/launch"]
    assert page.evaluate("workers") == 2


def test_a_start_that_hangs_is_tried_the_slow_way_and_then_reported(installed):
    phone = installed(scripts=[MUTE_WORKERS, COUNT_WORKERS]).allow("stopped answering").launch()
    page = phone.page
    page.clock.install()
    page.goto(phone.url)
    # The clock matters only once the modules have taken over the worker that early.js started.
    page.wait_for_function("() => window.started && !window.headStart")
    page.clock.run_for("04:00")
    expect(page.get_by_role("alert")).to_contain_text("could not start", use_inner_text=True)
    assert page.evaluate("workers") == 2
    page.get_by_role("button", name="Pad").tap(trial=True)  # The message covers nothing.


def test_a_bar_shows_while_an_answer_is_awaited(probe):
    shown = """() => {
      const { content, opacity } = getComputedStyle(document.getElementById("boot"), "::before");
      return content !== "none" && opacity === "1";
    }"""
    assert not probe.settle().page.evaluate(shown)
    run(probe.page, "send('POST', '/hang')")
    probe.page.wait_for_function(shown)
