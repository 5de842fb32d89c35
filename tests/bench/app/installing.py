"""The app on a phone, as it is now or as it was at an earlier commit."""

import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.browser import talking
from tests.browser.phone import Phone
from tests.helpers import speech_model
from tests.helpers.serving import ROOT, Server


@dataclass
class Installed:
    phone: Phone
    server: Server
    source: Path
    folder: Path


def checkout(commit, folder):
    """That commit's files, with the third-party files that it pinned."""
    folder.mkdir()
    archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
    [vendor] = [*folder.glob("tools/vendor.py"), *folder.glob("pwa/scripts/vendor.py")]
    subprocess.run([sys.executable, vendor], check=True)
    return folder


@contextmanager
def installed(playwright, folder, source):
    """After a first visit, with the server stopped."""
    server = Server(folder / "data").start(source=source)
    phone = Phone(playwright, folder / "profile", server.url)
    try:
        phone.open().page.get_by_text("Ready offline").wait_for()
        server.stop()
        yield Installed(phone, server, source, folder)
    finally:
        phone.close()
        server.stop()
    assert not phone.problems, phone.problems


def get_model(app):
    app.server.start("--voice-model", speech_model.model_folder(), source=app.source)
    app.phone.close().scripts.append(talking.AUDIO)
    talking.get_model(app.phone.open("/"))
    app.server.stop()
