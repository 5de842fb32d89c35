"""Talking to the probe from a test."""

import json

BRIDGE = "await import(`./${document.documentElement.dataset.build}/js/bridge.js`)"
COUNT_WORKERS = """
    window.workers = 0;
    window.Worker = class extends Worker {
        constructor(...values) { super(...values); workers += 1; }
    };
"""


def run(page, script, argument=None):
    """Run statements in the page, with the bridge's four functions and `argument` in scope."""
    preamble = f"const {{ send, report, onEffect, onSwap }} = {BRIDGE};"
    return page.evaluate(f"async (argument) => {{ {preamble} {script} }}", argument)


def seen(page):
    return json.loads(page.locator("pre").text_content())


def paths(page):
    """What Python has been asked, without the redraws that changing facts bring at any time."""
    return [each["path"] for each in seen(page)["requests"] if each["path"] != "/refresh"]


def request(page, path):
    return next(each for each in reversed(seen(page)["requests"]) if each["path"] == path)


def ask(page, path, **values):
    """The probe's result for one request."""
    script = "await send('POST', ...argument); return document.querySelector('pre').textContent"
    return json.loads(run(page, script, [path, values]))["result"]


def store(page, *call):
    return ask(page, "/store", call=json.dumps(call))


def wait_for_fact(page, name, value):
    page.wait_for_function(
        """([name, value]) => JSON.parse(document.querySelector("pre").textContent)
            .requests.at(-1)?.device[name] === value""",
        arg=[name, value],
    )


def python_worker(page):
    return next(worker for worker in page.workers if worker.url.endswith("/serve.js"))


def try_again(page):
    with page.expect_navigation():
        page.get_by_role("link", name="Try again").tap()
