"""The server's options for running in public."""

import subprocess
import sys
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from tests.serving import COMMAND, Server, environment, free_port
from wellplayed_server.rooms import limits

pytestmark = pytest.mark.slow


def guess(server, code, forwarded_for):
    request = Request(f"{server.url}api/v1/rooms/{code}/events")
    request.add_header("X-Forwarded-For", forwarded_for)
    with pytest.raises(HTTPError) as refusal:
        build_opener(ProxyHandler({})).open(request)
    refusal.value.close()
    return refusal.value.code


@pytest.mark.parametrize(("proxies", "neighbour_gets"), [(0, 429), (1, 404)])
def test_only_a_stated_proxy_is_believed_about_addresses(tmp_path, proxies, neighbour_gets):
    server = Server(tmp_path).start("--no-voice", "--proxies", proxies)
    try:
        # A phone may claim any address; the proxy adds the true one last.
        tries = range(2 * limits.WRONG_CODES.burst)
        assert 429 in (guess(server, f"A{n}", f"10.1.0.{n}, 10.0.0.1") for n in tries)
        assert max(guess(server, f"E{n}", "10.0.0.2") for n in range(30)) == neighbour_gets
    finally:
        server.stop()


def test_a_database_that_is_down_is_named_without_its_password(tmp_path):
    database = f"postgresql://me:hush-hush@127.0.0.1:{free_port()}/rooms"
    options = ["--no-voice", "--no-browser", "--port", "0", "--data-dir", tmp_path]
    run = subprocess.run(
        [*COMMAND, *options],
        env=environment(WELLPLAYED_DATABASE=database),
        capture_output=True,
        text=True,
    )
    assert run.returncode == 1
    assert run.stderr.startswith("Error: Cannot use the rooms' database: connection failed")
    assert "hush-hush" not in run.stderr


def test_gunicorn_without_gevent_is_told_what_it_needs():
    command = [sys.executable, "-c", "import wellplayed_server.wsgi"]
    run = subprocess.run(command, env=environment(), capture_output=True, text=True)
    assert "--worker-class gevent" in run.stderr.splitlines()[-1]
