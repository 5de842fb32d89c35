"""Launching the installed app with the server stopped, in a new browser each time."""

import re
import shutil
import statistics
from collections import defaultdict

from tests.bench.app import games
from tests.bench.app.figures import show
from tests.browser.phone import Phone
from tests.helpers.serving import ROOT

SHIPPED_STDLIB = ROOT / "node_modules/pyodide/python_stdlib.zip"
BARE_PAGE = """
    const worker = new Worker("bare-worker.js", { type: "module" });
    worker.onmessage = () => performance.mark("python-ready");
"""
BARE_WORKER = """
    import { loadPyodide } from "./vendor/pyodide/pyodide.mjs";
    await loadPyodide({ stdLibURL: new URL("shipped-stdlib.zip", import.meta.url).href });
    postMessage("ready");
"""
KEEP = """async ([path, type, content]) => {
    const body = type.endsWith("zip") ? Uint8Array.from(content, (c) => c.charCodeAt(0)) : content;
    const cache = await caches.open((await caches.keys())[0]);
    await cache.put(path, new Response(body, { headers: { "Content-Type": type } }));
}"""
PAINT, READY = "first-contentful-paint", "python-ready"


def add_baselines(phone):
    """Into the build's cache, so that the app's own service worker serves them."""
    build = phone.page.get_attribute("html", "data-build")
    home = phone.page.evaluate("fetch('./').then((response) => response.text())")
    home = re.sub(r"<script.*?</script>", "", home, flags=re.DOTALL)
    home = home.replace(f'"{build}/', '"')
    files = {
        "static.html": ("text/html", "<!doctype html><title>Static</title><h1>Static</h1>"),
        "home.html": ("text/html", home),
        "bare.html": ("text/html", '<!doctype html><script src="bare.js"></script>'),
        "bare.js": ("text/javascript", BARE_PAGE),
        "bare-worker.js": ("text/javascript", BARE_WORKER),
        "shipped-stdlib.zip": ("application/zip", SHIPPED_STDLIB.read_bytes().decode("latin-1")),
    }
    for name, (kind, content) in files.items():
        phone.page.evaluate(KEEP, [f"{build}/{name}", kind, content])
    return build


def time_to(phone, address, mark):
    page = phone.close().launch().page
    page.wait_for_timeout(1500)  # A new browser is busy for a moment with work of its own.
    page.goto(phone.url + address, wait_until="commit")
    return page.evaluate(
        """(name) => new Promise((resolve) => {
            const look = () => performance.getEntriesByName(name).map((e) => resolve(e.startTime));
            const observer = new PerformanceObserver(look);
            observer.observe({ entryTypes: ["mark", "paint"] });
            look();
        })""",
        mark,
    )


def visit_briefly(phone):
    """A first visit that is closed the moment that it says "Ready offline"."""
    games.save_rolling_game(phone.open().page, "usual", games.usual_length())
    phone.page.get_by_text("Ready offline").wait_for()
    return phone.close()


def time_second_visit(brief):
    """On a copy, since a launch may leave the next one better prepared."""
    copy = Phone(brief.playwright, brief.profile.with_name("second-visit"), brief.url)
    shutil.copytree(brief.profile, copy.profile, symlinks=True)
    try:
        return time_to(copy, "?open=/play/usual", READY)
    finally:
        shutil.rmtree(copy.close().profile)


def run(phone, brief, runs):
    phone.allow("favicon|manifest|icons/")
    build, usual = add_baselines(phone.open()), games.usual_length()
    short = games.save_rolling_game(phone.page, "usual", usual)
    long = games.save_rolling_game(phone.page, "long", 10 * usual)
    cases = {
        "static": (f"{build}/static.html", PAINT),
        "markup": (f"{build}/home.html", PAINT),
        "home": ("?open=/", PAINT),
        "bare": (f"{build}/bare.html", READY),
        "usual": (f"?open={short}", READY),
        "long": (f"?open={long}", READY),
    }
    times = defaultdict(list)
    for _ in range(runs):
        for name, case in cases.items():
            times[name].append(time_to(phone, *case))
            if name in ("usual", "long"):
                assert phone.settle().page.get_attribute("#app", "data-path") in case[0]
        phone.close()
        times["second"].append(time_second_visit(brief))
    ms = {name: statistics.median(values) for name, values in times.items()}
    home = "Launch to a home screen that takes taps"
    show(home, ms["home"], "ms", ms["markup"], "the same page without scripts", "1.5×")
    show("", ms["home"], "ms", ms["static"], "a one-line page")
    show("Launch to a resumed game", ms["usual"], "ms", ms["bare"], "bare loadPyodide()", "0.3×")
    show("  after the briefest first visit", ms["second"], "ms", ms["bare"], "the same", "0.6×")
    longer = f"Resuming {10 * usual:,} events"
    show(longer, ms["long"], "ms", ms["usual"], f"{usual:,} events", "1.2×")
