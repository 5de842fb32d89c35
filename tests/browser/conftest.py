import os
import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests import speech_model
from tests.browser import talking
from tests.browser.phone import PATIENCE, Phone
from tests.serving import FileServer, Server, export

expect.set_options(timeout=PATIENCE / 3)


def pytest_collection_modifyitems(items):
    """These play real audio and unseeded dice in real time, so CI tries a failure once more."""
    for item in items if os.environ.get("CI") else ():
        if item.nodeid.startswith("tests/browser/"):
            item.add_marker(pytest.mark.flaky(reruns=1))


@pytest.fixture(scope="module")
def playwright():
    # Not for the session: while Playwright runs, no other test could call asyncio.run.
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("data"))
    yield server
    server.stop()


@pytest.fixture
def server(shared_server):
    """The app, served without voice. A test may stop it, or start it with other options."""
    return shared_server.start()


@pytest.fixture(scope="session")
def exported(tmp_path_factory):
    """A folder with the export in its `games/well-played`. Copy it before changing it."""
    folder = tmp_path_factory.mktemp("host")
    export(folder / "games/well-played")
    return folder


@pytest.fixture
def static_host(exported):
    """The export, at a sub-path of a plain file server."""
    host = FileServer(exported, "games/well-played/").start()
    yield host
    host.stop()


@pytest.fixture
def new_phone(playwright, shared_server, tmp_path_factory):
    """Makes phones, not yet open. The test fails if any of them meets a problem.

    By default a phone has visited `server` before, so the app starts on it in a moment. Given a
    `url`, it has never seen the app, unless `installed` says so.
    """
    phones = []

    def installed_profile(url):
        profile = tmp_path_factory.getbasetemp() / f"installed-{urlsplit(url).port}"
        if not profile.exists():
            if url == shared_server.url and not shared_server.process:
                shared_server.start()
            phone = Phone(playwright, tmp_path_factory.mktemp("profile"), url)
            phones.append(phone)
            phone.open().wait_until_installed().close().profile.rename(profile)
        return profile

    def make(url=None, *, installed=False, **options):
        if url is None:
            url, installed = shared_server.url, True
        profile = tmp_path_factory.mktemp("profile")
        if installed:
            shutil.copytree(installed_profile(url), profile, symlinks=True, dirs_exist_ok=True)
        phones.append(Phone(playwright, profile, url, **options))
        return phones[-1]

    yield make
    for phone in phones:
        shutil.rmtree(phone.close().profile, ignore_errors=True)
    assert [problem for phone in phones for problem in phone.problems] == []


@pytest.fixture
def phone(server, new_phone):
    """A phone with the app installed, open at the home screen."""
    return new_phone().open()


@pytest.fixture
def offline(server, new_phone):
    """The same, opened after the server has stopped."""
    phone = new_phone()
    server.stop()
    return phone.open()


@pytest.fixture
def talking_phone(shared_server, new_phone):
    """A phone that has the speech model and has lost its signal, at home and not yet listening."""
    shared_server.start("--voice-model", speech_model.model_folder())
    phone = talking.get_model(new_phone(scripts=[talking.AUDIO]).open())
    shared_server.stop()
    return phone
