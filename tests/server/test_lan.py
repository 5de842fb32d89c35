"""`wellplayed --lan` in a process of its own, reached on loopback by its name on the network."""

import http.client
import json
import re
import socket
import ssl
import subprocess
from contextlib import closing
from ipaddress import IPv4Address
from types import SimpleNamespace

import pytest

from tests.helpers.serving import Server
from wellplayed_server.lan import names
from wellplayed_server.lan.names import Names, local_names
from wellplayed_server.lan.network import Lan

NAME = local_names().host

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("lan"))
    yield server.start("--no-voice", "--lan", "--host", "127.0.0.1")
    server.stop()


def fetch(server, path, trust=None, name=NAME, body=None):
    """As a phone on which `name` leads to this computer; over HTTPS if given whom to trust."""
    with closing(http.client.HTTPConnection(name, server.port)) as connection:
        connection.sock = socket.create_connection(("127.0.0.1", server.port), timeout=60)
        if trust:
            connection.sock = trust.wrap_socket(connection.sock, server_hostname=name)
        connection.request("POST" if body else "GET", path, body and json.dumps(body))
        return connection.getresponse().read()


def test_a_phone_that_installs_the_certificate_gets_the_app_and_rooms_over_https(server):
    with pytest.raises(ssl.SSLCertVerificationError):
        fetch(server, "/", ssl.create_default_context())
    trust = ssl.create_default_context(cadata=fetch(server, "/trust/well-played.crt"))
    assert fetch(server, "/", trust) == fetch(server, "/index.html")
    assert b"token" in fetch(server, "/api/v1/rooms", trust, body={"game": "years", "name": "A"})


def test_plain_http_offers_both_ways_in_and_keeps_the_invitation(server):
    page = fetch(server, "/?room=BCDF").decode()
    assert f'href="https://{NAME}:{server.port}/?room=BCDF"' in page
    assert 'href="/trust/skip?room=BCDF"' in page


def test_the_trust_page_finds_the_apps_stylesheet(server):
    [stylesheet] = re.findall(r'"stylesheet" href="(.*?)"', fetch(server, "/trust").decode())
    assert b".steps" in fetch(server, stylesheet)


def test_the_computer_itself_goes_straight_to_the_app(server):
    assert fetch(server, "/", name="localhost") == fetch(server, "/index.html")


@pytest.mark.parametrize(("used", "offered"), [("localhost", NAME), ("10.0.0.5", "10.0.0.5")])
def test_guests_are_invited_to_an_address_that_they_can_reach(server, used, offered):
    health = json.loads(fetch(server, "/api/v1/health", name=used))
    assert health["invitation"] == f"http://{offered}:{server.port}/"


def test_the_directions_lead_with_the_local_name_and_a_qr_code(tmp_path):
    directions = Lan(tmp_path, lambda: Names("gym.local", ())).directions(8000)
    assert directions.splitlines()[0].endswith("http://gym.local:8000/")
    assert directions.count("█") > 100
    assert "not to be on a local network" in directions


def test_a_phone_that_cannot_find_the_name_gets_a_second_code_by_number(tmp_path):
    lan = Lan(tmp_path, lambda: Names("gym.local", (IPv4Address("10.0.0.5"),)))
    by_name, by_number = lan.directions(8000).split("http://10.0.0.5:8000/")
    assert min(by_name.count("█"), by_number.count("█")) > 100


@pytest.mark.parametrize(("printed", "name"), [("Anas-Air\n", "anas-air.local"), ("", "pc7.local")])
def test_a_mac_goes_by_its_bonjour_name_if_it_has_one(monkeypatch, printed, name):
    def scutil(command, **_):
        assert command[1:] == ["--get", "LocalHostName"]
        return SimpleNamespace(stdout=printed)

    monkeypatch.setattr(names, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(subprocess, "run", scutil)
    monkeypatch.setattr(socket, "gethostname", lambda: "pc7.router.example")
    assert local_names().host == name
