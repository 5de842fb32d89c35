"""The server's options for running in public."""

import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection

import pytest
from click.testing import CliRunner

from tests.helpers.serving import Server, environment, free_port
from wellplayed_server.app import create_app
from wellplayed_server.cli.serve import serve
from wellplayed_server.rooms import limits

pytestmark = pytest.mark.slow


def a_neighbours_status(guess):
    """Once a phone has used up its guesses. It may claim any address; a proxy adds the true one."""
    tries = range(2 * limits.WRONG_CODES.burst)
    assert 429 in (guess(f"A{n}", f"10.1.0.{n}, 10.0.0.1") for n in tries)
    return max(guess(f"E{n}", "10.0.0.2") for n in range(30))


def test_a_stated_proxy_is_believed_about_addresses(tmp_path):
    def guess(code, forwarded_for):
        with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
            headers = {"X-Forwarded-For": forwarded_for}
            connection.request("GET", f"/api/v1/rooms/{code}/events", headers=headers)
            return connection.getresponse().status

    server = Server(tmp_path).start("--no-voice", "--proxies", 1)
    try:
        assert a_neighbours_status(guess) == 404
    finally:
        server.stop()


def test_no_proxy_is_believed_unless_stated(api):
    def guess(code, forwarded_for):
        headers = {"X-Forwarded-For": forwarded_for}
        return client.get(f"/api/v1/rooms/{code}/events", headers=headers).status_code

    proxies = serve.make_context("serve", []).params["proxies"]
    client = create_app(api.rooms, proxies=proxies).test_client()
    assert a_neighbours_status(guess) == 429


def test_a_database_that_is_down_is_named_without_its_password(tmp_path):
    database = f"postgresql://me:hush-hush@127.0.0.1:{free_port()}/rooms"
    options = ["--no-voice", "--port", "0", "--data-dir", str(tmp_path)]
    result = CliRunner().invoke(serve, options, env={"WELLPLAYED_DATABASE": database})
    assert result.exit_code == 1
    assert result.stderr.startswith("Error: Cannot use the rooms' database: connection failed")
    assert "hush-hush" not in result.stderr


def test_gunicorn_without_gevent_is_told_what_it_needs():
    command = [sys.executable, "-c", "import wellplayed_server.wsgi"]
    run = subprocess.run(command, env=environment(), capture_output=True, text=True)
    assert "--worker-class gevent" in run.stderr.splitlines()[-1]
