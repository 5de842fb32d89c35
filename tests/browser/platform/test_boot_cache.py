from tests.browser.platform.driving import ask, python_worker, seen

CHANGE = """async (change) => {
    const cache = await caches.open((await caches.keys())[0]);
    const key = (await cache.keys()).find(({ url }) => url.endsWith("/boot-cache/snapshot"));
    if (change === "delete") return cache.delete(key);
    const kept = await cache.match(key);
    const bytes = new Uint8Array(await kept.arrayBuffer());
    bytes[bytes.length >> 1] ^= 1;
    await cache.put(key, new Response(bytes, kept));
}"""
CUT_SHORT = """async (tries) => {
    const cache = await caches.open((await caches.keys())[0]);
    const { build } = document.documentElement.dataset;
    await cache.put(`${build}/boot-cache/tries`, Response.json(tries));
}"""
AS_AN_IPAD = """
    Object.defineProperty(navigator, "platform", { value: "MacIntel" });
    Object.defineProperty(navigator, "maxTouchPoints", { value: 5 });
    addEventListener("beforeinstallprompt", (event) => event.stopImmediatePropagation());
    window.Worker = class extends Worker {
        constructor(url, options) { super(url, { ...options, name: "Mac" }); }
    };
"""


def test_two_launches_from_one_snapshot_share_no_dice(probe):
    first = ask(probe.page, "/dice")
    assert seen(probe.page)["fast"]
    second = ask(probe.reload().page, "/dice")
    assert seen(probe.page)["fast"]
    assert not set(first) & set(second)


def test_a_harmed_boot_cache_means_a_slow_start_and_a_new_one_even_offline(probe, host):
    host.stop()
    for harm in ("flip a bit", "delete"):
        probe.page.evaluate(CHANGE, harm)
        assert not seen(probe.reload().page)["fast"]
        assert seen(probe.wait_until_installed().reload().page)["fast"]


def test_a_snapshot_that_was_cut_short_is_tried_again_but_not_for_ever(probe):
    probe.page.evaluate(CHANGE, "delete")
    for tries, fast in ((3, False), (2, True)):
        probe.page.evaluate(CUT_SHORT, tries)
        assert seen(probe.reload().wait_until_installed().reload().page)["fast"] == fast
        if not fast:
            probe.wait_until_installed()


def test_an_ipad_takes_pyodides_way_round_the_ios_crash_with_and_without_the_boot_cache(installed):
    phone = installed().open()
    assert python_worker(phone.page).evaluate("trampolines") == 1
    phone.page.evaluate(CHANGE, "delete")
    phone.context.add_init_script(AS_AN_IPAD)
    for fast in (False, True):
        page = phone.reload().page
        assert (seen(page)["fast"], python_worker(page).evaluate("trampolines")) == (fast, 0)
        assert seen(page)["requests"][0]["device"]["install"] == "ios"
        if not fast:
            phone.wait_until_installed()


def test_the_real_app_starts_from_its_snapshot(server, new_phone):
    phone, warnings = new_phone().launch(), []
    phone.context.on("console", lambda line: line.type == "warning" and warnings.append(line.text))
    kept = "caches.match(`${document.documentElement.dataset.build}/boot-cache/snapshot`)"
    assert phone.open().page.evaluate(f"{kept}.then(Boolean)")
    assert warnings == []
