"""gevent's server, for a network where names may not resolve and phones leave unannounced."""

import socket
import ssl
from typing import Any

from flask import Flask
from gevent.pywsgi import WSGIHandler, WSGIServer


class _Handler(WSGIHandler):
    def get_environ(self) -> Any:
        environ = super().get_environ()
        if isinstance(self.socket, ssl.SSLSocket):
            environ["wsgi.url_scheme"] = "https"
        return environ

    def handle_error(self, *failure: Any) -> None:
        # gevent excuses only a reset or a broken pipe, but a phone out of range is a timeout.
        if isinstance(failure[1], OSError):
            self.close_connection = True
        else:
            super().handle_error(*failure)


class HttpServer(WSGIServer):
    def __init__(self, listener: socket.socket, app: Flask) -> None:
        # Given no name, gevent looks one up, and answers nobody until DNS does.
        environ = {"SERVER_NAME": listener.getsockname()[0]}
        super().__init__(listener, app, log=None, handler_class=_Handler, environ=environ)
