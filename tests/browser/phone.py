"""A phone: real Chromium at phone size, with a profile that outlives the browser."""

import contextlib
import os
import re
import shutil
import signal
import time
from urllib.parse import urlsplit

from playwright.sync_api import Error

from tests.helpers.serving import ROOT
from tests.helpers.system_packages import CHROMIUM, advice

PATIENCE = 180_000
"""Milliseconds: enough for a first start on a machine that is doing much else."""
SCREEN = {
    "viewport": {"width": 390, "height": 844},
    "has_touch": True,
    "is_mobile": True,
    "locale": "en-GB",
}
TELEVISION = {"viewport": {"width": 1920, "height": 1080}, "is_mobile": False, "has_touch": False}
DOUBLE_TAP_SECONDS = 0.36
# The address bar's pop-ups cost a second of processor at each launch. Naming any feature replaces
# Playwright's own list, so the rest repeat those of its that keep Chromium quiet.
_UNWANTED = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI,"
    "InitialWebUI,WebUIReloadButton,AimEnabled,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,"
    "LensOverlay,MediaRouter,PaintHolding,OptimizationHints,NetworkTimeServiceQuerying,"
    "PreconnectToSearch,DestroyProfileOnBrowserClose,AvoidUnnecessaryBeforeUnloadCheckSync"
)
FLAGS = ["--disable-gpu", "--disable-quic", f"--disable-features={_UNWANTED}"]
_TAKE_OVER = """async ([items, open]) => {
  const {store} = await import(`./${document.documentElement.dataset.build}/js/worker/store.js`);
  await store.write(JSON.stringify([items, {}]));
  await htmx.ajax("GET", "/launch", {values: {open}});
}"""
_HIDE = """(value) => {
  Object.defineProperty(document, "hidden", {value, configurable: true});
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def centre(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


class Phone:
    """Notes each console error and each request to another origin in `problems`."""

    builds = (CHROMIUM,)
    """The first of these that the machine has is used."""

    def __init__(self, playwright, profile, url, *, args=(), scripts=(), **options):
        """`args` go to Chromium, `options` to Playwright, and `scripts` run before every page."""
        self.playwright, self.profile, self.url = playwright, profile, url
        self.args, self.scripts, self.options = list(args), list(scripts), options
        self.problems = []
        self._allowed = []
        self._tapped_at = 0
        self.context = self.page = None

    def launch(self):
        """Start the browser, on a blank page."""
        chromium = next(filter(None, (build.find() for build in self.builds)), None)
        assert chromium, advice([CHROMIUM])
        # With no HTTP cache to fall back on, only the service worker can answer offline.
        shutil.rmtree(self.profile / "Default/Cache", ignore_errors=True)
        self.context = self.playwright.chromium.launch_persistent_context(
            self.profile,
            executable_path=chromium,
            args=[*FLAGS, *self.args],
            timeout=PATIENCE,
            **{**SCREEN, **self.options},
        )
        self.context.set_default_timeout(PATIENCE)
        self.context.on("console", self._on_console)
        self.context.on("weberror", lambda error: self._note(f"uncaught: {error.error}"))
        self.context.on("request", self._on_request)
        for script in self.scripts:
            self.context.add_init_script(script)
        self.page = self.context.pages[0]
        return self

    def open(self, screen=None):
        """Go to the app, or by a link to one of its screens, and wait for Python."""
        if not self.context:
            self.launch()
        self.page.goto(self.url + (f"?open={screen}" if screen else ""))
        return self.settle()

    def take_over(self, player):
        """Carry on from where a `Player` has got to, which is far quicker than playing to there."""
        self.page.evaluate(_TAKE_OVER, [player.store.items, player.path])
        return self.settle()

    def hide(self, hidden=True):
        """Send the app to the background, or bring it back."""
        self.page.evaluate(_HIDE, hidden)
        return self

    def settle(self, page=None):
        """Wait until Python has answered all that it has been asked."""
        done = '#boot[data-state="idle"], #boot[data-state="failed"]'
        boot = (page or self.page).wait_for_selector(done, state="attached")
        assert boot.get_attribute("data-state") != "failed", self.problems
        return self

    def wait_until_installed(self):
        """Wait, after a first visit, for the offline copy and the boot cache."""
        built = "() => performance.getEntriesByName('boot-cache-built').length"
        self.page.wait_for_function(built, polling=200)
        return self

    def tap(self, name, role="button", **matching):
        return self.touch(self.page.get_by_role(role, name=name, **matching))

    def touch(self, locator):
        self.pause_between_taps()
        locator.tap()
        self._tapped_at = time.monotonic()
        return self.settle()

    def pause_between_taps(self):
        """Long enough that the app does not take the next tap for half of a double tap."""
        time.sleep(max(0, self._tapped_at + DOUBLE_TAP_SECONDS - time.monotonic()))
        self.page.wait_for_selector("body:not([data-settling])", state="attached")
        self._tapped_at = time.monotonic()

    def text(self):
        return self.page.locator("#app").inner_text()

    def reload(self):
        self.page.reload()
        return self.settle()

    def new_tab(self):
        page = self.context.new_page()
        page.goto(self.url)
        self.settle(page)
        return page

    def relaunch(self):
        return self.close().open()

    def close(self):
        if self.context:
            with contextlib.suppress(Error):  # It may have been killed.
                self.context.close()
        self.context = self.page = None
        return self

    def processes(self):
        """The id, type and processor time of each of the browser's processes."""
        session = self.context.browser.new_browser_cdp_session()
        return session.send("SystemInfo.getProcessInfo")["processInfo"]

    def kill(self):
        """End the browser with no chance to save anything. `open` starts it again."""
        for process in self.processes():
            with contextlib.suppress(ProcessLookupError):
                os.kill(process["id"], getattr(signal, "SIGKILL", signal.SIGTERM))
        return self.close()

    def screenshot(self, name, **options):
        path = ROOT / ".cache/screenshots" / f"{name}.png"
        self.page.screenshot(path=path, **options)
        return path

    def allow(self, pattern):
        """Let through the console errors that a test provokes on purpose."""
        self._allowed.append(re.compile(pattern))
        return self

    def _note(self, problem):
        if not any(pattern.search(problem) for pattern in self._allowed):
            self.problems.append(problem)

    def _on_console(self, message):
        if message.type == "error":
            self._note(f"console: {message.text} ({message.location.get('url')})")

    def _on_request(self, request):
        address = urlsplit(request.url.removeprefix("blob:"))
        if address.scheme != "data" and address[:2] != urlsplit(self.url)[:2]:
            self.problems.append(f"request to another origin: {request.url}")
