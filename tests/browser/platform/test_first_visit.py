import threading
from collections import Counter

from playwright.sync_api import expect

from tests.browser.platform.driving import (
    ask,
    paths,
    request,
    run,
    seen,
    store,
    try_again,
    wait_for_fact,
)

NOTE_PROGRESS = """
    window.progress = new Set();
    new MutationObserver(() => progress.add(document.querySelector("#boot-bar")?.value))
        .observe(document, { subtree: true, attributeFilter: ["value"] });
"""
OFFER_TO_INSTALL = """
    const offer = new Event("beforeinstallprompt");
    offer.prompt = async () => dispatchEvent(new Event("appinstalled"));
    dispatchEvent(offer);
"""


def sent_twice(host):
    counts = Counter(path for path in host.sent if not path.endswith("site.json"))
    return [path for path, count in counts.items() if count > 1]


def shown_progress(page):
    return [share for share in page.evaluate("[...progress]") if share and share < 1]


def test_one_visit_keeps_an_early_tap_shows_progress_and_fetches_each_file_once(host, new_phone):
    tapped = threading.Event()
    host.breaks = lambda path: path.endswith("/htmx.js") and not tapped.wait()
    phone = new_phone(host.url, scripts=[NOTE_PROGRESS]).launch()
    page = phone.page
    page.goto(host.url, wait_until="commit")
    page.get_by_role("button", name="Pad").tap()
    tapped.set()
    assert paths(phone.settle().page) == ["/launch", "/pad"]
    assert request(page, "/launch")["device"]["offline"] == "ready"
    assert request(page, "/launch")["device"]["preparing"]
    assert len(shown_progress(page)) > 5
    assert sent_twice(host) == []
    assert not [path for path in host.sent if "/vosk/" in path]
    errors = phone.context.new_cdp_session(page).send("Page.getInstallabilityErrors")
    assert errors == {"installabilityErrors": []}
    host.stop()
    assert paths(phone.relaunch().page) == ["/launch"]


def test_a_download_that_breaks_off_says_so_and_goes_on_from_where_it_was(host, new_phone):
    host.breaks = lambda path: path.endswith("/bridge.js")
    phone = new_phone(host.url).allow("Failed to|network error|ERR_").launch()
    page = phone.page
    page.goto(host.url)
    expect(page.get_by_role("alert")).to_contain_text("could not start", use_inner_text=True)

    host.breaks = lambda path: path.endswith(".wasm") or "charset_normalizer" in path
    try_again(page)
    expect(page.get_by_role("alert")).to_contain_text("could not start", use_inner_text=True)
    assert page.evaluate("navigator.serviceWorker.controller") is None

    # Python can start without this file, but the app would not be whole offline.
    host.breaks = lambda path: "charset_normalizer" in path
    try_again(page)
    assert request(phone.settle().page, "/launch")["device"]["offline"] == "failed"

    host.breaks = lambda path: False
    host.sent.clear()
    ask(page, "/pad", effect="retry_offline")
    wait_for_fact(page, "offline", "ready")
    assert not [path for path in host.sent if "/pyodide/" in path]
    host.stop()
    assert ask(page, "/load", name="charset_normalizer") == [False, "charset_normalizer"]


def test_plain_http_plays_without_a_service_worker(host, new_phone):
    rule = "--host-resolver-rules=MAP party.test 127.0.0.1"
    url = host.url.replace("127.0.0.1", "party.test")
    phone = new_phone(url, args=[rule, "--no-proxy-server"], scripts=[NOTE_PROGRESS]).open()
    facts = request(phone.page, "/launch")["device"]
    assert (facts["secure"], facts["offline"], facts["install"]) == (False, "unavailable", "none")
    assert shown_progress(phone.page)
    store(phone.page, "write", {"game": "saved"})
    assert store(phone.page, "get", "game") == "saved"
    ask(phone.page, "/pad", effect="persist")
    assert seen(phone.settle().page)["requests"][-1]["device"]["persisted"] is False


def test_the_browser_is_asked_to_install_and_to_keep_storage(probe):
    page = probe.page
    run(page, OFFER_TO_INSTALL)
    wait_for_fact(page, "install", "prompt")
    ask(page, "/pad", effect="install")
    wait_for_fact(page, "install", "installed")
    page.evaluate("() => { navigator.storage.persist = async () => true; }")
    ask(page, "/pad", effect="persist")
    wait_for_fact(page, "persisted", True)


def test_files_that_another_site_cleared_are_fetched_again_before_ready_is_said(probe, host):
    clear = "caches.keys().then((names) => Promise.all(names.map((name) => caches.delete(name))))"
    probe.allow("Failed to|ERR_").page.evaluate(clear)
    host.breaks = lambda path: "charset_normalizer" in path
    wait_for_fact(probe.reload().page, "offline", "failed")
    assert "ready" not in [each["device"]["offline"] for each in seen(probe.page)["requests"]]

    host.breaks = lambda path: False
    probe.page.evaluate("dispatchEvent(new Event('online'))")
    wait_for_fact(probe.page, "offline", "ready")
    host.stop()
    assert ask(probe.page, "/load", name="charset_normalizer") == [False, "charset_normalizer"]
