import errno
import socket
from contextlib import closing

import pytest
from flask import Flask

from wellplayed_server.http_server import HttpServer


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
