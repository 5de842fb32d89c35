"""For gunicorn: `gunicorn --worker-class gevent wellplayed_server.wsgi:app`.

It is set up by the same WELLPLAYED_* variables as `wellplayed serve`.
"""

import click
from flask import Flask
from gevent import monkey

from wellplayed_server.cli.serve import build_app, serve


def _from_environment() -> Flask:
    if not monkey.is_module_patched("threading"):
        raise RuntimeError("Event streams need gunicorn's --worker-class gevent, and no --preload.")
    try:
        given = serve.make_context("serve", []).params
        wanted = ("data_dir", "database", "voice_model", "no_voice", "proxies")
        return build_app(**{name: given[name] for name in wanted})
    except click.ClickException as error:
        raise RuntimeError(error.format_message()) from None


app = _from_environment()
