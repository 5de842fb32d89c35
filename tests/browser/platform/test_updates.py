from tests.browser.platform.driving import ask, run, seen, store, wait_for_fact

COME_BACK = "document.dispatchEvent(new Event('visibilitychange'))"
VOSK = """async () => {
    const { build } = document.documentElement.dataset;
    const parts = ["vosk.worker.js", "vosk.wasm"];
    const library = await Promise.all(parts.map((part) => fetch(`${build}/vendor/vosk/${part}`)));
    const worker = await fetch(`${build}/js/voice/vosk.worker.js`);
    return library.every(({ ok }) => ok) && worker.headers.get("Content-Security-Policy");
}"""
SPEECH_MODEL = """async (keep) => {
    const { build } = document.documentElement.dataset;
    const kept = await import(new URL(`${build}/js/voice/kept.js`, location.href));
    if (keep) await (await caches.open(kept.CACHE)).put("voice/model.zip", new Response(keep));
    return (await kept.keptFile("voice/model.zip")).text();
}"""
UPDATE_AND_WAIT = """async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    while (installing.state === "installing") {
        await new Promise((resolve) => installing.addEventListener("statechange", resolve));
    }
    return installing.state;
}"""


def switch(phone, page):
    with page.expect_navigation():
        run(page, "send('POST', '/pad', { effect: 'update' })")
    phone.settle(page)


def test_a_new_build_is_small_waits_for_a_yes_and_leaves_other_tabs_alone(probe, host, editions):
    page, other = probe.page, probe.new_tab()
    store(page, "write", {"game": "saved"})
    assert "'unsafe-eval'" in page.evaluate(VOSK)
    page.evaluate(SPEECH_MODEL, "downloaded once")
    host.folder = editions[1]
    host.sent.clear()
    page.evaluate(COME_BACK)
    wait_for_fact(page, "update", True)
    fetched = {path.rpartition("/")[2].partition("-")[0] for path in host.sent}
    assert fetched == {"site.json", "sw.js", "", "wellplayed_phone"}

    host.stop()
    assert seen(probe.reload().page)["edition"] == "first"
    wait_for_fact(page, "update", True)
    switch(probe, page)
    assert (seen(page)["edition"], seen(page)["fast"]) == ("second", False)
    assert store(page, "get", "game") == "saved"
    assert page.evaluate(VOSK)

    wait_for_fact(other, "update", True)
    assert ask(other, "/load", name="charset_normalizer") == [False, "charset_normalizer"]
    assert seen(other)["edition"] == "first"
    switch(probe.wait_until_installed(), other)
    assert (seen(other)["edition"], seen(other)["fast"]) == ("second", True)
    caches = other.evaluate("fetch('site.json?fresh').then(() => caches.keys())")
    assert sorted(name.split()[0] for name in caches) == ["wellplayed", "wellplayed-voice"]
    assert other.evaluate(SPEECH_MODEL) == "downloaded once"


def test_an_update_that_breaks_off_leaves_the_old_build_working(probe, host, editions):
    host.folder = editions[1]
    host.breaks = lambda path: "wellplayed_phone" in path
    assert probe.page.evaluate(UPDATE_AND_WAIT) == "redundant"
    host.stop()
    shown = seen(probe.relaunch().page)
    assert (shown["edition"], shown["fast"]) == ("first", True)
    assert shown["requests"][-1]["device"]["update"] is False

    host.breaks = lambda path: False
    host.start()
    probe.page.evaluate(COME_BACK)
    wait_for_fact(probe.page, "update", True)


def test_a_file_lost_from_the_cache_is_fetched_again_and_kept(probe, host):
    probe.page.evaluate("""async () => {
        const cache = await caches.open((await caches.keys())[0]);
        await cache.delete((await cache.keys()).find(({ url }) => url.endsWith("/bridge.js")));
    }""")
    probe.relaunch()
    host.stop()
    assert seen(probe.relaunch().page)["fast"]


def test_a_phone_that_has_not_updated_still_gets_the_recogniser(probe, host, editions):
    host.folder = editions[1]
    assert "'unsafe-eval'" in probe.allow("404").page.evaluate(VOSK)
    host.stop()
    assert probe.page.evaluate(VOSK)
