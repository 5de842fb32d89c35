"""Browser profiles with the app installed. Installing is slow, so a test run does it once.

What a profile holds belongs to one origin, while each test process has servers on ports of its
own. So these phones all know the app by one name, which Chromium is told to send to that port.
"""

import shutil
from urllib.parse import urlsplit

from filelock import FileLock

from tests.browser import talking
from tests.browser.phone import Phone
from tests.helpers import speech_model
from tests.helpers.system_packages import CHROMIUM, HEADLESS_SHELL

HOST = "app.localhost"


class InstalledPhone(Phone):
    # The shell takes a quarter less processor time, but cannot judge whether an app is installable.
    builds = (HEADLESS_SHELL, CHROMIUM)

    def __init__(self, playwright, profile, url, *, args=(), **options):
        address = urlsplit(url)
        rule = f"--host-resolver-rules=MAP {HOST} {address.netloc}"
        alias = address._replace(netloc=HOST).geturl()
        super().__init__(playwright, profile, alias, args=[rule, *args], **options)


class Profiles:
    """Each is made by the first process to want it. Copy it before use."""

    def __init__(self, playwright, folder):
        self._playwright, self._folder = playwright, folder

    def installed(self, host, name="app"):
        def install(phone):
            host.start()
            phone.open().wait_until_installed()

        return self._once(name, host.url, install)

    def with_voice(self, server):
        def get_model(phone):
            shutil.copytree(self.installed(server), phone.profile, symlinks=True)
            server.start("--voice-model", speech_model.model_folder())
            talking.get_model(phone.open())

        return self._once("voice", server.url, get_model)

    def _once(self, name, url, prepare):
        profile, unfinished = self._folder / f"{name}-profile", self._folder / f"{name}-unfinished"
        with FileLock(self._folder / f"{name}.lock"):
            if not profile.exists():
                shutil.rmtree(unfinished, ignore_errors=True)
                phone = InstalledPhone(self._playwright, unfinished, url)
                try:
                    prepare(phone)
                finally:
                    phone.close()
                assert phone.problems == []
                unfinished.rename(profile)
        return profile
