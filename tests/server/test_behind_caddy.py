"""The Dockerfile's commands behind the real Caddyfile, on loopback and with no container."""

import json
import re
import ssl
import subprocess
import sys
import time
from contextlib import ExitStack, closing, suppress
from http.client import HTTPSConnection
from types import SimpleNamespace

import pytest

from tests.helpers.serving import COMMAND, ROOT, environment, free_port
from tests.helpers.system_packages import CADDY, advice
from tests.server.phones import Stream

pytestmark = pytest.mark.slow

DOCKERFILE = (ROOT / "Dockerfile").read_text()
# Keeps Caddy on loopback, and its certificate authority out of this machine's trust.
AROUND = """{
    admin off
    auto_https disable_redirects
    default_bind 127.0.0.1
    skip_install_trust
}
import "%s"
"""


def instruction(name):
    program, *arguments = json.loads(re.search(rf"^{name} .*?(\[.*\])$", DOCKERFILE, re.M)[1])
    return [*{"python": [sys.executable], "wellplayed": COMMAND}[program], *arguments]


@pytest.fixture
def public(tmp_path, database):
    assert CADDY.find(), advice([CADDY])
    port, inner = free_port(), free_port()
    variables = environment(
        WELLPLAYED_PORT=str(inner),
        WELLPLAYED_DATA_DIR=str(tmp_path),
        # Compose leaves it empty when there is no PostgreSQL.
        WELLPLAYED_DATABASE=database if "://" in database else "",
        WELLPLAYED_NO_VOICE="1",
        WELLPLAYED_PROXIES="1",
        DOMAIN=f"localhost:{port}",
        UPSTREAM=f"127.0.0.1:{inner}",
    )
    homes = {"XDG_DATA_HOME": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path)}
    (tmp_path / "Caddyfile").write_text(AROUND % (ROOT / "Caddyfile"))

    def healthy():
        check = subprocess.run(instruction("HEALTHCHECK"), env=variables, capture_output=True)
        return check.returncode == 0

    def call(path, body=None, **headers):
        trust = ssl.create_default_context(cafile=tmp_path / "caddy/pki/authorities/local/root.crt")
        connection = HTTPSConnection("localhost", port, context=trust, timeout=60)
        stack.enter_context(closing(connection))
        connection.request("POST" if body else "GET", path, body and json.dumps(body), headers)
        return connection.getresponse()

    def ready():
        with suppress(OSError):
            return healthy() and call("/api/v1/health").status == 200

    with ExitStack() as stack:
        app = subprocess.Popen(instruction("CMD"), env=variables)
        caddy = subprocess.Popen([CADDY.find(), "run"], cwd=tmp_path, env=variables | homes)
        for process in (app, caddy):
            stack.enter_context(process)
            stack.callback(process.kill)
        deadline = time.monotonic() + 180
        while not ready():
            assert (app.poll(), caddy.poll(), time.monotonic() < deadline) == (None, None, True)
            time.sleep(0.5)
        yield SimpleNamespace(call=call, healthy=healthy, app=app)


def test_a_room_is_played_over_https_and_each_move_is_streamed_at_once(public):
    def do(phone, command):
        body = {"id": str(time.monotonic_ns()), "command": command}
        answer = public.call(f"{room}/commands", body, Authorization=f"Bearer {phone['token']}")
        assert answer.status == 200

    assert b"Well Played" in public.call("/").read()
    ana = json.load(public.call("/api/v1/rooms", {"game": "calories", "name": "Ana"}))
    room = f"/api/v1/rooms/{ana['code']}"
    assert public.call(f"{room}/seats", {"name": "Ben"}).status == 201
    events = public.call(f"{room}/events", Accept="text/event-stream")
    watcher = Stream(SimpleNamespace(response=events))
    do(ana, {"type": "start"})
    do(ana, {"type": "roll", "seat": 0})
    assert watcher.until("threw")

    public.app.terminate()  # As `docker stop` does.
    assert (public.app.wait(60), public.healthy()) == (0, False)
