"""The files that a browser really asks a host for, counted as gzip at level 9."""

import gzip

from tests.bench.app.figures import show
from tests.browser.phone import Phone
from tests.helpers.serving import ROOT, FileServer, copy_sources, export

BEFORE_PAINT = """() => performance.getEntriesByType("resource")
    .filter((entry) => entry.renderBlockingStatus === "blocking" || entry.name.endsWith(".woff2"))
    .map((entry) => new URL(entry.name).pathname)"""


def kilobytes(files):
    return sum(len(gzip.compress(file.read_bytes())) for file in files) / 1000


def weigh(host, paths):
    return kilobytes(host.folder / (path[1:].partition("?")[0] or "index.html") for path in paths)


def changed_export(folder):
    """A build in which our Python, our stylesheet and every one of our scripts differ."""
    package = copy_sources(folder / "source") / "pwa/wellplayed_pwa"
    for path in [*package.glob("**/*.css"), *package.glob("static/js/**/*.js")]:
        path.write_text(path.read_text("utf-8") + "/* Changed. */\n", "utf-8")
    (package / "added.py").write_text("CHANGED = True\n")
    return export(folder / "changed", source=folder / "source")


def run(playwright, folder):
    host = FileServer(export(folder / "site")).start()
    names = [path.name for path in host.folder.glob("*/vendor/pyodide/*")]
    bare = kilobytes(ROOT / "node_modules/pyodide" / name for name in names)
    phone = Phone(playwright, folder / "first-visit", host.url).open().wait_until_installed()
    first_screen = weigh(host, ["/", *phone.page.evaluate(BEFORE_PAINT)])
    show("First visit, without voice", weigh(host, host.sent), "kB", bare, "Pyodide", "1.1×")
    show("  of which the first screen needs", first_screen, "kB", target="100 kB")

    host.folder, host.sent = changed_export(folder), []
    phone.page.evaluate("navigator.serviceWorker.ready.then(r => { window.registration = r; })")
    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    phone.page.wait_for_function("() => Boolean(registration.waiting)")
    show("An update of all our own code", weigh(host, host.sent), "kB", target="500 kB")
    phone.close()
    host.stop()
    assert not phone.problems, phone.problems
