"""The Flask application."""

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix

from wellplayed_pwa.site import build_site
from wellplayed_server.lan.network import Lan
from wellplayed_server.lan.trust import invitation, trust_blueprint
from wellplayed_server.rooms.api import rooms_blueprint
from wellplayed_server.rooms.registry import Registry
from wellplayed_server.site import site_blueprint
from wellplayed_server.voice_model import PhoneModel


def create_app(
    rooms: Registry, *, model: PhoneModel | None = None, lan: Lan | None = None, proxies: int = 0
) -> Flask:
    app, site = Flask(__name__, static_folder=None), build_site()
    app.register_blueprint(site_blueprint(site, model))
    app.register_blueprint(rooms_blueprint(rooms, lambda: invitation(lan) if lan else None))
    if lan:
        app.register_blueprint(trust_blueprint(lan, site.build))
    if proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=proxies)  # type: ignore[method-assign]
    return app
