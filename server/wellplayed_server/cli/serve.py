"""`wellplayed serve`."""

import contextlib
import errno
import gc
import signal
import socket
import sys
import webbrowser
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
import gevent

from wellplayed_server.cli import options
from wellplayed_server.cli.options import setting

# The server's modules are slow to import, and only this command needs them.
if TYPE_CHECKING:
    from flask import Flask

    from wellplayed_server.lan.network import Lan

_OPEN_FILES = 10_240


@click.command()
@setting(
    "--port",
    "The port to listen on; 0 takes any that is free.",
    type=click.IntRange(0, 65535),
    default=8000,
)
@setting("--host", "The address to listen on.", show_default="127.0.0.1, or 0.0.0.0 with --lan")
@setting("--lan", "Serve phones on this network, over HTTPS that they can trust.", is_flag=True)
@options.data_dir
@setting(
    "--database",
    "Where rooms are kept: a SQLite file, or postgresql://USER@HOST/NAME.",
    metavar="URL",
    show_default="rooms.db in the data folder",
)
@setting(
    "--proxies",
    "How many reverse proxies stand in front, each adding to X-Forwarded-For.",
    type=click.IntRange(0, 10),
    default=0,
)
@options.voice_model
@options.no_voice
@setting("--no-browser", "Do not open the app in a browser.", is_flag=True)
def serve(port: int, host: str | None, lan: bool, no_browser: bool, **settings: Any) -> None:
    """Serve the app. This is what `wellplayed` does when given no command."""
    from wellplayed_server.http_server import HttpServer
    from wellplayed_server.lan.network import Lan

    host = host or ("0.0.0.0" if lan else "127.0.0.1")
    listener = _listen(host, port)
    port = listener.getsockname()[1]
    try:
        network = Lan(settings["data_dir"] / "lan") if lan else None
    except OSError as error:
        raise click.ClickException(f"Cannot set up HTTPS: {error}") from None
    app = build_app(**settings, lan=network)
    server = HttpServer(listener, app, network.tls if network else None)
    if network:
        click.echo(network.directions(port))
    url = _address(host, port)
    click.echo(f"Well Played is at {url} (Ctrl+C stops it)")
    if not no_browser:
        gevent.spawn(_open_browser, url)
    gevent.signal_handler(signal.SIGTERM, server.close)
    with contextlib.suppress(KeyboardInterrupt):
        server.serve_forever()


def build_app(
    data_dir: Path,
    database: str | None,
    voice_model: Path | None,
    no_voice: bool,
    proxies: int,
    lan: "Lan | None" = None,
) -> "Flask":
    from wellplayed_server.app import create_app
    from wellplayed_server.rooms.registry import Registry
    from wellplayed_server.store import Store, StoreUnavailable

    _allow_many_connections()
    model = options.chosen_model(voice_model, data_dir, no_voice)
    try:
        store = Store(database or data_dir / "rooms.db")
    except StoreUnavailable as error:
        raise click.ClickException(f"Cannot use the rooms' database: {error}") from None
    app = create_app(Registry(store), model=model, lan=lan, proxies=proxies)
    gc.freeze()  # Or each full collection would stop every room to look through the libraries.
    gc.set_threshold(20_000)  # Nearly all that a request makes is freed without it.
    return app


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = f"Port {port} is in use. Stop what is using it, or pick another with --port."
        else:
            message = f"Cannot listen on {host}, port {port}: {error.strerror}."
        raise click.ClickException(message) from None
    # Accepted sockets inherit both. Without the first, a body can wait 40 ms behind its headers.
    # Without the second, the idle connection of a phone that has left stays open for ever.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    return listener


def _allow_many_connections() -> None:
    """Each phone holds a socket open, and a shell may allow as few as 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def _address(host: str, port: int) -> str:
    name = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{name}]:{port}/" if ":" in name else f"http://{name}:{port}/"


def _open_browser(url: str) -> None:
    """A browser that would take over the terminal, such as Lynx, cannot run the app."""
    with contextlib.suppress(webbrowser.Error):
        browser = webbrowser.get()
        if type(browser) not in (webbrowser.GenericBrowser, webbrowser.Elinks):
            browser.open(url)
