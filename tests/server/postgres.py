"""A real PostgreSQL on loopback, for as long as a test run or a benchmark needs it."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg

from tests.helpers.serving import free_port
from tests.helpers.system_packages import POSTGRESQL, advice


class Cluster:
    """It has one database for rooms, since emptying that is much quicker than making another."""

    def __init__(self, port):
        self._address = f"postgresql://postgres@127.0.0.1:{port}"
        self._execute("CREATE DATABASE rooms")

    def empty_database(self):
        self.drop_connections()
        self.allow_connections(True)
        self._execute("ALTER DATABASE rooms RESET ALL")
        self._execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public", database="rooms")
        return f"{self._address}/rooms"

    def drop_connections(self):
        """Cut off everything connected to it, and say how many connections that was."""
        return self._execute(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = 'rooms'"
        )

    def allow_connections(self, allowed):
        self._execute(f"ALTER DATABASE rooms ALLOW_CONNECTIONS {allowed}")

    def set_default(self, setting, value):
        self._execute(f"ALTER DATABASE rooms SET {setting} = '{value}'")

    def _execute(self, query, database="postgres"):
        with psycopg.connect(f"{self._address}/{database}", autocommit=True) as connection:
            return connection.execute(query).rowcount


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
