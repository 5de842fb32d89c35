from datetime import UTC, datetime

from tests.browser.platform.driving import ask, paths, request, run, seen

HOLD_THE_WORKER = """
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message) {
        Worker.prototype.postMessage = postMessage;
        window.release = () => this.postMessage(message);
    };
"""
REFUSE_STORAGE = """
    for (const name of ["localStorage", "sessionStorage"]) {
        Object.defineProperty(window, name, { get() { throw new DOMException("no"); } });
    }
"""


def test_a_request_carries_its_values_files_and_facts_and_never_leaves_the_page(installed, host):
    phone = installed(timezone_id="Pacific/Kiritimati").launch()
    phone.page.clock.set_fixed_time(datetime(2030, 1, 31, 12, tzinfo=UTC))
    page = phone.open().page
    phone.tap("Elsewhere", role="link")
    assert request(page, "/elsewhere")["form"] == {"by": "link"}
    assert page.url == phone.url

    assert request(phone.tap("Send").page, "/upload")["files"] == {}
    file = {"name": "é.csv", "mimeType": "text/csv", "buffer": b"\xff\x00a"}
    page.set_input_files("[type=file]", file)
    upload = request(phone.tap("Send").page, "/upload")
    assert (upload["method"], upload["form"]) == ("POST", {"title": "Zoë 李"})
    assert upload["files"] == {"pack": ["é.csv", "ff0061"]}
    expected = {
        "today": "2030-02-01",
        "utc_offset": 14 * 60,
        "url": phone.url,
        "secure": True,
        "rooms": False,
        "voice_model": None,
        "offline": "ready",
        "update": False,
        "build": page.get_attribute("html", "data-build"),
    }
    assert upload["device"].items() >= expected.items()
    assert not [path for path in host.sent if "elsewhere" in path or "upload" in path]


def test_a_burst_is_answered_whole_and_in_order_even_from_a_button_that_has_gone(probe):
    scene, shown = run(
        probe.page,
        """
        const { scene } = app.dataset;
        const shown = [];
        onSwap((app) => shown.push(Number(app.dataset.scene)));
        for (let round = 0; round < 5; round++) {
            pad.click();
            once.click();
            send("POST", "/sent");
        }
        await send("POST", "/last");
        return [scene, shown];
        """,
    )
    assert paths(probe.page) == ["/launch", *["/pad", "/once", "/sent"] * 5, "/last"]
    assert shown == list(range(shown[0], shown[0] + len(shown)))
    assert len(shown) >= 16
    assert request(probe.page, "/last")["device"]["scene"] == scene


def test_effects_follow_their_swap_and_facts_redraw_only_when_they_change(probe):
    order = run(
        probe.page,
        """
        const order = [];
        onSwap(() => document.querySelector("#once") || order.push("swap"));
        onEffect("chime", () => order.push(document.querySelector("#once") ? "before" : "after"));
        await send("POST", "/quiet", { effect: "chime" });
        await send("POST", "/once", { effect: "chime" });
        return order;
        """,
    )
    assert order[:3] == ["before", "swap", "after"]

    run(probe.page, "report({ mic: 'on' }); report({ level: 1 })")
    run(probe.page, "report({ mic: 'on' }); report({ level: 2 }, { refresh: false })")
    ask(probe.page, "/pad")
    told = [each for each in seen(probe.page)["requests"] if "mic" in each["device"]]
    levels = [(each["path"], each["device"]["level"]) for each in told]
    assert levels == [("/refresh", 1), ("/pad", 2)]


def test_the_launch_names_the_link_once_and_then_the_last_screen(installed):
    phone = installed().open("/new/years")
    assert request(phone.page, "/launch")["form"]["open"] == "/new/years"
    assert phone.page.url == phone.url
    other = phone.new_tab()
    assert request(other, "/launch")["form"] == {"open": "", "room": "", "last": ""}
    other.get_by_role("link", name="Elsewhere").tap()
    phone.settle(other).reload()
    launch = request(phone.page, "/launch")["form"]
    assert (launch["open"], launch["last"]) == ("", "/new/years")


def test_a_tap_made_while_python_starts_follows_the_launch(installed):
    phone = installed(scripts=[HOLD_THE_WORKER, REFUSE_STORAGE]).launch()
    phone.page.goto(phone.url)
    phone.page.get_by_role("button", name="Pad").tap()
    assert phone.page.evaluate("performance.getEntriesByName('python-ready').length") == 0
    phone.page.wait_for_function("() => Boolean(window.release)")
    phone.page.evaluate("release()")
    assert paths(phone.settle().page) == ["/launch", "/pad"]
    assert request(phone.page, "/pad")["device"]["scene"] == "0"
    assert phone.page.evaluate("performance.getEntriesByName('python-ready').length") == 1


def test_wheels_load_on_demand_with_no_network(installed, host):
    phone = installed()
    host.stop()
    page = phone.open().page
    assert ask(page, "/load", name="charset_normalizer") == [False, "charset_normalizer"]
    assert ask(page, "/load", name="charset_normalizer") == [True, "charset_normalizer"]
    assert ask(page, "/load", name="openpyxl") == [False, "openpyxl"]
