"""For gunicorn: `gunicorn --worker-class gevent wellplayed_server.wsgi:app`.

It is set up by the same WELLPLAYED_* variables as `wellplayed serve`.
"""

import click
from gevent import monkey

from wellplayed_server.cli.serve import build_app, serve

if not monkey.is_module_patched("threading"):
    raise RuntimeError("Event streams need gunicorn's --worker-class gevent, and no --preload.")
try:
    _given = serve.make_context("serve", []).params
    _wanted = ("data_dir", "database", "voice_model", "no_voice", "proxies")
    app = build_app(**{name: _given[name] for name in _wanted})
except click.ClickException as error:
    raise RuntimeError(error.format_message()) from None
