"""A loopback proxy in front of the test's own server, which can be as bad as a real one."""

import json
import socket
import threading
from contextlib import suppress

from tests.helpers.serving import free_port


class Relay:
    def __init__(self, server_port):
        self._server_port, port = server_port, free_port()
        self.url = f"http://127.0.0.1:{port}/"
        self._listener = socket.create_server(("127.0.0.1", port))
        self.reset()
        threading.Thread(target=self._accept, daemon=True).start()

    def reset(self):
        self.buffering = False
        """Hold back every event stream, as a proxy does that waits for a response to end."""
        self.replies_to_lose = 0
        """Cut off this many commands after the server has had them."""
        self.streams, self.commands, self._dead = set(), [], set()
        return self

    def deaden_streams(self):
        """Stop forwarding the streams that are open now, without closing them."""
        self._dead |= self.streams

    def close(self):
        _hang_up(self._listener)

    def _accept(self):
        with suppress(OSError):
            while True:
                phone, _ = self._listener.accept()
                threading.Thread(target=self._serve, args=[phone], daemon=True).start()

    def _serve(self, phone):
        with (
            suppress(OSError),
            socket.create_connection(("127.0.0.1", self._server_port)) as server,
        ):
            losing = threading.Event()
            threading.Thread(target=self._answer, args=[server, phone, losing], daemon=True).start()
            with suppress(OSError):
                while data := phone.recv(65536):
                    self._note(data, phone, losing)
                    server.sendall(data)
            _hang_up(server)
        self.streams.discard(phone)
        _hang_up(phone)

    def _note(self, data, phone, losing):
        if b"text/event-stream" in data:
            self.streams.add(phone)
        if b'"command":' in data:
            self.commands.append(json.loads(data[data.index(b'{"id"') :]))
            if self.replies_to_lose:
                self.replies_to_lose -= 1
                losing.set()

    def _answer(self, server, phone, losing):
        with suppress(OSError):
            while (data := server.recv(65536)) and not losing.is_set():
                if not (phone in self._dead or (self.buffering and phone in self.streams)):
                    phone.sendall(data)
        _hang_up(phone)


def _hang_up(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
    connection.close()
