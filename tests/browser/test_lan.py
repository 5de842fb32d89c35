"""Phones reach `wellplayed --lan` by its name on the network, which is mapped to loopback."""

import os
import subprocess
import sys
from http.client import HTTPConnection

import pytest

from tests.helpers.serving import Server
from wellplayed_server.lan.names import local_names

NAME = local_names().host
MAPPED = [f"--host-resolver-rules=MAP {NAME} 127.0.0.1", "--no-proxy-server"]

pytestmark = pytest.mark.slow


@pytest.fixture
def lan(tmp_path):
    server = Server(tmp_path / "data")
    yield server.start("--no-voice", "--lan", "--host", "127.0.0.1")
    server.stop()


def trusting(server, home):
    """A phone's options, once the certificate is in the store that Chromium reads on Linux."""
    if sys.platform != "linux":
        return {"args": [*MAPPED, "--ignore-certificate-errors"]}
    download = HTTPConnection("127.0.0.1", server.port)
    download.request("GET", "/trust/well-played.crt")
    (store := home / ".pki/nssdb").mkdir(parents=True)
    certutil = ["certutil", "-d", f"sql:{store}"]
    subprocess.run([*certutil, "-N", "--empty-password"], check=True)
    add = [*certutil, "-A", "-n", "Well Played", "-t", "C,,"]
    subprocess.run(add, input=download.getresponse().read(), check=True)
    download.close()
    return {"args": MAPPED, "env": {**os.environ, "HOME": str(home)}}


def test_a_phone_that_trusts_the_computer_installs_the_app_and_starts_it_offline(
    lan, new_phone, tmp_path
):
    phone = new_phone(f"https://{NAME}:{lan.port}/", **trusting(lan, tmp_path))
    phone.open().wait_until_installed()
    assert phone.page.evaluate("() => isSecureContext && 'mediaDevices' in navigator")
    lan.stop()
    assert phone.reload().text()


def test_a_guest_who_skips_the_steps_still_gets_the_app_and_its_rooms(lan, new_phone):
    phone = new_phone(f"http://{NAME}:{lan.port}/", args=MAPPED).launch()
    phone.page.goto(f"{phone.url}?from=invitation")
    with phone.page.expect_request(f"{phone.url}?from=invitation"):
        phone.tap("Play by touch", role="link")
    assert not phone.page.evaluate("() => isSecureContext")
    assert phone.reload().text()
    assert phone.page.evaluate("async () => (await fetch('api/v1/health')).ok")
