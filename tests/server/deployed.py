"""The server under gunicorn, as docs/deployment.md runs it."""

import http.client
import os
import signal
import subprocess
import sys
import time
from contextlib import closing, suppress

from tests.helpers.serving import environment, free_port

OPTIONS = (
    "--worker-class gevent --worker-connections 12000 "
    "--keep-alive 600 --timeout 300 --log-level warning --no-control-socket"
)


class Gunicorn:
    """One worker on a port of its own, so that a caller can choose which process it reaches."""

    def __init__(self, data_dir, database, **settings):
        self.port, self.process = free_port(), None
        settings = {"data_dir": data_dir, "database": database, "no_voice": 1, **settings}
        self._variables = {f"WELLPLAYED_{key.upper()}": str(settings[key]) for key in settings}

    def start(self):
        options = [*OPTIONS.split(), "--bind", f"127.0.0.1:{self.port}"]
        self.process = subprocess.Popen(
            [sys.executable, "-m", "gunicorn", *options, "wellplayed_server.wsgi:app"],
            env=environment(**self._variables),
            start_new_session=True,
        )
        while not self._healthy():
            assert self.process.poll() is None, "gunicorn did not start"
            time.sleep(0.1)
        return self

    def stop(self):
        """Without warning, and the worker with it."""
        if self.process:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None

    def _healthy(self):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=180)
        with closing(connection), suppress(OSError):
            connection.request("GET", "/api/v1/health")
            return connection.getresponse().status == 200
        return False
