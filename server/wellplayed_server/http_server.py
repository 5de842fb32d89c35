"""gevent's WSGI server, with the time limits that it lacks, and HTTPS beside HTTP."""

import socket
import ssl
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import gevent
from flask import Flask
from gevent.pywsgi import WSGIHandler, WSGIServer

from wellplayed_server.rooms import limits

_TLS_HANDSHAKE = b"\x16"


class _Handler(WSGIHandler):
    """A socket's own timeout would cut slow downloads short, and let a request drip for ever."""

    def handle_one_request(self) -> Any:
        self._deadline = gevent.Timeout(limits.ARRIVAL_SECONDS)
        with suppress(gevent.Timeout), self._deadline:
            return super().handle_one_request()

    def run_application(self) -> None:
        """The app times the body that it reads. Afterwards, gevent reads any that is left."""
        self._deadline.cancel()
        try:
            super().run_application()
        finally:
            self._deadline.start()

    def get_environ(self) -> Any:
        scheme = "https" if isinstance(self.socket, ssl.SSLSocket) else "http"
        return super().get_environ() | {"wsgi.url_scheme": scheme}

    def handle_error(self, *failure: Any) -> None:
        # gevent excuses only a reset or a broken pipe, but a phone out of range is a timeout.
        if isinstance(failure[1], OSError | gevent.Timeout):
            self.close_connection = True
        else:
            super().handle_error(*failure)

    def log_request(self) -> None:
        """There is no access log, but gevent would still format its line."""


class HttpServer(WSGIServer):
    """With `tls`, one port takes both, so that there is one address and one hole in a firewall."""

    def __init__(
        self, listener: socket.socket, app: Flask, tls: Callable[[], ssl.SSLContext] | None = None
    ) -> None:
        # Given no name, gevent looks one up, and answers nobody until DNS does.
        environ = {"SERVER_NAME": listener.getsockname()[0]}
        super().__init__(listener, app, handler_class=_Handler, environ=environ)
        self._tls = tls

    def handle(self, sock: Any, address: Any) -> None:
        # A phone that does not trust us yet breaks off the handshake, which is no fault.
        with suppress(OSError, gevent.Timeout):
            with gevent.Timeout(limits.ARRIVAL_SECONDS):
                if self._tls and sock.recv(1, socket.MSG_PEEK) == _TLS_HANDSHAKE:
                    sock = self._tls().wrap_socket(sock, server_side=True)
            with sock:
                super().handle(sock, address)
