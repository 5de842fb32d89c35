import errno
import json
import socket
from contextlib import closing

import gevent
import gevent.socket
import pytest
from flask import Flask

from wellplayed_server.http_server import HttpServer
from wellplayed_server.rooms import limits


@pytest.fixture
def server():
    with closing(HttpServer(socket.create_server(("127.0.0.1", 0)), Flask(__name__))) as server:
        yield server


def test_starting_does_not_wait_for_dns(server, monkeypatch):
    monkeypatch.setattr("gevent.socket.getfqdn", lambda name: pytest.fail(f"{name} was looked up"))
    server.init_socket()
    assert server.environ["SERVER_NAME"] == "127.0.0.1"


@pytest.mark.parametrize("cause", [errno.ETIMEDOUT, errno.EHOSTUNREACH])
def test_a_phone_that_goes_out_of_range_is_no_error(server, cause, capsys):
    class OutOfRange(socket.socket):
        def sendall(self, data):
            raise OSError(cause, "The phone has gone")

    phone, accepted = socket.socketpair()
    with phone, OutOfRange(fileno=accepted.detach()) as connection:
        phone.sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
        server.init_socket()
        server.handle(connection, ("127.0.0.1", 1))
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(
    "half",
    [
        b"",
        b"GET /api/v1/hea",
        b"GET /api/v1/health HTTP/1.1\r\nHost: ",
        b"GET /api/v1/health HTTP/1.1\r\nContent-Length: 9999\r\n\r\n",
        b"POST /api/v1/rooms HTTP/1.1\r\nContent-Length: 9999\r\n\r\n{",
        b"POST /api/v1/rooms HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\nfff\r\n{",
    ],
)
@pytest.mark.parametrize("drip", [b"", b"a"])
def test_half_a_request_is_not_waited_for(server, api, monkeypatch, capsys, half, drip):
    monkeypatch.setattr(limits, "ARRIVAL_SECONDS", 0.05)
    server.application = api.app
    server.init_socket()
    phone, accepted = gevent.socket.socketpair()
    with phone, accepted, gevent.Timeout(20):
        phone.sendall(half)
        handling = gevent.spawn(server.handle, accepted, ("127.0.0.1", 1))
        while not handling.ready():
            phone.sendall(drip)
            handling.join(0.01)
    assert handling.successful()
    assert capsys.readouterr().err == ""


def test_an_answer_may_take_longer_than_a_request(server, monkeypatch):
    def slowly():
        gevent.sleep(0.2)
        yield "the end"

    monkeypatch.setattr(limits, "ARRIVAL_SECONDS", 0.1)
    server.application.get("/")(lambda: slowly())
    server.init_socket()
    phone, accepted = gevent.socket.socketpair()
    with phone, accepted:
        phone.sendall(b"GET / HTTP/1.0\r\n\r\n")
        server.handle(accepted, ("127.0.0.1", 1))
        assert phone.recv(999).endswith(b"the end")


@pytest.mark.parametrize("route", ["rooms", "rooms/{code}/seats", "rooms/{code}/commands"])
@pytest.mark.parametrize("framing", ["Content-Length: 99", "Transfer-Encoding: chunked"])
def test_a_body_that_stalls_is_told_that_it_is_too_slow(server, api, monkeypatch, route, framing):
    monkeypatch.setattr(limits, "ARRIVAL_SECONDS", 0.2)
    host, server.application = api.create(), api.app
    head = f"POST /api/v1/{route} HTTP/1.1\r\nAuthorization: Bearer {host.token}\r\n{framing}"
    status, body = exchange(server, f"{head.format(code=host.code)}\r\n\r\n9".encode())
    assert (status, json.loads(body)["error"]) == (408, "too_slow")


@pytest.mark.parametrize(
    ("count", "length", "status"), [(99, 1, 200), (101, 1, 400), (1, 2**16, 400)]
)
def test_headers_have_limits(server, count, length, status):
    server.application.get("/")(lambda: "hello")
    headers = b"X-Name: %s\r\n" % (b"a" * length) * count
    assert exchange(server, b"GET / HTTP/1.0\r\n" + headers + b"\r\n")[0] == status


def exchange(server, text):
    """The status and body of the answer, once the server has closed the connection."""
    server.init_socket()
    phone, accepted = gevent.socket.socketpair()
    with phone, accepted, gevent.Timeout(20):
        phone.sendall(text)
        server.handle(accepted, ("127.0.0.1", 1))
        head, _, body = phone.recv(9999).partition(b"\r\n\r\n")
    return int(head.split()[1]), body
