"""Four people drumming on their pads, each four times a second, which is the rules' limit."""

import random
import statistics
import time

from tests.bench.app import games
from tests.bench.app.figures import p95, show
from tests.browser.phone import centre

SEATS, PERIOD = 4, 0.255

# A touch is timed from the input event to the end of the first frame drawn with its answer.
TIME_TOUCHES = """(throughPython) => {
    window.delays = [];
    const touches = [];
    const drawn = () => {
        const touchedAt = touches.shift();
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => delays.push(performance.now() - touchedAt);
        requestAnimationFrame(() => port2.postMessage(null));
    };
    addEventListener("pointerdown", (event) => {
        touches.push(event.timeStamp);
        if (throughPython) return;
        event.stopPropagation();
        for (const die of event.target.closest(".pad").querySelectorAll(".die")) {
            die.classList.toggle("tumble-1", !die.classList.toggle("tumble-0"));
        }
        drawn();
    }, { capture: true });
    if (!throughPython) addEventListener("click", (event) => event.stopPropagation(), true);
    document.addEventListener("htmx:finally:request", ({ detail }) => {
        if (detail.ctx.sourceEvent.type === "press") drawn();
    });
}"""


def drum(phone, seconds, *, through_python):
    """Returns each touch's delay in milliseconds, and the number of touches."""
    page = phone.page
    page.evaluate(TIME_TOUCHES, through_python)
    pads = [centre(page.locator(f"#pad-{seat}")) for seat in range(SEATS)]
    session, chance = phone.context.new_cdp_session(page), random.Random(1)
    rounds, due = round(seconds / PERIOD), time.monotonic()
    for _ in range(rounds):
        # Each keeps the pace, but not in step with the others.
        start = max(due, time.monotonic())
        due = start + PERIOD
        for offset, seat in sorted((chance.uniform(0, PERIOD), seat) for seat in range(SEATS)):
            time.sleep(max(0, start + offset - time.monotonic()))
            for kind, points in (("touchStart", [pads[seat]]), ("touchEnd", [])):
                session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    phone.settle().page.wait_for_timeout(200)
    return page.evaluate("delays"), rounds * SEATS


def run(phone, seconds):
    path = games.save_rolling_game(phone.open().page, "drumming")
    floor, _ = drum(phone.open(path), seconds / 3, through_python=False)
    before = games.length(phone.open(path).page, "drumming")
    delays, touches = drum(phone, seconds, through_python=True)
    dropped = touches - (games.length(phone.page, "drumming") - before)

    name = "Touch to frame, four pads"
    show(f"{name}: p95", p95(delays), "ms", p95(floor), "script alone", "1.2×")
    show(
        f"{name}: median", statistics.median(delays), "ms", statistics.median(floor), "script alone"
    )
    quarter = len(delays) // 4
    first, last = statistics.median(delays[:quarter]), statistics.median(delays[-quarter:])
    show("  median of the last quarter", last, "ms", first, "the first", "the same")
    show(f"  touches of {touches} that are not in the log", dropped, "", target="0")

    path = games.save_rolling_game(phone.page, "rival", computers=["Robin"])
    delays, _ = drum(phone.open(path), games.RIVAL_SECONDS, through_python=True)
    assert games.length(phone.page, "rival") > len(delays) + games.RIVAL_SECONDS / 2
    show("  p95 beside a computer player", p95(delays), "ms", p95(floor), "script alone", "1.2×")
