"""Firefox and WebKit, as Debian builds them. Playwright can drive only its own builds of these."""

import time

from marionette_driver.marionette import Marionette
from pyvirtualdisplay import Display
from selenium import webdriver

from tests.browser.phone import DOUBLE_TAP_SECONDS, PATIENCE, SCREEN
from tests.helpers.serving import ROOT, free_port
from tests.helpers.system_packages import FIREFOX, MINIBROWSER, WEBKIT, XVFB, advice

_SECONDS = 3 * PATIENCE / 1000
"""WebKit takes several times as long as Chromium to install the app."""
# Neither driver reports the console, or can run a script before the page's own.
_NOTE_ERRORS = """
const note = (error) => (localStorage.testErrors = `${localStorage.testErrors ?? ""}${error}\\n`);
console.error = note;
addEventListener("error", (event) => note(event.message));
addEventListener("unhandledrejection", (event) => note(event.reason));
addEventListener("securitypolicyviolation", (event) => note(event.violatedDirective));
"""


def _program(need):
    assert need.find(), advice([need])
    return need.find()


def _until(look, what):
    began = time.monotonic()
    while not (found := look()):
        waited = time.monotonic() - began
        assert waited < _SECONDS, f"still waiting for {what}"
        time.sleep(min(0.02 + waited / 20, 0.15))
    return found


class Engine:
    """What the two drivers have in common."""

    def wait_for(self, function, argument=None):
        """The first truthy answer of a JavaScript function."""
        return _until(lambda: self.run(f"return ({function})(arguments[0])", argument), function)

    def find(self, selector):
        return self.wait_for("(selector) => document.querySelector(selector)", selector)

    def text(self, selector="#app"):
        return self.wait_for("(selector) => document.querySelector(selector)?.innerText", selector)

    def settle(self):
        done = '#boot[data-state="idle"], #boot[data-state="failed"]'
        state = self.wait_for("(done) => document.querySelector(done)?.dataset.state", done)
        assert (state, self.errors()) == ("idle", []), self.errors()
        return self

    def open(self, url):
        self._go(url)
        return self._watch()

    def click(self, element):
        """With the pointer, so that the page's own handling of presses is tried too."""
        time.sleep(DOUBLE_TAP_SECONDS)
        element.click()
        return self.settle()

    def screenshot(self, name):
        self.wait_for("""() => document.getAnimations().every(
          (one) => one.playState !== "running" || !(one.effect.getComputedTiming().endTime < 2000)
        )""")  # One that follows scrolling ends at a percentage, and so never.
        path = ROOT / ".cache/screenshots" / f"{type(self).__name__.lower()}-{name}.png"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(self._png())

    def errors(self):
        return self.run("return localStorage.testErrors ?? ''").splitlines()

    def _watch(self):
        self.run(_NOTE_ERRORS)
        return self.settle()

    def _fit_window(self):
        """Make the page, and not the window around it, the size of a phone."""
        width, height = SCREEN["viewport"].values()
        bars = self.run("return outerHeight - innerHeight")
        self.driver.set_window_rect(width=width, height=height + bars)


class Firefox(Engine):
    def __init__(self, folder):
        self.driver = Marionette(
            app="fxdesktop",
            bin=_program(FIREFOX),
            port=free_port(),
            headless=True,
            workspace=str(folder),
            gecko_log=str(folder / "firefox.log"),
            prefs={
                "nimbus.rollouts.enabled": False,
                "browser.cache.disk.enable": False,
            },
        )
        self._begin()

    def run(self, script, *arguments):
        return self.driver.execute_script(script, arguments, sandbox=None)

    def reload(self):
        # Marionette's own refresh is a forced one, which goes round the service worker.
        self.run("window.replaced = true; location.reload()")
        self.wait_for("() => !window.replaced")
        return self._watch()

    def restart(self):
        self.driver.quit()
        self._begin()

    def close(self):
        self.driver.cleanup()

    def _begin(self):
        self.driver.start_session()
        with self.driver.using_context("chrome"):
            # A desktop window is otherwise never as narrow as a phone.
            self.driver.execute_script("document.documentElement.style.minWidth = '0'")
        self._fit_window()

    def _go(self, url):
        self.driver.navigate(url)

    def _png(self):
        return self.driver.screenshot(format="binary", full=False)


class WebKit(Engine):
    def __init__(self, folder):
        _program(XVFB)
        self._display = Display(size=(1280, 1024), manage_global_env=False).start()
        options = webdriver.WebKitGTKOptions()
        options.binary_location = _program(MINIBROWSER)
        options.add_argument("--automation")
        # Its toolbar would otherwise keep the window wider than a phone.
        (folder / "gtk-3.0").mkdir()
        (folder / "gtk-3.0/gtk.css").write_text("* { min-width: 0; padding: 0; }")
        environment = {**self._display.env(), "XDG_CONFIG_HOME": str(folder)}
        # Optimising Pyodide in the background would nearly double the test's processor time.
        environment["JSC_useOMGJIT"] = "0"
        service = webdriver.WebKitGTKService(_program(WEBKIT), env=environment)
        self.driver = webdriver.WebKitGTK(options, service)
        self.driver.command_executor.client_config.timeout = _SECONDS
        self._fit_window()

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def reload(self):
        self.driver.refresh()
        return self._watch()

    def restart(self):
        """Only the page: under WebDriver, WebKit keeps nothing once the browser has closed.

        The old page stays frozen in the history, where it must not block the next one's saves.
        """
        self._go("about:blank")

    def close(self):
        self.driver.quit()
        self._display.stop()

    def _go(self, url):
        self.driver.get(url)

    def _png(self):
        return self.driver.get_screenshot_as_png()
