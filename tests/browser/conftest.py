import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import talking
from tests.browser.phone import PATIENCE, Phone
from tests.browser.profiles import InstalledPhone, Profiles
from tests.helpers.serving import FileServer, Server, export

expect.set_options(timeout=PATIENCE / 3)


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
def profiles(playwright, tmp_path_factory, worker_id):
    folder = tmp_path_factory.getbasetemp()
    return Profiles(playwright, folder if worker_id == "master" else folder.parent)


@pytest.fixture
def new_phone(playwright, shared_server, profiles, tmp_path_factory):
    """Makes phones, not yet open. The test fails if any of them meets a problem.

    By default a phone has visited `server` before, so the app starts on it in a moment. Given a
    `url`, it has never seen the app, unless it is also given a `profile` to copy. Phones ask for
    reduced motion, since drawing animations without a GPU costs more than the rest of a game.
    """
    phones = []

    def make(url=None, *, profile=None, **options):
        if url is None:
            url, profile = shared_server.url, profile or profiles.installed(shared_server)
        folder = tmp_path_factory.mktemp("profile")
        if profile:
            shutil.copytree(profile, folder, symlinks=True, dirs_exist_ok=True)
        kind = InstalledPhone if profile else Phone
        phones.append(kind(playwright, folder, url, **{"reduced_motion": "reduce", **options}))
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
def offline(shared_server, new_phone):
    """The same, opened after the server has stopped."""
    phone = new_phone()
    shared_server.stop()
    return phone.open()


@pytest.fixture
def talking_phone(shared_server, profiles, new_phone):
    """A phone that has the speech model and has lost its signal, at home and not yet listening."""
    phone = new_phone(profile=profiles.with_voice(shared_server), scripts=[talking.AUDIO])
    shared_server.stop()
    return phone.open()
