"""A real PostgreSQL on loopback, for as long as a test run or a benchmark needs it."""

import itertools
import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg

from tests.serving import free_port
from tools.system_packages import POSTGRESQL, advice


class Cluster:
    def __init__(self, port):
        self._address = f"postgresql://postgres@127.0.0.1:{port}"
        self._names = (f"rooms_{number}" for number in itertools.count())

    def new_database(self):
        name = next(self._names)
        self._execute(f"CREATE DATABASE {name}")
        return f"{self._address}/{name}"

    def drop_connections(self, url):
        """Cut off everything connected to that database, and say how many connections that was."""
        query = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = %s"
        return self._execute(query, [url.rpartition("/")[2]])

    def allow_connections(self, url, allowed):
        self._execute(f"ALTER DATABASE {url.rpartition('/')[2]} ALLOW_CONNECTIONS {allowed}")

    def _execute(self, query, values=None):
        with psycopg.connect(f"{self._address}/postgres", autocommit=True) as connection:
            return connection.execute(query, values).rowcount


@contextmanager
def running_postgres(durable=False):
    initdb = POSTGRESQL.find()
    assert initdb, advice([POSTGRESQL])
    programs, port = Path(initdb).resolve().parent, free_port()
    # PostgreSQL refuses to run as root.
    user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory(prefix="wellplayed-postgres-") as folder:
        if user:
            shutil.chown(folder, user)
        data = Path(folder, "data")

        def run(program, *arguments):
            command = [programs / program, "-D", data, *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        with (data / "postgresql.conf").open("a") as settings:
            settings.write(
                f"listen_addresses = '127.0.0.1'\nport = {port}\n"
                f"unix_socket_directories = ''\nfsync = {durable}\n"
            )
        run("pg_ctl", "start", "--wait", "--timeout=180", "--log=postgres.log")
        try:
            yield Cluster(port)
        finally:
            run("pg_ctl", "stop", "--wait", "--mode=immediate")
