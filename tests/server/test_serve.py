import gzip
import json
import mimetypes
import socket
import subprocess
from urllib.request import urlopen

import pytest
from click.testing import CliRunner
from flask import Flask

from tests.helpers import speech_model
from tests.helpers.serving import COMMAND, environment, free_port
from wellplayed_pwa.site import build_site
from wellplayed_server.cli import main
from wellplayed_server.site import site_blueprint


@pytest.fixture(scope="module")
def site():
    return build_site()


def client_for(site, model=None):
    app = Flask(__name__)
    app.register_blueprint(site_blueprint(site, model))
    return app.test_client()


@pytest.fixture(scope="module")
def client(site):
    return client_for(site)


@pytest.mark.parametrize(
    ("path", "kind"),
    [
        ("js/main.js", "text/javascript"),
        ("vendor/pyodide/pyodide.mjs", "text/javascript"),
        ("vendor/pyodide/pyodide.asm.wasm", "application/wasm"),
    ],
)
def test_types_do_not_depend_on_the_machine(site, client, monkeypatch, path, kind):
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_: ("text/plain", None))
    response = client.get(f"/{site.build}/{path}")
    assert response.mimetype == kind
    assert response.cache_control.immutable
    assert response.content_security_policy.default_src == "'self'"


def test_files_are_compressed_for_those_who_ask(site, client):
    path = f"{site.build}/vendor/pyodide/pyodide.asm.wasm"
    response = client.get(f"/{path}", headers={"Accept-Encoding": "br, gzip"})
    assert response.content_encoding == "gzip"
    assert gzip.decompress(response.data) == site.files[path]
    assert client.get(f"/{path}", headers={"Accept-Encoding": "gzip;q=0"}).data == site.files[path]


@pytest.mark.parametrize("path", ["/", "/sw.js"])
def test_the_fixed_addresses_are_always_checked_again(client, path):
    response = client.get(path)
    assert response.cache_control.no_cache
    assert client.get(path, headers={"If-None-Match": response.headers["ETag"]}).status_code == 304


@pytest.mark.parametrize("path", ["/nothing", "/voice/model.zip", "/../pyproject.toml"])
def test_anything_else_is_not_found(client, path):
    assert client.get(path).status_code == 404


@pytest.mark.slow
def test_the_model_is_offered_and_its_download_can_resume(site, client):
    assert client.get("/site.json").json == {
        "build": site.build,
        "rooms": True,
        "voice_model": None,
    }
    model = speech_model.phone_model()
    with_voice = client_for(site, model)
    offered = with_voice.get("/site.json").json["voice_model"]
    assert offered["bytes"] == model.archive.stat().st_size
    with with_voice.get(offered["words"]) as words:
        assert words.data == model.words.read_bytes()
    with with_voice.get(offered["url"], headers={"Range": "bytes=-10"}) as end:
        assert (end.status_code, end.data) == (206, model.archive.read_bytes()[-10:])


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        options = ["--port", str(port), "--no-voice", "--data-dir", str(tmp_path)]
        result = CliRunner().invoke(main, options)
    assert result.exit_code == 1
    assert f"Port {port} is in use" in result.output


def test_a_model_that_is_not_one_stops_the_start(tmp_path):
    (tmp_path / "model").mkdir()
    options = ["--voice-model", str(tmp_path / "model"), "--data-dir", str(tmp_path)]
    result = CliRunner().invoke(main, ["serve", "--port", "0", *options])
    assert result.exit_code == 1
    assert result.output.startswith("Error:")


@pytest.mark.slow
def test_the_bare_command_serves_as_its_variables_say_and_stops_cleanly(tmp_path):
    port = str(free_port())
    variables = {"PORT": port, "DATA_DIR": str(tmp_path), "NO_VOICE": "1", "NO_BROWSER": "true"}
    env = environment(**{f"WELLPLAYED_{name}": value for name, value in variables.items()})
    with subprocess.Popen(COMMAND, env=env, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert f"http://127.0.0.1:{port}/" in process.stdout.readline()
            with urlopen(f"http://127.0.0.1:{port}/site.json") as response:
                assert json.load(response)["rooms"] is True
        finally:
            process.terminate()
    assert process.returncode == 0
