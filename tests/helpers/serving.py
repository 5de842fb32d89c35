"""The real `wellplayed` command in a process of its own, and a plain file server for its export."""

import os
import random
import shutil
import socket
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

ROOT = Path(__file__).parents[2]
PACKAGES = ("engine", "voice", "pwa", "server")
COMMAND = [sys.executable, "-m", "wellplayed_server"]


def environment(source=ROOT, **variables):
    """Runs the code under `source`, whatever is installed and whatever the developer has set."""
    kept = {name: text for name, text in os.environ.items() if not name.startswith("WELLPLAYED_")}
    path = os.pathsep.join(str(source / package) for package in PACKAGES)
    return {**kept, "PYTHONPATH": path, **variables}


def free_port():
    """Below the range that outgoing connections use, so it stays free while a server is down."""
    while True:
        port = random.SystemRandom().randrange(20_000, 32_000)
        try:
            socket.create_server(("127.0.0.1", port)).close()
        except OSError:
            continue
        return port


def copy_sources(folder):
    """A copy of the four packages, for a test to change and build."""
    for package in PACKAGES:
        shutil.copytree(ROOT / package, folder / package)
    shutil.copy(ROOT / "THIRD-PARTY-NOTICES.md", folder)
    return folder


def export(folder, *options, source=ROOT):
    command = [*COMMAND, "export", str(folder), *map(str, options or ["--no-voice"])]
    subprocess.run(command, env=environment(source), check=True, stdout=subprocess.DEVNULL)
    return folder


def through_git_on_windows(folder, clone):
    """The folder as it is once committed and checked out with line endings converted."""
    git = ["git", "-c", "core.autocrlf=true", "-c", "user.name=Test", "-c", "user.email=t@invalid"]
    for command in ("init", "add --all", "commit --no-gpg-sign --message=Site"):
        subprocess.run([*git, *command.split()], cwd=folder, check=True, capture_output=True)
    subprocess.run([*git, "clone", "--quiet", folder, clone], check=True)


class Server:
    """`wellplayed serve`, which can be stopped and started again on the same port and data."""

    def __init__(self, data_dir, port=None):
        self.data_dir = data_dir
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}/"
        self.process = None
        self._started_as = None

    def start(self, *options, source=ROOT):
        """Have it running with these options (by default, --no-voice), restarting it if need be."""
        wanted = ([*map(str, options or ["--no-voice"])], source)
        if self.process and self.process.poll() is None and self._started_as == wanted:
            return self
        self.stop()
        fixed = ["--port", str(self.port), "--data-dir", str(self.data_dir), "--no-browser"]
        self.process = subprocess.Popen(
            [*COMMAND, "serve", *fixed, *wanted[0]],
            env=environment(source),
            stdout=subprocess.PIPE,
            text=True,
        )
        self._started_as = wanted
        assert any("Well Played is at" in line for line in self.process.stdout), "it did not start"
        return self

    def stop(self):
        """Without warning, as a power cut would."""
        if self.process:
            self.process.kill()
            self.process.wait()
            self.process.stdout.close()
            self.process = None


class FileServer:
    """Python's own file server: no special headers, and no compression."""

    def __init__(self, folder, sub_path="", port=None):
        self.folder = folder
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}/{sub_path}"
        self.sent = []
        """The path of every file sent in full."""
        self.breaks = lambda path: False
        """Says which downloads to cut off halfway."""
        self._server = None

    def start(self):
        self.stop()
        handler = partial(_Handler, self)
        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), handler)
        self._server.handle_error = lambda *_: None  # A browser may hang up at any time.
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()
        return self

    def stop(self):
        if self._server:
            self._server.shutdown()
            self._server.server_close()
            self._server = None


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, owner, *arguments, **options):
        self.owner = owner
        super().__init__(*arguments, directory=owner.folder, **options)

    def copyfile(self, source, outputfile):
        content = source.read()
        if self.owner.breaks(self.path):
            outputfile.write(content[: len(content) // 2])
        else:
            self.owner.sent.append(self.path)
            outputfile.write(content)

    def log_message(self, *_):
        pass
