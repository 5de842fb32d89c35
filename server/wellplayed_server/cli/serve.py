"""`wellplayed serve`."""

import contextlib
import errno
import signal
import socket
import webbrowser
from pathlib import Path

import click
import gevent
from gevent.pywsgi import WSGIServer

from wellplayed_server.cli import options


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    envvar="WELLPLAYED_PORT",
    show_default=True,
    show_envvar=True,
    help="The port to listen on; 0 takes any that is free.",
)
@click.option(
    "--host",
    default="127.0.0.1",
    envvar="WELLPLAYED_HOST",
    show_default=True,
    show_envvar=True,
    help="The address to listen on.",
)
@options.data_dir
@options.voice_model
@options.no_voice
@click.option(
    "--no-browser",
    is_flag=True,
    envvar="WELLPLAYED_NO_BROWSER",
    show_envvar=True,
    help="Do not open the app in a browser.",
)
def serve(
    port: int, host: str, data_dir: Path, voice_model: Path | None, no_voice: bool, no_browser: bool
) -> None:
    """Serve the app. This is what `wellplayed` does when given no command."""
    from wellplayed_server.app import create_app  # Slow to import, and only this command needs it.

    listener = listen(host, port)
    model = options.chosen_model(voice_model, data_dir, no_voice)
    server = WSGIServer(listener, create_app(model=model), log=None)
    url = _address(host, listener.getsockname()[1])
    click.echo(f"Well Played is at {url} (Ctrl+C stops it)")
    if not no_browser:
        gevent.spawn(_open_browser, url)
    gevent.signal_handler(signal.SIGTERM, server.close)
    with contextlib.suppress(KeyboardInterrupt):
        server.serve_forever(stop_timeout=1)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = f"Port {port} is in use. Stop what is using it, or pick another with --port."
        else:
            message = f"Cannot listen on {host}, port {port}: {error.strerror}."
        raise click.ClickException(message) from None
    # Accepted sockets inherit this. Without it, a body can wait 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _address(host: str, port: int) -> str:
    name = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{name}]:{port}/" if ":" in name else f"http://{name}:{port}/"


def _open_browser(url: str) -> None:
    """A browser that would take over the terminal, such as Lynx, cannot run the app."""
    with contextlib.suppress(webbrowser.Error):
        browser = webbrowser.get()
        if type(browser) not in (webbrowser.GenericBrowser, webbrowser.Elinks):
            browser.open(url)
